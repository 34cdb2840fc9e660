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
	fresh := map[string]string{}
	maps.Copy(fresh, p.Labels)
	p.Labels = fresh
	p.Labels[k] = v
	return p
}

func main() {
	pods := []Pod{{"web", map[string]string{"tier": "front"}}, {Name: "job"}}
	for _, p := range pods {
		fmt.Println(p.With("env", "prod"))
	}
}
