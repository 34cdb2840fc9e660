package main

import (
	"fmt"
	"os"
)

func section(doc map[string]any, name string) map[string]any {
	m, _ := doc[name].(map[string]any)
	if m == nil {
		m = map[string]any{}
		doc[name] = m
	}
	return m
}

func defaults() map[string]any {
	return map[string]any{
		"image":  map[string]any{"tag": "latest"},
		"labels": map[string]string{"app": "shop"},
	}
}

func main() {
	doc := defaults()
	name := "image"
	if len(os.Args) > 2 {
		name = "labels"
	}
	section(doc, name)["owner"] = "ops"
	fmt.Println(doc)
}
