package main

import (
	"fmt"
	"maps"
)

type Pod struct {
	Name   string
	Labels map[string]string
}

func (p Pod) With(k, v string) Pod {
	p.Labels = maps.Clone(p.Labels)
	p.Labels[k] = v // want: null-deref
	return p
}

func main() {
	pods := []Pod{{"web", map[string]string{"tier": "front"}}, {Name: "job"}}
	for _, p := range pods {
		fmt.Println(p.With("env", "prod"))
	}
}
