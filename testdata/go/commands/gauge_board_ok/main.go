package main

import (
	"fmt"
	"os"

	"corpus/gauge_board_ok/board"
)

func main() {
	var b board.Board
	b.Count("requests")
	b.Note("version", "1.2")
	if len(os.Args) > 1 {
		b.Count("version")
	}
	b.Count("requests")
	fmt.Println("recorded")
}
