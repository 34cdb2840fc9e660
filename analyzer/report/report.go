package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Report is the outcome of one analysis.
type Report struct {
	Rules    []Rule
	Findings []Finding

	Hidden    int            // possible findings that are not listed
	CutShort  int            // functions whose search ran out of budget
	Unread    map[string]int // instructions that were not understood, by name
	Templates int            // generic functions without an instance
	Coarse    bool           // the alias analysis gave up telling fields apart
}

// A Rule describes a kind of finding.
type Rule struct {
	ID, Summary, Help string
}

// A Level says how sure a finding is.
type Level string

// The levels, as SARIF names them.
const (
	Error   Level = "error"   // a path proves it
	Warning Level = "warning" // it is possible
)

// A Finding is one fault.
type Finding struct {
	Rule     string
	Level    Level
	Message  string
	Location Location
	Function string
	Path     []Step
}

// A Step is one event on the path to a fault.
type Step struct {
	Location Location
	Message  string
}

// A Location is a position in a file. The path is relative to the working directory.
type Location struct {
	File      string
	Line, Col int // from 1; Col counts bytes, and is 0 when unknown
}

func (l Location) String() string {
	if l.Col == 0 {
		return fmt.Sprintf("%s:%d", l.File, l.Line)
	}
	return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Col)
}

// Compare orders locations by file, line and column.
func (l Location) Compare(m Location) int {
	return cmp.Or(strings.Compare(l.File, m.File), cmp.Compare(l.Line, m.Line), cmp.Compare(l.Col, m.Col))
}

// Count returns how many findings have a level.
func (r *Report) Count(level Level) (n int) {
	for _, f := range r.Findings {
		if f.Level == level {
			n++
		}
	}
	return n
}

// caveats says in sentences what the findings leave out.
func (r *Report) caveats() (notes []string) {
	if r.Hidden > 0 {
		notes = append(notes, fmt.Sprintf("%s hidden; --possible lists them.", plural(r.Hidden, "possible finding")))
	}
	if r.CutShort > 0 {
		notes = append(notes, fmt.Sprintf("The search ran out of budget in %s.", plural(r.CutShort, "function")))
	}
	if r.Templates > 0 {
		notes = append(notes, fmt.Sprintf("Not analysed, for want of an instance: %s.", plural(r.Templates, "generic function")))
	}
	if r.Coarse {
		notes = append(notes, "The alias analysis ran out of budget, and did not tell fields apart.")
	}
	for _, name := range slices.Sorted(maps.Keys(r.Unread)) {
		notes = append(notes, fmt.Sprintf("The instruction '%s' is not known: %s taken to have any effect.", name, plural(r.Unread[name], "use")))
	}
	return notes
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
