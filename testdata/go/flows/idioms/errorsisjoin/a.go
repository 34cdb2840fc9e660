package main

import "errors"
import "io"

type resp struct{ n int }

func fetch() (*resp, error) { return nil, errors.Join(io.EOF, io.ErrNoProgress) }

func main() {
	r, err := fetch()
	if errors.Is(err, io.EOF) {
		return
	}
	println(r.n)
}
