package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Report is the outcome of one analysis. Its JSON form is part of that format, but for the inventory and the anatomies.
// As the analysis gives it, it has a finding for each way in which a fault was reached; see Group.
type Report struct {
	Rules    []Rule    `json:"-"`
	Findings []Finding `json:"findings"`

	Hidden    int            `json:"hidden"`           // possible findings that are not listed
	CutShort  int            `json:"outOfBudget"`      // functions whose search ran out of budget
	Unread    map[string]int `json:"unread,omitempty"` // instructions that were not understood, by name
	Templates int            `json:"generics"`         // generic functions without an instance
	Coarse    bool           `json:"coarse"`           // the alias analysis merged some objects
	Failed    []string       `json:"failed,omitempty"` // the sources that did not compile
	Edited    []string       `json:"edited,omitempty"` // the sources that have changed since their IR was built, sorted
	Notes     []string       `json:"notes,omitempty"`  // other things that its reader should know

	Excluded  int  `json:"excluded"`            // findings that the configuration leaves out
	Ignored   int  `json:"ignored"`             // findings that comments suppress
	Unchanged int  `json:"unchanged,omitempty"` // findings that no changed line is near
	Baseline  bool `json:"baseline"`            // there was one
	Fixed     int  `json:"fixed"`               // its findings that are gone

	Files         []string `json:"-"`               // the user's sources, sorted
	ExcludedFiles []string `json:"-"`               // those that SetAside has taken out of them
	Shard         []byte   `json:"shard,omitempty"` // what a merge needs of one shard

	Inventory Inventory `json:"inventory,omitzero"`
}

// A Rule describes a kind of finding.
type Rule struct {
	ID, Summary, Help string
}

// A Level says how sure a finding is.
type Level string

// The levels, as SARIF names them.
const (
	Error   Level = "error"   // a path proves it, or the line can never succeed
	Warning Level = "warning" // it is possible
)

// A Finding is one fault.
type Finding struct {
	Rule     string   `json:"rule"`
	Level    Level    `json:"level"`
	Message  string   `json:"message"`
	Location Location `json:"location"`
	Function string   `json:"function"`
	Path     []Step   `json:"path"`

	Hierarchy   *Hierarchy `json:"hierarchy,omitempty"` // if a cast fails
	Fingerprint string     `json:"fingerprint"`
	IsKnown     bool       `json:"known"` // the baseline has it

	Anatomy    Anatomy    `json:"anatomy,omitzero"`
	Identities []Identity `json:"-"` // its own, and those of the others in its group
}

// A Step is one event on the path to a fault.
type Step struct {
	Location Location `json:"location"`
	Message  string   `json:"message"`
}

// A Location is a position in a file. The path is relative to the working directory, with slashes.
type Location struct {
	File string `json:"file"`
	Line int    `json:"line"`   // from 1
	Col  int    `json:"column"` // from 1, in bytes; 0 when unknown
}

func (l Location) String() string {
	if l.Col == 0 {
		return fmt.Sprintf("%s:%d", l.File, l.Line)
	}
	return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Col)
}

func (l Location) line() Location { return Location{File: l.File, Line: l.Line} }

// Compare orders locations by file, line and column.
func (l Location) Compare(m Location) int {
	return cmp.Or(strings.Compare(l.File, m.File), cmp.Compare(l.Line, m.Line), cmp.Compare(l.Col, m.Col))
}

// Count returns how many findings have a level, and are not known from the baseline.
func (r *Report) Count(level Level) (n int) {
	for _, f := range r.Findings {
		if f.Level == level && !f.IsKnown {
			n++
		}
	}
	return n
}

// summary says in one sentence how many findings there are.
func (r *Report) summary() string {
	errors, warnings := r.Count(Error), r.Count(Warning)
	if !r.Baseline {
		return fmt.Sprintf("%s, %s.", plural(errors, "error"), plural(warnings, "warning"))
	}
	return fmt.Sprintf("%s, %s; %d known, %d fixed.", plural(errors, "new error"), plural(warnings, "new warning"), len(r.Findings)-errors-warnings, r.Fixed)
}

// caveats says in sentences what the findings leave out.
func (r *Report) caveats() (notes []string) {
	say := func(n int, noun, format string) {
		if n > 0 {
			notes = append(notes, fmt.Sprintf(format, plural(n, noun)))
		}
	}
	for _, file := range r.Failed {
		notes = append(notes, fmt.Sprintf("%s did not compile, and was not analysed.", file))
	}
	for _, file := range r.Edited {
		notes = append(notes, fmt.Sprintf("%s has changed since its IR was built, so its lines may not match.", file))
	}
	say(r.Ignored, "finding", "%s suppressed by comments.")
	say(r.Excluded, "finding", "%s left out by the configuration.")
	say(r.Unchanged, "finding", "%s left out by --since, with no step near a changed line.")
	say(r.Hidden, "possible finding", "%s hidden; --possible lists them.")
	say(r.CutShort, "function", "The search ran out of budget in %s.")
	say(r.Templates, "generic function", "Not analysed, for want of an instance: %s.")
	if r.Coarse {
		notes = append(notes, "The alias analysis ran out of budget, and merged the objects that were most mixed.")
	}
	for _, name := range slices.Sorted(maps.Keys(r.Unread)) {
		notes = append(notes, fmt.Sprintf("The instruction '%s' is not known: %s taken to have any effect.", name, plural(r.Unread[name], "use")))
	}
	return append(notes, r.Notes...)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
