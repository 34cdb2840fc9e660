package main

import "os"

func main() {
	s := os.Getenv("X")
	if b := []byte(s); len(b) == 0 || b[0] != 'a' {
		return
	}
	var p *int
	if s[0] == 'a' {
		p = new(int)
	}
	println(*p)
}
