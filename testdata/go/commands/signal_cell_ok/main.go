package main

import (
	"fmt"
	"os"

	"corpus/signal_cell_ok/cell"
)

type Style struct {
	Font  string
	Sizes [2]int
}

func main() {
	c := cell.Of[any]("plain")
	c.Set(Style{"serif", [2]int{10, 12}})
	if len(os.Args) > 1 {
		c.Set(Style{Font: "serif"})
	}
	fmt.Println(c.Version)
}
