//go:build linux

package main

import (
	"cmp"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/analyzer"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

var (
	tracedFiles = flag.String("traced", "", "trace the program whose unoptimised IR files match this `pattern`")
	workload    = flag.String("workload", `"$PROGRAM"`, "the shell `command` that runs it")
	traceDir    = flag.String("trace-dir", "", "keep it and its trace in this `folder`, for later runs")
)

// The running program is the oracle: each function of its own that it calls through a pointer or a
// vtable must be listed by name for that call.
func TestTracedCallsAreListed(t *testing.T) {
	if *tracedFiles != "" {
		units, _ := filepath.Glob(*tracedFiles)
		checkTraced(t, cmp.Or(*traceDir, t.TempDir()), units)
		return
	}
	sources, _ := filepath.Glob("testdata/traced/*")
	if len(sources) == 0 {
		t.Fatal("the test programs are missing")
	}
	for _, source := range sources {
		t.Run(filepath.Base(source), func(t *testing.T) {
			t.Parallel()
			checkTraced(t, t.TempDir(), []string{emitIR(t, clangtest.Need(t, "clang-22"), source)})
		})
	}
}

// A verdict says how well pegaa knows of a call that ran. Later ones are worse.
type verdict int

const (
	listedByName    verdict = iota
	listedAsOutside         // by name too, but only because the object or the pointer may come from outside
	listedAsUnknown
	notListed
)

func (v verdict) String() string {
	return [...]string{"listed by name", "listed by name as coming from outside", "covered only by unknown code", "missing"}[v]
}

func checkTraced(t *testing.T, dir string, units []string) {
	tr := traceCalls(t, dir, units, *workload)
	p, err := analyzer.Load(t.Context(), units, analyzer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	listed := listing{}
	for _, call := range p.Calls() {
		if at := (listedSite{call.Symbol, call.Location.Line, call.Location.Col}); strings.HasSuffix(call.Kind, " call") {
			listed[at] = append(listed[at], call.Outcomes...)
		}
	}
	type pair struct{ site, target uint64 }
	verdicts, outside := map[pair]verdict{}, map[uint64]bool{}
	for _, r := range tr.records {
		if key := (pair{r.Stack[0], r.Target}); tr.names[r.Target] == nil {
			outside[key.site] = true
		} else {
			verdicts[key] = max(verdicts[key], listed.judge(tr, r))
		}
	}
	var counts [notListed + 1]int
	var faults []string
	for key, v := range verdicts {
		if counts[v]++; v >= listedAsUnknown {
			at := tr.frames[key.site]
			faults = append(faults, fmt.Sprintf("%s:%d:%d: %s: %s", at.FileName, at.Line, at.Column, v, tr.names[key.target][0]))
		}
	}
	if slices.Sort(faults); len(faults) > 0 || len(verdicts) == 0 {
		t.Errorf("of %d pairs, these are not listed by name:\n%s", len(verdicts), strings.Join(faults, "\n"))
	}
	t.Logf("A call lists %.1f functions on average.", listed.meanTargets())
	t.Logf("%d calls ran a shared library's function. Of %d pairs of a call and a target in the program:", len(outside), len(verdicts))
	for v, count := range counts {
		t.Logf("%6d are %s", count, verdict(v))
	}
}

type listedSite struct {
	function     string
	line, column int
}

type listing map[listedSite][]report.Outcome

// meanTargets shows how much it means to be listed.
func (l listing) meanTargets() float64 {
	targets := 0
	for _, outcomes := range l {
		for _, o := range outcomes {
			targets += len(o.Symbols)
		}
	}
	return float64(targets) / float64(len(l))
}

// judge looks a call up at its own place or, from a library's header, at the calls that lead there.
func (l listing) judge(tr *trace, r record) verdict {
	best := notListed
	for _, address := range r.Stack {
		at := tr.frames[address]
		for _, function := range tr.names[at.start()] {
			for _, o := range l[listedSite{function, at.Line, at.Column}] {
				best = min(best, verdictOf(o, tr.names[r.Target]))
			}
		}
		if !strings.Contains(at.FileName, "/include/c++/") {
			break
		}
	}
	return best
}

// verdictOf says what one outcome does for a target, which may have several names.
func verdictOf(o report.Outcome, target []string) verdict {
	switch {
	case len(o.Symbols) == 0:
		return listedAsUnknown
	case !slices.ContainsFunc(target, func(name string) bool { return slices.Contains(o.Symbols, name) }):
		return notListed
	case slices.ContainsFunc(o.Why, func(why string) bool { return !strings.Contains(why, "from outside the program") }):
		return listedByName
	}
	return listedAsOutside
}
