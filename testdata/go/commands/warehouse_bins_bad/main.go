package main

import (
	"fmt"
	"os"

	"corpus/warehouse_bins_bad/stock"
)

func main() {
	s := stock.New()
	s.Add("north", "bolt", 4)
	if len(os.Args) > 1 {
		s.Close("north")
	}
	s.Add("north", "nut", 2)
	fmt.Println(s)
}
