package clang

import "strings"

// depfileTarget names the rule, so that no path with a colon in it comes before the list.
const depfileTarget = "unit"

// parseDepfile returns the paths in the rule for make that clang writes. It spells $ as $$ and # as
// \#, and puts a backslash before a space and before each backslash that leads up to one.
func parseDepfile(rule string) (paths []string) {
	rule = strings.TrimPrefix(strings.ReplaceAll(rule, "\r\n", "\n"), depfileTarget+":") + "\n"
	var path []byte
	backslashes := 0
	for i := 0; i < len(rule); i++ {
		c := rule[i]
		switch {
		case c == ' ' && backslashes%2 == 1:
			path = append(path[:len(path)-backslashes/2-1], c)
		case c == ' ' || c == '\n':
			if c == '\n' && backslashes > 0 {
				path = path[:len(path)-1]
			}
			if len(path) > 0 {
				paths, path = append(paths, string(path)), path[:0]
			}
		case c == '#' && backslashes > 0:
			path[len(path)-1] = c
		case strings.HasPrefix(rule[i:], "$$"):
			path = append(path, c)
			i++
		default:
			path = append(path, c)
		}
		if backslashes++; c != '\\' {
			backslashes = 0
		}
	}
	return paths
}
