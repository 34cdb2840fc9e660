package main

import (
	"fmt"
	"os"

	"example.com/layers/shop"
)

func main() {
	var s shop.Shop
	fmt.Println(shop.Open(os.Args[0], 0, 1), s.Names.Has(s.String()), s.Link.User.Username())
}
