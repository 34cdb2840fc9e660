package main

type T struct{ n int }

func main() {
	var t *T
	c := make(chan int)
	done := make(chan bool)
	go func() { c <- 1; println(t.n); close(done) }()
	t = &T{}
	<-c
	<-done
}
