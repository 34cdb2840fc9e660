package main

import (
	"fmt"
	"os"

	"corpus/tariff_registry_bad/tariff"
)

func main() {
	zone := "home"
	if len(os.Args) > 1 {
		zone = os.Args[1]
	}
	if t := tariff.For(zone); t != nil {
		fmt.Println(t.Price(3))
	}
}
