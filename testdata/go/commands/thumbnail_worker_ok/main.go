package main

import (
	"errors"
	"fmt"
	"os"
)

type request struct {
	width int
	reply chan any
}

func serve(in <-chan request) {
	for r := range in {
		if r.width > 200 {
			r.reply <- errors.New("too wide")
			continue
		}
		r.reply <- []byte("image")
	}
}

func main() {
	in := make(chan request)
	go serve(in)
	defer close(in)
	r := request{100 * len(os.Args), make(chan any, 1)}
	in <- r
	res := <-r.reply
	if _, failed := res.(error); failed {
		fmt.Println("no thumbnail")
		return
	}
	fmt.Println(len(res.([]byte)))
}
