package analyzer

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/pegaa/pegaa/encode"
)

// Stats say where the time went, and what was unknown or cut short.
type Stats struct {
	Stages []Stage
	encode.Stats
	UnknownInstructions int
	Units, Compiled     int // sources, and those of them that were not in the cache

	Candidates, Confirmed, Refuted, Possible int
	Searches, Steps                          int
	OutOfBudget                              int // searches that had to get coarser
	Cut                                      int // functions in which some path was not followed at all
}

// A Stage is a part of the pipeline, with the time on the clock that it took.
type Stage struct {
	Name string
	Time time.Duration
}

// Write prints the figures as a table.
func (s *Stats) Write(w io.Writer) error {
	var b strings.Builder
	for _, stage := range s.Stages {
		fmt.Fprintf(&b, "%-32s%9.3f s\n", stage.Name, stage.Time.Seconds())
	}
	for _, row := range []struct {
		name string
		n    int
	}{
		{"source files", s.Units}, {"  compiled", s.Compiled},
		{"functions reached", s.Functions}, {"  called from outside", s.Roots},
		{"graph nodes", s.Nodes}, {"graph edges", s.Edges}, {"origins", s.Origins},
		{"dynamic calls", s.Calls}, {"  with unknown targets", s.UnresolvedCalls},
		{"dynamic casts", s.Casts}, {"  of unknown types", s.UnresolvedCasts},
		{"unknown instructions", s.UnknownInstructions}, {"unknown external functions", s.UnmodelledFunctions},
		{"candidates", s.Candidates}, {"  confirmed", s.Confirmed}, {"  refuted", s.Refuted}, {"  possible", s.Possible},
		{"searches", s.Searches}, {"  out of budget", s.OutOfBudget}, {"  steps", s.Steps},
		{"functions with a path cut", s.Cut},
	} {
		fmt.Fprintf(&b, "%-32s%9d\n", row.name, row.n)
	}
	_, err := io.WriteString(w, b.String())
	return err
}
