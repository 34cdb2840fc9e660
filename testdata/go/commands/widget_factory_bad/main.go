package main

import (
	"fmt"

	"corpus/widget_factory_bad/widget"
)

type Label struct{ text string }

func (l *Label) Load(s string) {
	l.text = s // want: typed-nil
}

func main() { w := widget.Make[Label]("Save"); fmt.Println(w) }
