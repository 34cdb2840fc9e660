package rule

import (
	"embed"
	"strings"

	"golang.org/x/tools/txtar"
)

// Each rule has an archive with the files faulty.EXT and fixed.EXT. Plain Go files would be built
// and linted with the module.
//
//go:embed examples/*.txtar
var archives embed.FS

// An Example is a short program that breaks a rule, and the same program mended.
type Example struct {
	Language      string
	Extension     string // of a source file, with the dot
	Faulty, Fixed string // a comment that starts with "<-" is on the line of the finding
}

// Examples returns one example for each language that the rule applies to.
func (r *Rule) Examples() (examples []Example, err error) {
	data, err := archives.ReadFile("examples/" + r.ID + ".txtar")
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, file := range txtar.Parse([]byte(strings.ReplaceAll(string(data), "\r", ""))).Files {
		files[file.Name] = string(file.Data)
	}
	for _, e := range []Example{{Language: "C++", Extension: ".cpp"}, {Language: "Go", Extension: ".go"}} {
		if e.Faulty, e.Fixed = files["faulty"+e.Extension], files["fixed"+e.Extension]; e.Faulty != "" {
			examples = append(examples, e)
		}
	}
	return examples, nil
}
