package report

import (
	"io"
	"strings"
)

// Aliases says what one variable may point to, or what two may both point to.
type Aliases struct {
	Names   []string
	Targets []Target
	Unknown []string // those of two variables for which no target is known
}

// A Target is something that is pointed to.
type Target struct {
	What string
	Why  []Story // one for each variable
}

// A Story tells how a pointer gets into a variable. It has no steps if that needs no telling.
type Story struct {
	Name string
	Path []Step
}

// WriteText writes the answer for people to read.
func (a *Aliases) WriteText(w io.Writer, colour bool) error {
	t := textWriter{colour: colour}
	verdict := map[[2]bool]string{
		{false, false}: " points to nothing that is known.", {false, true}: " may point to:",
		{true, false}: " do not alias.", {true, true}: " may alias. Both may point to:",
	}[[2]bool{len(a.Names) > 1, len(a.Targets) > 0}]
	t.printf("%s\n", t.paint(bold, "'"+strings.Join(a.Names, "' and '")+"'"+verdict))
	for _, name := range a.Unknown {
		t.printf("But '%s' points to nothing that is known.\n", Printable(name))
	}
	for _, target := range a.Targets {
		t.printf("- %s\n", Printable(target.What))
		for _, story := range target.Why {
			if len(a.Names) > 1 && len(story.Path) > 0 {
				t.printf("  into '%s':\n", Printable(story.Name))
			}
			t.path(story.Path)
		}
	}
	return t.flush(w)
}
