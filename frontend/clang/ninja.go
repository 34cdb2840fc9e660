package clang

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/textfile"
)

// Bounds on a build's own description of itself.
const (
	maxBuildFile  = 1 << 30 // bytes
	maxNinjaFiles = 100_000
)

// A ninjaEdge is a build statement.
type ninjaEdge struct {
	outputs, inputs, implicit []string
	rule                      string
	bindings                  []string // the values of its variables, as they are written
}

// A ninjaReader reads a manifest and those that it names. It keeps one scope of variables, since
// generators define them once.
type ninjaReader struct {
	dir       string
	variables map[string]string
	seen      map[string]bool
	edges     []ninjaEdge
}

func newNinjaReader(dir string) *ninjaReader {
	return &ninjaReader{dir: dir, variables: map[string]string{}, seen: map[string]bool{}}
}

func (r *ninjaReader) read(name string) error {
	path := absolute(r.dir, name)
	if r.seen[path] {
		return nil
	} else if r.seen[path] = true; len(r.seen) > maxNinjaFiles || !isRegular(path) {
		return fmt.Errorf("%s: it is no file, or one of too many", path)
	}
	text, err := textfile.Read(path, maxBuildFile)
	if err != nil {
		return err
	}
	for _, nested := range r.parse(string(text)) {
		if err := r.read(nested); err != nil {
			return err
		}
	}
	return nil
}

// parse takes the edges of one manifest, and returns the others that it names.
func (r *ninjaReader) parse(text string) (nested []string) {
	inEdge, pending := false, ""
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, "\r\n"); pending != "" {
			line = pending + strings.TrimLeft(line, " ")
		} else if strings.HasPrefix(strings.TrimLeft(line, " "), "#") {
			continue
		}
		if dollars := len(line) - len(strings.TrimRight(line, "$")); dollars%2 == 1 {
			pending = line[:len(line)-1]
			continue
		}
		keyword, rest, _ := strings.Cut(line, " ")
		name, value, isBinding := strings.Cut(line, "=")
		switch pending = ""; {
		case keyword == "":
			if last := len(r.edges) - 1; inEdge && isBinding {
				r.edges[last].bindings = append(r.edges[last].bindings, value)
			}
			continue
		case keyword == "build":
			r.edges = append(r.edges, r.edge(rest))
		case keyword == "include" || keyword == "subninja":
			nested = append(nested, r.expand(strings.TrimSpace(rest)))
		case isBinding:
			r.variables[strings.TrimSpace(name)] = r.expand(strings.TrimLeft(value, " "))
		}
		inEdge = keyword == "build"
	}
	return nested
}

func (r *ninjaReader) edge(text string) (e ninjaEdge) {
	var ignored, rule []string
	list, start := &e.outputs, 0
	for i := 0; i <= len(text); i++ {
		if i < len(text)-1 && text[i] == '$' {
			i++
		} else if i == len(text) || text[i] == ' ' || text[i] == ':' {
			switch word := text[start:i]; {
			case word == "|" && list == &e.inputs:
				list = &e.implicit
			case word == "|" || word == "||" || word == "|@":
				list = &ignored
			case word != "":
				if *list = append(*list, r.expand(word)); list == &rule {
					e.rule, list = rule[0], &e.inputs
				}
			}
			if start = i + 1; i < len(text) && text[i] == ':' && rule == nil {
				list = &rule
			}
		}
	}
	return e
}

var ninjaEscape = regexp.MustCompile(`\$(\{[\w.-]+\}|[\w-]+|.)`)

// maxExpansion keeps variables that double each other from filling memory.
const maxExpansion = 1 << 20

func (r *ninjaReader) expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	room := maxExpansion
	return ninjaEscape.ReplaceAllStringFunc(text, func(escape string) string {
		if slices.Contains([]string{"$$", "$ ", "$:"}, escape) {
			return escape[1:]
		}
		value := r.variables[strings.Trim(escape[1:], "{}")]
		if room -= len(value); room < 0 {
			return ""
		}
		return value
	})
}
