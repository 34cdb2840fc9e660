package analyzer

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/encode"
)

// Stats say where the time went, and what was unknown or cut short.
type Stats struct {
	Stages []Stage
	encode.Stats
	UnknownInstructions int
	Units, Compiled     int // sources, and those of them that were not in the cache
	Sharing             int // of the latter, those that have come after a precompiled header
	Programs            int // executables, and libraries with code that none of those has

	Candidates, Confirmed, Refuted, InDoubt int
	Summaries, SummarySteps                 int
	Searches, Steps                         int
	OutOfBudget                             int           // searches that had to get coarser
	Cut                                     int           // functions in which some path was not followed at all
	CutShort                                []report.Site // the functions that OutOfBudget counts

	since time.Time // when the stage that is under way began
}

// A Stage is a part of the pipeline, with the time that it took on the clock and on all cores.
type Stage struct {
	Name      string
	Time, CPU time.Duration
}

// cpuCounted is the CPU time that some stage has been charged with. Stages that overlap share it, so that their sum is right.
var cpuCounted atomic.Int64

func (s *Stats) start() { s.since = time.Now() }

// finish records how long a stage took.
func (s *Stats) finish(stage string) {
	now, cpu := time.Now(), cpuTime()
	s.addStage(Stage{stage, now.Sub(s.since), cpu - time.Duration(cpuCounted.Swap(int64(cpu)))})
	s.since = now
}

func (s *Stats) addStage(stage Stage) {
	if i := slices.IndexFunc(s.Stages, func(earlier Stage) bool { return earlier.Name == stage.Name }); i >= 0 {
		s.Stages[i].Time += stage.Time
		s.Stages[i].CPU += stage.CPU
	} else {
		s.Stages = append(s.Stages, stage)
	}
}

// add takes in the figures of another group of programs.
func (s *Stats) add(other *Stats) {
	for _, stage := range other.Stages {
		s.addStage(stage)
	}
	s.CutShort = append(s.CutShort, other.CutShort...)
	theirs := other.counts()
	for i, c := range s.counts() {
		*c.n += *theirs[i].n
	}
}

type count struct {
	name string
	n    *int
}

func (s *Stats) counts() []count {
	return []count{
		{"source files", &s.Units}, {"  compiled", &s.Compiled}, {"  with precompiled headers", &s.Sharing}, {"programs", &s.Programs},
		{"functions reached", &s.Functions}, {"  called from outside", &s.Roots},
		{"graph nodes", &s.Nodes}, {"graph edges", &s.Edges}, {"origins", &s.Origins},
		{"dynamic calls", &s.Calls}, {"  with unknown targets", &s.UnresolvedCalls},
		{"dynamic casts", &s.Casts}, {"  of unknown types", &s.UnresolvedCasts},
		{"unknown instructions", &s.UnknownInstructions}, {"unknown external functions", &s.UnmodelledFunctions},
		{"candidates", &s.Candidates}, {"  confirmed", &s.Confirmed}, {"  refuted", &s.Refuted}, {"  in doubt", &s.InDoubt},
		{"summaries", &s.Summaries}, {"  steps", &s.SummarySteps},
		{"searches", &s.Searches}, {"  out of budget", &s.OutOfBudget}, {"  steps", &s.Steps},
		{"functions with a path cut", &s.Cut},
	}
}

// Write prints the figures as a table.
func (s *Stats) Write(w io.Writer) error {
	var b strings.Builder
	for _, stage := range s.Stages {
		if fmt.Fprintf(&b, "%-32s%9.3f s", stage.Name, stage.Time.Seconds()); cpuCounted.Load() != 0 {
			fmt.Fprintf(&b, "%9.3f s of CPU", stage.CPU.Seconds())
		}
		b.WriteByte('\n')
	}
	for _, c := range s.counts() {
		fmt.Fprintf(&b, "%-32s%9d\n", c.name, *c.n)
	}
	for _, f := range s.CutShort {
		fmt.Fprintf(&b, "cut short: %s\n", report.Printable(fmt.Sprintf("%s (%s:%d)", f.Function, f.Location.File, f.Location.Line)))
	}
	_, err := io.WriteString(w, b.String())
	return err
}
