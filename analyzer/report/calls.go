package report

import (
	"fmt"
	"io"
	"strings"
)

// Calls lists dynamic calls and casts.
type Calls []Call

// A Call is a dynamic call or a checked cast.
type Call struct {
	Location Location
	Function string // that it is in
	Symbol   string // of that function, as the linker knows it
	Kind     string
	Outcomes []Outcome
}

// An Outcome is a function that a call may run, or what a cast may do.
type Outcome struct {
	Result  string
	Symbols []string // of the functions that Result names, if it names any
	Why     []string // what it happens for
}

// Distinct lists once the calls that read alike, as those in the copies of one function may.
func (calls Calls) Distinct() (distinct Calls) {
	seen := map[string]bool{}
	for _, c := range calls {
		key := fmt.Sprintf("%v %q %q", c.Location, c.Function, c.Kind)
		for _, o := range c.Outcomes {
			key += fmt.Sprintf(" %q %q", o.Result, o.Why)
		}
		if !seen[key] {
			seen[key], distinct = true, append(distinct, c)
		}
	}
	return distinct
}

// WriteText lists the calls for people to read.
func (calls Calls) WriteText(w io.Writer, colour bool) error {
	t := textWriter{colour: colour}
	for _, c := range calls {
		t.printf("%s %s in %s\n", t.paint(bold, c.Location.String()+":"), Printable(c.Kind), Printable(c.Function))
		for _, o := range c.Outcomes {
			t.printf("  %s\n", t.paint(cyan, o.Result))
			for _, why := range o.Why {
				t.printf("    for %s\n", Printable(why))
			}
		}
		if len(c.Outcomes) == 0 {
			t.printf("  no object gets here\n")
		}
	}
	t.printf("%s with a dynamic call or cast.\n", plural(len(calls), "place"))
	return t.flush(w)
}

// WriteDOT draws the calls for Graphviz: functions, a box for each call or cast, and its outcomes.
func (calls Calls) WriteDOT(w io.Writer) error {
	var t textWriter
	quote := func(lines ...string) string {
		escaped := make([]string, len(lines))
		for i, line := range lines {
			escaped[i] = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(Printable(line))
		}
		return `"` + strings.Join(escaped, `\n`) + `"`
	}
	t.printf("digraph calls {\n  rankdir=LR\n")
	for i, c := range calls {
		t.printf("  %d [shape=box, label=%s]\n  %s -> %[1]d\n", i, quote(c.Kind, c.Location.String()), quote(c.Function))
		for j, o := range c.Outcomes {
			if len(o.Symbols) > 0 {
				t.printf("  %d -> %s [label=%s]\n", i, quote(o.Result), quote(o.Why...))
			} else {
				t.printf("  %d.%d [shape=plain, label=%s]\n  %[1]d -> %[1]d.%[2]d [label=%[4]s]\n", i, j, quote(o.Result), quote(o.Why...))
			}
		}
	}
	t.printf("}\n")
	return t.flush(w)
}
