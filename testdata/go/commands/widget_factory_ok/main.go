package main

import (
	"fmt"

	"corpus/widget_factory_ok/widget"
)

type Label struct{ text string }

func (l *Label) Load(s string) {
	l.text = s
}

func main() { w := widget.Make[Label]("Save"); fmt.Println(w) }
