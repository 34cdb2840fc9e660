package report

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// An Identity is what a baseline knows a finding by. It has no positions and no layout, and keeps
// apart the names that may change. Baselines hold it as pegaaIdentity/v1, so a change in how it is made
// needs a new key, and the old one must still be matched.
type Identity struct {
	Rule     string `json:"rule"`
	IsProved bool   `json:"proved"`
	Use      Mark   `json:"use"`
	Origins  []Mark `json:"origins,omitempty"`
	Link     Mark   `json:"link,omitzero"` // without its code, most of which has nothing to do with the fault

	// Instance is the same for the findings of one report that are made of the very same statements.
	Instance string `json:"-"`
}

// A Mark stands for a statement. Without its source, it has only a file and a function.
type Mark struct {
	File     string   `json:"file"`
	Function string   `json:"function,omitempty"`
	Code     string   `json:"code,omitempty"`  // a hash, without the names
	Names    []string `json:"names,omitempty"` // of the functions and classes in it
	After    string   `json:"after,omitempty"` // the Code of the statement before, which only tells like ones apart
}

func (id *Identity) marks() []Mark { return append([]Mark{id.Use, id.Link}, id.Origins...) }

// withFiles returns a copy with other names for its files.
func (id Identity) withFiles(rename func(string) string) Identity {
	id.Use.File, id.Origins = rename(id.Use.File), slices.Clone(id.Origins)
	for i, m := range id.Origins {
		id.Origins[i].File = rename(m.File)
	}
	if id.Link.File != "" {
		id.Link.File = rename(id.Link.File)
	}
	return id
}

// Identify gives each finding its identity. It must come before Group, which gathers those of each group.
func (r *Report) Identify() { r.identify(outlines{}) }

func (r *Report) identify(sources outlines) {
	m, isProved := marker{sources, map[Location]Mark{}}, map[string]bool{}
	for i, f := range r.Findings {
		id := Identity{Rule: f.Rule, Instance: f.Rule}
		mark := func(site Site) Mark {
			mark, start := m.mark(site)
			id.Instance += fmt.Sprintf(" %q %q", start, mark.Function)
			return mark
		}
		if id.Use = mark(Site{f.Location, f.Function}); f.Anatomy.Link != (Site{}) {
			link := mark(f.Anatomy.Link)
			id.Link = Mark{File: link.File, Function: link.Function}
		}
		id.Instance += " from"
		for _, origin := range f.Anatomy.Origins {
			id.Origins = append(id.Origins, mark(origin))
		}
		r.Findings[i].Identities, isProved[id.Instance] = []Identity{id}, isProved[id.Instance] || f.Anatomy.IsProved
	}
	for _, f := range r.Findings {
		f.Identities[0].IsProved = isProved[f.Identities[0].Instance]
	}
}

// A marker makes the mark of each statement once.
type marker struct {
	sources outlines
	made    map[Location]Mark
}

// mark also returns where the statement starts.
func (m marker) mark(site Site) (mark Mark, start Location) {
	o, start := m.sources.of(site.Location.File), site.Location.line()
	if i, ok := o.find(site.Location); ok {
		first := o.start(i)
		start.Line, start.Col = o.lexemes[first].line, o.lexemes[first].col
		if mark, ok = m.made[start]; !ok {
			if mark.Code, mark.Names = o.code(i); first > 0 {
				mark.After, _ = o.code(first - 1)
			}
			m.made[start] = mark
		}
	}
	mark.File, mark.Function = site.Location.File, writtenName(site.Function)
	return mark, start
}

// maxNames bounds the size of a mark. Any further names count as code.
const maxNames = 16

// code returns the hash of a lexeme's statement, and the names that are left out of it. A formatter may add
// a last comma, drop a semicolon, or cut a string in two.
func (o *outline) code(i int) (hash string, names []string) {
	var code strings.Builder
	for _, j := range o.own(i) {
		switch text := o.text(j); {
		case o.isName(j) && len(names) < maxNames && !slices.Contains(statementWords, text):
			names = append(names, strings.ToValidUTF8(text, "?"))
			code.WriteByte(0)
		case text == ";" || o.isLastComma(j):
		default:
			code.WriteString(strings.Trim(text, `"`))
		}
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(strings.Fields(code.String()), "")))), names
}

// statementWords may stand before a parenthesis, and are no names.
var statementWords = append([]string{"return", "delete", "throw", "func"}, conditionWords...)

// unwrittenPart matches the end of a function's name from where a compiler has made it up: the parameters
// of the function around a lambda, the number of a closure, or the suffix of a copy.
var unwrittenPart = regexp.MustCompile(`(?s)(\(|::lambda$|::\$_|::\{|\.func\d+\b|\.\d).*`)

var operatorName = regexp.MustCompile(`(?s)\boperator\b.*`)

// writtenName returns the name that the source gives a function: that of its template, or of the function around a lambda.
func writtenName(function string) string {
	var name strings.Builder
	depth := 0
	for _, r := range operatorName.ReplaceAllString(function, "operator") {
		if r == '<' {
			depth++
		} else if r == '>' && depth > 0 {
			depth--
		} else if depth == 0 {
			name.WriteRune(r)
		}
	}
	return unwrittenPart.ReplaceAllString(name.String(), "")
}

// definitionOf takes a written name apart.
func definitionOf(function string) definition {
	parts := append([]string{"", ""}, strings.FieldsFunc(function, func(r rune) bool { return strings.ContainsRune(":.~", r) })...)
	return definition{parts[len(parts)-2], parts[len(parts)-1]}
}
