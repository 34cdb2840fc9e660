package main

import "os"

func main() {
	if os.Getenv("MODE2") == "" {
		os.Setenv("MODE2", "a")
	}
	var p *int
	if os.Getenv("MODE2") != "" {
		p = new(int)
	}
	println(*p)
}
