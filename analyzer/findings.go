package analyzer

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/analyzer/flow"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/rule"
	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A finding is a report.Finding with what tells it from others.
type finding struct {
	report.Finding
	cause    report.Location
	complete bool // its path starts at the very beginning
}

func (a *analysis) report(results []*witness.Result) *report.Report {
	r := &report.Report{Unread: a.prog.Unread, Coarse: a.facts.Coarse(), Templates: a.prog.Templates}
	for _, rule := range rule.All() {
		r.Rules = append(r.Rules, report.Rule{ID: rule.ID, Summary: rule.Summary, Help: rule.Help})
	}
	t := a.teller()
	doubted, confirmed, succeeded := a.doubts(results), map[ir.Site]bool{}, map[ir.Site]bool{}
	var found []finding
	for _, result := range results {
		if result == nil {
			continue
		}
		for _, fault := range result.Faults {
			if f, ok := t.confirmed(&fault); ok && (fault.Certain || doubted[fault.Site]) {
				confirmed[fault.Site], found = true, append(found, f)
			}
		}
		for _, cast := range result.Succeeded {
			succeeded[cast] = true
		}
	}
	flows := flow.Finder{Prog: a.prog, Facts: a.facts}
	var hidden []report.Location
	for _, site := range a.possible(results, doubted, confirmed) {
		access, _ := a.candidates.At(site)
		pointer, f := ir.Site{Func: site.Func, Index: access.Pointer}, a.prog.Symbols[site.Func].Func
		// Where a search has got to a cast, it would have found the objects that fail it.
		events, shown := []witness.Event(nil), false
		if !a.prog.Managed && !succeeded[ir.Site{Func: site.Func, Index: f.CastBehind(access.Pointer)}] {
			events, shown = flows.UntestedCast(pointer)
		}
		cause := witness.NullAfterCast
		if !shown && a.listPossible {
			events, cause = flows.Null(pointer)
		}
		if at, ok := t.locate(site); ok && !shown && !a.listPossible {
			hidden = append(hidden, at)
		} else if ok {
			found = append(found, t.possible(site, access.Pointer, events, cause))
		}
	}
	found = append(found, a.suspicions(t, &flows, results, doubted, confirmed)...)
	r.Findings, r.Hidden = distinct(found, hidden)
	a.count(results, r)
	return r
}

// distinct keeps one finding for each line, and one for each cause within a function: an error
// before a warning, then the first, then the one that is told whole in the fewest steps. It counts the
// other lines that hidden ones are on.
func distinct(found []finding, hidden []report.Location) (kept []report.Finding, more int) {
	slices.SortStableFunc(found, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.Level, b.Level), lineOf(a.Location).Compare(lineOf(b.Location)),
			cmp.Compare(ir.Bool(b.complete), ir.Bool(a.complete)), cmp.Compare(len(a.Path), len(b.Path)), a.Location.Compare(b.Location), cmp.Compare(a.Message, b.Message))
	})
	type key struct {
		at       report.Location
		function string
	}
	seen := map[key]bool{}
	for _, f := range found {
		line, cause := key{at: lineOf(f.Location)}, key{f.cause, f.Function}
		if !seen[line] && (!seen[cause] || f.cause == report.Location{}) {
			kept = append(kept, f.Finding)
		}
		seen[line], seen[cause] = true, true
	}
	for _, at := range hidden {
		if line := (key{at: lineOf(at)}); !seen[line] {
			seen[line] = true
			more++
		}
	}
	slices.SortStableFunc(kept, func(a, b report.Finding) int { return a.Location.Compare(b.Location) })
	return kept, more
}

func lineOf(at report.Location) report.Location { return report.Location{File: at.File, Line: at.Line} }

func (a *analysis) count(results []*witness.Result, r *report.Report) {
	s, cut := &a.stats, map[ir.Sym]bool{}
	s.Stats = a.facts.Stats()
	for _, n := range a.prog.Unread {
		s.UnknownInstructions += n
	}
	for _, result := range results {
		if result != nil {
			s.Searches, s.Steps = s.Searches+1, s.Steps+result.Steps
			s.OutOfBudget += int(ir.Bool(result.Exhausted))
			for _, sym := range result.Cut {
				cut[sym] = true
			}
		}
	}
	s.Cut, r.CutShort = len(cut), s.OutOfBudget
}
