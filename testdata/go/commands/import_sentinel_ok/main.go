package main

import (
	"errors"
	"fmt"
	"io"
	"os"
)

type RowErrors []int

func (RowErrors) Error() string { return "bad rows" }

var errHeader error = RowErrors{0}

func load(rows []string) error {
	if len(rows) == 0 {
		return io.EOF
	}
	if len(rows) == 1 {
		return RowErrors{1}
	}
	return nil
}

func main() {
	err := load(os.Args[1:])
	if err == io.EOF {
		fmt.Println("empty")
		return
	}
	if errors.Is(err, errHeader) {
		fmt.Println("bad header")
	}
	fmt.Println(err)
}
