package main

import "encoding/json"

func main() {
	var m map[string]any
	if err := json.Unmarshal([]byte(`null`), &m); err != nil {
		return
	}
	m["seen"] = true // warn: null-deref
}
