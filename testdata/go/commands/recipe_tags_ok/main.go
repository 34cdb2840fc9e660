package main

import (
	"encoding/json"
	"fmt"
	"os"
)

func tags(doc map[string]any) []string {
	var out []string
	raw, _ := doc["tags"].([]any)
	for _, t := range raw {
		if s, ok := t.(string); ok {
			out = append(out, s)
		}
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
