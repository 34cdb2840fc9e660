package spec

type Field struct {
	Name  string
	Value any
}

func Drift(want, have []Field) (names []string) {
	for i := range min(len(want), len(have)) {
		if want[i] != have[i] { // want: uncomparable
			names = append(names, want[i].Name)
		}
	}
	return names
}
