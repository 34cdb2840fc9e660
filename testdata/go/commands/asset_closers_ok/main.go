package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

type Asset struct {
	name string
	open bool
}

func (a *Asset) Close() error {
	a.open = false
	return nil
}

func load(name string) (*Asset, error) {
	if !strings.HasSuffix(name, ".png") {
		return nil, errors.New("not an image")
	}
	return &Asset{name, true}, nil
}

func main() {
	var closers []io.Closer
	defer func() {
		for _, c := range slices.Backward(closers) {
			if c != nil {
				c.Close()
			}
		}
	}()
	for _, n := range append([]string{"logo.png"}, os.Args[1:]...) {
		a, err := load(n)
		if err != nil {
			fmt.Println(err)
			continue
		}
		closers = append(closers, a)
	}
}
