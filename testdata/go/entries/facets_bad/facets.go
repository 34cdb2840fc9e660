package facets

import (
	"strconv"
	"strings"
)

type set[T comparable] map[T]struct{}

func (s set[T]) add(v T) {
	s[v] = struct{}{} // want: uncomparable
}

func facet(term string) any {
	if k, v, ok := strings.Cut(term, "="); ok {
		return []string{k, v}
	}
	if n, err := strconv.Atoi(term); err == nil {
		return n
	}
	return term
}

func Distinct(terms []string) int {
	s := set[any]{}
	for _, t := range terms {
		s.add(facet(t))
	}
	return len(s)
}
