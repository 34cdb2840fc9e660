package main

import (
	"fmt"
	"os"
)

type syntaxError struct{ msg string }

func (e syntaxError) Error() string { return e.msg }

func term(tokens []string) int {
	if len(tokens) == 0 {
		panic(syntaxError{"empty"})
	}
	if len(tokens) > 1 {
		panic("trailing input")
	}
	return len(tokens[0])
}

func parse(tokens []string) (n int, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = r.(error) // want: failed-assertion
		}
	}()
	return term(tokens), nil
}

func main() { fmt.Println(parse(os.Args[1:])) }
