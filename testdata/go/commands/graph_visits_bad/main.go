package main

import (
	"fmt"
)

type Task struct {
	Name  string
	Needs []any
}

func visit(v any, seen map[any]struct{}) {
	t, ok := v.(Task)
	if !ok {
		return
	}

	var id any = t
	if _, dup := seen[id]; dup { // want: uncomparable
		return
	}
	seen[id] = struct{}{}
	for _, n := range t.Needs {
		visit(n, seen)
	}
	fmt.Println(t.Name)
}

func main() {
	lint := Task{Name: "lint"}
	visit(Task{"release", []any{lint, "manual", lint}}, map[any]struct{}{})
}
