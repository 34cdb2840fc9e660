package main

func main() {
	var p *int
	var b uint8 = 1
	n := 256
	if b<<n == 0 {
		p = new(int)
	}
	println(*p)
}
