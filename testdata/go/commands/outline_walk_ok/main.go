package main

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
)

type Node interface {
	Title() string
	Next() Node
}

type heading struct {
	text string
	next *heading
}

func (h *heading) Title() string {
	return h.text
}

func (h *heading) Next() Node { return h.next }

func absent(n Node) bool { return n == nil || reflect.ValueOf(n).IsNil() }

func walk(n Node) iter.Seq[string] {
	return func(yield func(string) bool) {
		for ; !absent(n); n = n.Next() {
			if !yield(n.Title()) {
				return
			}
		}
	}
}

func main() { fmt.Println(slices.Collect(walk(&heading{"Intro", &heading{text: "Usage"}}))) }
