package main

import (
	"fmt"
	"io"
	"os"
)

type meter struct{ n int }

func (m *meter) Write(p []byte) (int, error) {
	if m == nil {
		return len(p), nil
	}
	m.n += len(p)
	return len(p), nil
}

func upload(body string, progress io.Writer) {
	var w io.Writer = os.Stdout
	if progress != nil {
		w = io.MultiWriter(w, progress)
	}
	fmt.Fprintln(w, body)
}

func main() {
	var m *meter
	if os.Getenv("PROGRESS") == "1" {
		m = new(meter)
	}
	upload("report", m)
}
