package analyzer

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/rule"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A part is what the searches from some of a program's functions have found, put so that a report
// can be made of all the parts without the program. A run that is not sharded has one part.
type part struct {
	Program       string // a hash of all that the parts of one report have in common
	Shard, Shards int

	Common   report.Report // what is known before any search
	Files    []string
	Roots    []ir.Sym
	Outlines map[ir.Sym]*outline // of its functions that have a candidate in or below them
	Calls    [][]ir.Sym          // the targets of calls that were stepped over
	Verdicts []verdict
}

// An outline is what a report needs of one function, and of the search from it.
type outline struct {
	Callees    []ir.Sym
	Candidates []ir.Value
	IsSearched bool

	Doubted, Succeeded      []ir.Site
	Skipped, Cut, Unsettled []ir.Sym
	SkippedCalls            []int  // into part.Calls
	Exhausted               string // if the search ran out of budget, a name that the function has in any program
}

// A verdict is a finding that stands if the other searches bear it out.
type verdict struct {
	Kind  verdictKind
	Start ir.Sym // of its search
	Site  ir.Site
	// Other is, for an untested one, the cast that no search may have seen succeed; for a likely one, the
	// function that must be unsettled.
	Other ir.Site

	Finding report.Finding // of a hidden one, only the location
}

type verdictKind uint8

// The kinds of verdict. All but the first need their site to be in doubt, and those after the
// second need it not to be confirmed.
const (
	certain verdictKind = iota
	proved
	untested
	listed // unless the site is shown as untested
	hidden // likewise
	suspected
	likely // has a cause of its own, so its site need not be in doubt and may be confirmed
)

// absorb adds another part of the same program.
func (p *part) absorb(other *part) {
	for _, o := range other.Outlines {
		for i := range o.SkippedCalls {
			o.SkippedCalls[i] += len(p.Calls)
		}
	}
	maps.Copy(p.Outlines, other.Outlines)
	p.Calls, p.Verdicts = append(p.Calls, other.Calls...), append(p.Verdicts, other.Verdicts...)
}

// doubts returns the sites that the searches leave in doubt, as seen from the roots. One without an
// instruction stands for a function that is unsettled.
func (p *part) doubts() map[ir.Site]bool {
	doubted, exposed, whole, called := map[ir.Site]bool{}, map[ir.Sym]bool{}, map[ir.Sym]bool{}, make([]bool, len(p.Calls))
	var work []ir.Sym
	expose := func(syms []ir.Sym) {
		for _, sym := range syms {
			if !exposed[sym] && p.Outlines[sym] != nil {
				exposed[sym], work = true, append(work, sym)
			}
		}
	}
	doubtAll := func(sym ir.Sym) {
		if o := p.Outlines[sym]; o != nil && !whole[sym] {
			whole[sym] = true
			for _, at := range o.Candidates {
				doubted[ir.Site{Func: sym, Index: at}] = true
			}
			expose(o.Callees)
		}
	}
	expose(p.Roots)
	for i := 0; i < len(work); i++ {
		o := p.Outlines[work[i]]
		if !o.IsSearched {
			doubtAll(work[i])
		}
		for _, site := range o.Doubted {
			doubted[site] = true
		}
		for _, sym := range o.Unsettled {
			doubted[ir.Site{Func: sym}] = true
		}
		expose(o.Skipped)
		for _, call := range o.SkippedCalls {
			if !called[call] {
				called[call] = true
				expose(p.Calls[call])
			}
		}
		for _, sym := range o.Cut {
			doubtAll(sym)
		}
	}
	return doubted
}

func (p *part) successes() map[ir.Site]bool {
	succeeded := map[ir.Site]bool{}
	for _, o := range p.Outlines {
		for _, cast := range o.Succeeded {
			succeeded[cast] = true
		}
	}
	return succeeded
}

// report weighs the verdicts, given the sites that are in doubt, and counts the candidates.
func (p *part) report(doubted map[ir.Site]bool, stats *Stats) *report.Report {
	r := p.Common
	r.Rules, r.Files = rules(), p.Files
	slices.SortStableFunc(p.Verdicts, func(a, b verdict) int {
		return cmp.Or(cmp.Compare(max(a.Kind, proved), max(b.Kind, proved)), cmp.Compare(a.Start, b.Start))
	})
	succeeded, confirmed, possible := p.successes(), map[ir.Site]bool{}, map[ir.Site]bool{}
	for _, v := range p.Verdicts {
		switch {
		case v.Kind <= proved && (v.Kind == certain || doubted[v.Site]):
			confirmed[v.Site] = true
		case v.Kind == likely:
			if !doubted[v.Other] {
				continue
			}
		case !doubted[v.Site] || confirmed[v.Site] || v.Kind == untested && succeeded[v.Other] || v.Kind != suspected && possible[v.Site]:
			continue
		case v.Kind != suspected:
			possible[v.Site] = true
		}
		if v.Kind == hidden {
			r.Inventory.Unlisted = append(r.Inventory.Unlisted, v.Finding.Location)
		} else {
			r.Findings = append(r.Findings, v.Finding)
		}
	}
	for sym, o := range p.Outlines {
		if o.Exhausted != "" {
			r.Inventory.Exhausted = append(r.Inventory.Exhausted, o.Exhausted)
		}
		for i := 0; o.IsSearched && i < len(o.Candidates); i++ {
			stats.Candidates, stats.Confirmed = stats.Candidates+1, stats.Confirmed+int(ir.Bool(confirmed[ir.Site{Func: sym, Index: o.Candidates[i]}]))
		}
	}
	r.Tally()
	stats.Possible, stats.OutOfBudget = len(possible), r.CutShort
	stats.Refuted = stats.Candidates - stats.Confirmed - stats.Possible
	return &r
}

func rules() (all []report.Rule) {
	for _, r := range rule.All() {
		all = append(all, report.Rule{ID: r.ID, Summary: r.Summary, Help: r.Help})
	}
	return all
}
