package main

import (
	"fmt"
	"os"

	"corpus/signal_cell_bad/cell"
)

type Style struct {
	Font  string
	Sizes []int
}

func main() {
	c := cell.Of[any]("plain")
	c.Set(Style{"serif", []int{10, 12}})
	if len(os.Args) > 1 {
		c.Set(Style{Font: "serif"})
	}
	fmt.Println(c.Version)
}
