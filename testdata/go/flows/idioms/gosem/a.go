package main

type T struct{ n int }

func main() {
	var t *T
	sem := make(chan int, 1)
	done := make(chan bool)
	sem <- 1
	go func() { sem <- 1; println(t.n); close(done) }()
	t = &T{}
	<-sem
	<-done
}
