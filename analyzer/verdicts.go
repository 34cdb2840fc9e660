package analyzer

import (
	"maps"
	"slices"

	"github.com/pegaa/pegaa/analyzer/flow"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// outline returns the part for some searches, as yet without its verdicts.
func (a *analysis) outline(results []*witness.Result) *part {
	p := &part{
		Shard: a.Shard, Shards: a.Shards, Roots: a.facts.Roots(), Files: a.files(false), Outlines: map[ir.Sym]*outline{},
		Common: report.Report{Unread: a.prog.Unread, Coarse: a.facts.Coarse(), Templates: a.prog.Templates},
	}
	p.Common.Inventory.Lifted = a.files(true)
	calls, cut := map[*encode.Dynamic]int{}, map[ir.Sym]bool{}
	for sym, result := range results {
		if result == nil && (!a.candidates.Below(ir.Sym(sym)) || !a.owns(ir.Sym(sym))) {
			continue
		}
		o := &outline{Callees: a.facts.Function(ir.Sym(sym)).Callees, IsSearched: result != nil}
		for _, access := range a.candidates.In(ir.Sym(sym)) {
			if !a.prog.Symbols[sym].Func.IsCovered {
				o.Candidates = append(o.Candidates, access.At)
			}
		}
		if p.Outlines[ir.Sym(sym)] = o; result == nil {
			continue
		}
		o.Doubted, o.Succeeded, o.Skipped, o.Cut, o.Unsettled = result.Doubted, result.Succeeded, result.Skipped, result.Cut, result.Unsettled
		if s := a.prog.Symbols[sym]; result.Exhausted {
			o.Exhausted = s.Func.Places[0].Scope.File + " " + s.Name
		}
		for _, call := range result.SkippedCalls {
			if _, ok := calls[call]; !ok {
				calls[call], p.Calls = len(p.Calls), append(p.Calls, call.Targets)
			}
			o.SkippedCalls = append(o.SkippedCalls, calls[call])
		}
		for _, sym := range result.Cut {
			cut[sym] = true
		}
		a.stats.Searches, a.stats.Steps = a.stats.Searches+1, a.stats.Steps+result.Steps
	}
	a.stats.Stats, a.stats.Cut = a.facts.Stats(), len(cut)
	for _, n := range a.prog.Unread {
		a.stats.UnknownInstructions += n
	}
	return p
}

// files returns the sources that the user's code is in, or else the files of IR that have no sources.
func (a *analysis) files(isLifted bool) []string {
	t, scopes := a.teller(), map[*ir.Scope]bool{}
	for _, s := range a.prog.Symbols {
		if s.Var != nil {
			scopes[s.Var.Place.Scope] = true
		}
		for i := 0; s.Func != nil && !s.Func.Library && i < len(s.Func.Places); i++ {
			if scope := s.Func.Places[i].Scope; i == 0 || scope != s.Func.Places[i-1].Scope {
				scopes[scope] = true
			}
		}
	}
	var files []string
	for scope := range scopes {
		if scope != nil && !scope.Library && scope.Lifted == isLifted && scope.File != "" {
			files = append(files, t.location(ir.Place{Scope: scope}).File)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// addVerdicts words what the searches of a part have found, at the sites that may turn out to be in doubt.
func (a *analysis) addVerdicts(p *part, results []*witness.Result, mayBeDoubted func(ir.Site) bool) {
	t, flows, succeeded := a.teller(), &flow.Finder{Prog: a.prog, Facts: a.facts, Worker: a.searcher.NewWorker()}, p.successes()
	for _, sym := range slices.Sorted(maps.Keys(p.Outlines)) {
		o := p.Outlines[sym]
		add := func(kind verdictKind, site, other ir.Site, f report.Finding) {
			p.Verdicts = append(p.Verdicts, verdict{kind, sym, site, other, f})
		}
		for i := 0; o.IsSearched && i < len(results[sym].Faults); i++ {
			fault := &results[sym].Faults[i]
			if f, ok := t.confirmed(fault); ok {
				add([...]verdictKind{proved, certain}[ir.Bool(fault.Certain)], fault.Site, ir.Site{}, f)
			}
		}
		for i := 0; o.IsSearched && i < len(results[sym].Likely); i++ {
			if f, ok := t.likely(&results[sym].Likely[i]); ok {
				add(likely, results[sym].Likely[i].Site, ir.Site{Func: sym}, f)
			}
		}
		for _, fault := range flows.WrongDeletes(sym) {
			if f, ok := t.likely(&fault); ok && a.isInOneProgram(fault.Site, fault.Events) {
				add(likely, fault.Site, ir.Site{Func: append(fault.Calls, fault.Site)[0].Func}, f)
			}
		}
		for _, site := range o.openSites(sym) {
			access, isCandidate := a.candidates.At(site)
			if !mayBeDoubted(site) {
				continue
			}
			if f, ok := a.suspicion(t, flows, site, access.Pointer); ok {
				add(suspected, site, ir.Site{}, f)
			}
			at, ok := t.locate(site)
			if !ok || !isCandidate || !o.IsSearched {
				continue
			}
			pointer := ir.Site{Func: sym, Index: access.Pointer}
			// Where a search has got to a cast, it would have found the objects that fail it.
			if cast := (ir.Site{Func: sym, Index: a.prog.Symbols[sym].Func.CastBehind(access.Pointer)}); !a.prog.Managed && !succeeded[cast] {
				if events, ok := flows.UntestedCast(pointer); ok && a.isInOneProgram(site, events) {
					add(untested, site, cast, t.possible(site, access.Pointer, events, witness.NullAfterCast))
				}
			}
			if a.Possible {
				events, kind := flows.Null(pointer)
				add(listed, site, ir.Site{}, t.possible(site, access.Pointer, events, kind))
			} else {
				add(hidden, site, ir.Site{}, report.Finding{Location: at})
			}
		}
	}
}

// isInOneProgram reports whether a story that the alias facts tell can happen. They are those of several programs together.
func (a *analysis) isInOneProgram(site ir.Site, events []witness.Event) bool {
	syms := []ir.Sym{site.Func}
	for _, e := range events {
		syms = append(syms, e.Site.Func, e.Subject)
	}
	return a.prog.CanMeet(syms)
}

// openSites returns the sites of a function that the search from it has not refuted.
func (o *outline) openSites(sym ir.Sym) []ir.Site {
	sites := slices.DeleteFunc(slices.Clone(o.Doubted), func(site ir.Site) bool { return site.Func != sym })
	for i := 0; (!o.IsSearched || len(o.Cut) > 0) && i < len(o.Candidates); i++ {
		sites = append(sites, ir.Site{Func: sym, Index: o.Candidates[i]})
	}
	slices.SortFunc(sites, ir.Site.Compare)
	return slices.Compact(sites)
}

// suspicion returns what is shown by default for a site in doubt, in a language with managed memory.
func (a *analysis) suspicion(t *teller, flows *flow.Finder, site ir.Site, pointer ir.Value) (report.Finding, bool) {
	if !a.prog.Managed || a.facts.Coarse() {
		return report.Finding{}, false
	}
	s, ok := flows.Suspect(site, pointer)
	if !ok {
		return report.Finding{}, false
	}
	fault := faultOfFlow(s.Kind, site, pointer, s.Events)
	fault.Class = s.Class
	if !s.IsSure {
		return t.likely(fault)
	}
	f, ok := t.confirmed(fault)
	f.Anatomy.IsComplete = false
	return f, ok
}
