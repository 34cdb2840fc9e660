package main

import "encoding/json"

type C struct{ M map[string]int }

func load(s string, v any) {
	if err := json.Unmarshal([]byte(s), v); err != nil {
		panic(err)
	}
}

func main() {
	var c C
	load(`{"M":{}}`, &c)
	c.M["a"] = 1
}
