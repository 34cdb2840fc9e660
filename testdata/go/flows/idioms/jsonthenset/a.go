package main

import "encoding/json"

func main() {
	var m map[string]any
	if json.Unmarshal([]byte(`{"n":1}`), &m) != nil {
		return
	}
	m["n"] = int(m["n"].(float64))
	println(m["n"].(int))
}
