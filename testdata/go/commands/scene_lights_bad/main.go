package main

import (
	"fmt"
	"iter"
)

type Lamp struct{ Lumens int }

type Spot struct {
	Lamp
	Angle int
}

func only[T any](items []any) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, it := range items {
			v, _ := it.(T)
			if !yield(v) {
				return
			}
		}
	}
}

func main() {
	scene := []any{&Lamp{400}, &Spot{Lamp{900}, 30}}
	sum := 0
	for l := range only[*Lamp](scene) {
		sum += l.Lumens // want: null-deref-after-cast
	}
	fmt.Println(sum)
}
