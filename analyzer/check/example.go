package check

import (
	"strings"

	"golang.org/x/tools/txtar"
)

// An Example is a short program that breaks a rule, and the same program mended.
type Example struct {
	Language      string
	Extension     string // of a source file, with the dot
	Faulty, Fixed string // a comment that starts with "<-" is on the line of the finding
}

// Examples returns one example for each language that the rule applies to.
func (r *Rule) Examples() (examples []Example) {
	files := map[string]string{}
	for _, file := range txtar.Parse([]byte(strings.ReplaceAll(r.Archive, "\r", ""))).Files {
		files[file.Name] = string(file.Data)
	}
	for _, e := range []Example{{Language: "C++", Extension: ".cpp"}, {Language: "Go", Extension: ".go"}} {
		if e.Faulty, e.Fixed = files["faulty"+e.Extension], files["fixed"+e.Extension]; e.Faulty != "" {
			examples = append(examples, e)
		}
	}
	return examples
}
