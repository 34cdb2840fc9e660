package main

import "reflect"

func eq(a, b any) bool {
	if reflect.TypeOf(a).Kind() == reflect.Slice {
		return reflect.DeepEqual(a, b)
	}
	return a == b
}

func main() { println(eq([]int{}, []int{}), eq(1, 1)) }
