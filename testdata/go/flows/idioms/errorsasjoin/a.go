package main

import "errors"
import "io"

type E struct{ c int }

func (e *E) Error() string { return "e" }

func main() {
	var e *E
	errors.As(errors.Join(io.EOF, &E{1}), &e)
	println(e.c)
}
