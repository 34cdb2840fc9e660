package main

import "reflect"

type C struct{ M map[string]int }

func fill(v any) {
	f := reflect.ValueOf(v).Elem().Field(0)
	f.Set(reflect.MakeMap(f.Type()))
}

func main() {
	var c C
	fill(&c)
	c.M["a"] = 1
}
