package filters

import (
	"slices"
)

type rule interface{ keep(int) bool }

type multiple struct{ of int }

func (m *multiple) keep(n int) bool {
	return n%m.of == 0
}

func compile(word string) *multiple {
	switch word {
	case "even":
		return &multiple{2}
	case "round":
		return &multiple{10}
	}
	return nil
}

func Select(nums []int, words []string) []int {
	var rules []rule
	for _, w := range words {
		rules = append(rules, compile(w))
	}
	rules = slices.DeleteFunc(rules, func(r rule) bool { return r == (*multiple)(nil) })
	return slices.DeleteFunc(slices.Clone(nums), func(n int) bool {
		for _, r := range rules {
			if !r.keep(n) {
				return true
			}
		}
		return false
	})
}
