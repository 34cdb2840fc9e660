package main

import (
	"container/ring"
	"fmt"
)

type Nurse struct{ Name string }

func roster(names ...string) *ring.Ring {
	r := ring.New(3)
	for _, n := range names {
		r.Value = Nurse{n}
		r = r.Next()
	}
	return r
}

func main() {
	r := roster("kim", "lee")
	r.Do(func(v any) {
		fmt.Println(v.(Nurse).Name) // want: failed-assertion
	})
}
