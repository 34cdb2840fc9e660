package spec

import (
	"reflect"
)

type Field struct {
	Name  string
	Value any
}

func Drift(want, have []Field) (names []string) {
	for i := range min(len(want), len(have)) {
		if !reflect.ValueOf(want[i]).Comparable() || want[i] != have[i] {
			names = append(names, want[i].Name)
		}
	}
	return names
}
