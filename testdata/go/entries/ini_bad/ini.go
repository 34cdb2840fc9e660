package ini

import (
	"fmt"
	"strings"
)

type File struct{ Sections map[string]map[string]string }

func Parse(lines []string) (*File, error) {
	f := &File{Sections: map[string]map[string]string{}}
	var current map[string]string
	for i, l := range lines {
		switch {
		case strings.HasPrefix(l, "["):
			current = map[string]string{}
			f.Sections[strings.Trim(l, "[]")] = current
		case l == "":
			continue
		default:
			k, v, ok := strings.Cut(l, "=")
			if !ok {
				return nil, fmt.Errorf("line %d: unexpected text", i+1)
			}
			current[k] = v // want: null-deref
		}
	}
	return f, nil
}
