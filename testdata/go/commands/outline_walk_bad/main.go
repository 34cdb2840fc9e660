package main

import (
	"fmt"
	"iter"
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
	return h.text // want: typed-nil
}

func (h *heading) Next() Node { return h.next }

func absent(n Node) bool { return n == nil }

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
