package main

func main() {
	var p *[4]int
	for i := range *p {
		println(i)
	}
}
