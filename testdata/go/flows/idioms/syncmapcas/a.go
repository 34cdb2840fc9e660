package main

import "sync"

func main() {
	var m sync.Map
	m.Store("k", 1)
	m.CompareAndSwap("k", 1, "s")
	v, _ := m.Load("k")
	println(v.(string))
}
