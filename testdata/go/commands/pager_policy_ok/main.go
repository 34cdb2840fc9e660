package main

import (
	"fmt"
	"os"
)

type Policy interface{ Delay(int) int }

type fixed int

func (f fixed) Delay(int) int { return int(f) }

type ladder struct{ steps []int }

func (l ladder) Delay(n int) int { return len(l.steps) * n }

var standard Policy = &ladder{[]int{1, 5}}

func describe(p Policy) string {
	switch p {
	case nil:
		return "none"
	case fixed(0):
		return "at once"
	case standard:
		return "standard"
	}
	return "custom"
}

func main() {
	var p Policy = fixed(3)
	if len(os.Args) > 1 {
		p = ladder{[]int{2}}
	}
	fmt.Println(describe(p), p.Delay(1))
}
