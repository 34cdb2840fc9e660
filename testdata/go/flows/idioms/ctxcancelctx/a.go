package main

import "context"

func main() {
	base := context.Background()
	c, cancel := context.WithCancel(base)
	defer cancel()
	var p *int
	if c != base {
		p = new(int)
	}
	println(*p)
}
