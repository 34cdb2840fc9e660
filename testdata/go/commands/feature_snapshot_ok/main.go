package main

import (
	"fmt"
	"os"

	"corpus/feature_snapshot_ok/feature"
)

func main() {
	if len(os.Args) > 1 {
		feature.Enable(os.Args[1])
	}
	fmt.Println(feature.On("beta"))
}
