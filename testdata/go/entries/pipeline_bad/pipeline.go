package pipeline

import (
	"strings"
)

type Options struct{ Trim, Upper bool }

type stage interface{ run(string) string }

type stageFunc func(string) string

func (f stageFunc) run(s string) string { return f(s) }

type identity struct{}

func (identity) run(s string) string { return s }

func Apply(text string, o Options) string {
	var first, second stage = identity{}, identity{}
	if o.Trim {
		first = stageFunc(strings.TrimSpace)
	}
	if o.Upper {
		second = stageFunc(strings.ToUpper)
	}
	if first == second { // want: uncomparable
		return text
	}
	return second.run(first.run(text))
}
