package main

import (
	"cmp"
	"fmt"
	"slices"
)

type Runner struct {
	Name string
	Secs int
}

func parse(fields []string) []*Runner {
	out := make([]*Runner, 0, len(fields))
	for i, f := range fields {
		out = append(out, &Runner{f, 60 - i})
	}
	return out
}

func main() {
	rs := parse([]string{"ann", "bo"})
	slices.SortFunc(rs, func(a, b *Runner) int {
		return cmp.Compare(a.Secs, b.Secs)
	})
	fmt.Println(len(rs), "ranked")
}
