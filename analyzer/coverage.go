package analyzer

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// newPart returns the part for some runs, as yet without its claims.
func (a *analysis) newPart(results []*symex.Result) *part {
	p := &part{
		Shard: a.Shard, Shards: a.Shards, Files: a.files(false), Ledger: verdict.Ledger{Roots: a.facts.Roots(), Functions: map[ir.Sym]*verdict.Coverage{}},
		Common: report.Report{Unread: a.prog.Unread, Coarse: a.facts.Coarse(), Templates: a.prog.Templates},
	}
	p.Common.Inventory.Lifted = a.files(true)
	names := a.namer()
	calls, cut := map[*encode.Dynamic]int{}, map[ir.Sym]bool{}
	for sym, result := range results {
		if result == nil && (!a.candidates.Below(ir.Sym(sym)) || !a.owns(ir.Sym(sym))) {
			continue
		}
		o := &verdict.Coverage{Callees: a.facts.Function(ir.Sym(sym)).Callees, IsSearched: result != nil}
		for _, access := range a.candidates.In(ir.Sym(sym)) {
			if !a.prog.Symbols[sym].Func.IsCovered {
				o.Candidates = append(o.Candidates, access.At)
			}
		}
		if p.Functions[ir.Sym(sym)] = o; result == nil {
			continue
		}
		o.Doubted, o.Succeeded, o.Skipped, o.Cut, o.Unsettled = result.Doubted, result.Succeeded, result.Skipped, result.Cut, result.Unsettled
		if s := a.prog.Symbols[sym]; result.IsCutShort {
			p.Common.Inventory.Exhausted = append(p.Common.Inventory.Exhausted, report.Site{Location: names.Location(s.Func.Places[0]), Function: a.prog.Language.Name(ir.Sym(sym))})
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
	t, scopes := a.namer(), map[*ir.Scope]bool{}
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
			files = append(files, t.Location(ir.Place{Scope: scope}).File)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
