package cells

import (
	"reflect"
	"sort"
	"strconv"
)

func value(text string) any {
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	return text
}

func less(a, b any) bool {
	if reflect.TypeOf(a) != reflect.TypeOf(b) {
		_, number := a.(int)
		return number
	}
	if x, ok := a.(int); ok {
		y, same := b.(int)
		return !same || x < y
	}
	return a.(string) < b.(string)
}

func Sorted(column []string) []any {
	vals := make([]any, 0, len(column))
	for _, c := range column {
		vals = append(vals, value(c))
	}
	sort.Slice(vals, func(i, j int) bool { return less(vals[i], vals[j]) })
	return vals
}
