package main

import (
	"encoding/json"
	"fmt"
	"os"
)

func tags(doc map[string]any) []string {
	var out []string
	for _, t := range doc["tags"].([]string) { // want: failed-assertion
		out = append(out, t)
	}
	return out
}

func main() {
	var doc map[string]any
	if err := json.NewDecoder(os.Stdin).Decode(&doc); err != nil {
		fmt.Println("no recipe")
		return
	}
	fmt.Println(tags(doc))
}
