package main

import (
	"fmt"
)

type Quote struct{ Cents int }

func next(ch <-chan *Quote) (*Quote, bool) {
	select {
	case q, open := <-ch:
		return q, open
	default:
		return nil, false
	}
}

func main() {
	feed := make(chan *Quote, 2)
	feed <- &Quote{120}
	close(feed)
	for range 3 {
		if q, ok := next(feed); ok {
			fmt.Println(q.Cents)
		}
	}
}
