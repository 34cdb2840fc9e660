package main

type S struct{ conn *int }

func main() {
	s := &S{}
	ready, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		select {
		case ready <- struct{}{}:
		}
		println(*s.conn)
	}()
	s.conn = new(int)
	<-ready
	<-done
}
