package main

import (
	"encoding/json"
	"strings"
)

func main() {
	var v any
	d := json.NewDecoder(strings.NewReader("1"))
	d.UseNumber()
	if err := d.Decode(&v); err != nil {
		return
	}
	println(v.(float64)) // warn: failed-assertion
}
