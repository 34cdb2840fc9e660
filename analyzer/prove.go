package analyzer

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// search runs the witness search from each function that needs it. The results are by symbol.
func (a *analysis) search(ctx context.Context) ([]*witness.Result, error) {
	starts := slices.Clone(a.prog.Main) // the longest first, so that the others fill in beside it
	for sym := range ir.Sym(len(a.prog.Symbols)) {
		if !slices.Contains(a.prog.Main, sym) {
			starts = append(starts, sym)
		}
	}
	starts = slices.DeleteFunc(starts, func(sym ir.Sym) bool {
		wanted := a.candidates.Below(sym) || slices.Contains(a.prog.Main, sym) && slices.ContainsFunc(a.prog.Inits, a.candidates.Below)
		return !wanted || a.prog.Symbols[sym].Func.Library
	})

	search, results := witness.New(a.prog, a.facts, a.candidates), make([]*witness.Result, len(a.prog.Symbols))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(starts)) {
		workers.Go(func() {
			w := search.NewWorker()
			for i := next.Add(1) - 1; i < int64(len(starts)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				result := w.From(starts[i])
				results[starts[i]] = &result
			}
		})
	}
	workers.Wait()
	return results, ctx.Err()
}

// doubts returns the sites that the searches leave in doubt, as seen from the roots.
func (a *analysis) doubts(results []*witness.Result) map[ir.Site]bool {
	doubted := map[ir.Site]bool{}
	exposed, whole := make([]bool, len(results)), make([]bool, len(results))
	calls := map[*encode.Dynamic]bool{}
	var work []ir.Sym
	expose := func(syms []ir.Sym) {
		for _, sym := range syms {
			if !exposed[sym] && a.candidates.Below(sym) {
				exposed[sym], work = true, append(work, sym)
			}
		}
	}
	doubtAll := func(sym ir.Sym) {
		if fn := a.facts.Function(sym); fn != nil && !whole[sym] {
			whole[sym] = true
			for _, access := range a.candidates.In(sym) {
				doubted[ir.Site{Func: sym, Index: access.At}] = true
			}
			expose(fn.Callees)
		}
	}
	expose(a.facts.Roots())
	for i := 0; i < len(work); i++ {
		result := results[work[i]]
		if result == nil {
			doubtAll(work[i])
			continue
		}
		for _, site := range result.Doubted {
			doubted[site] = true
		}
		expose(result.Skipped)
		for _, call := range result.SkippedCalls {
			if !calls[call] {
				calls[call] = true
				expose(call.Targets)
			}
		}
		for _, sym := range result.Cut {
			doubtAll(sym)
		}
	}
	return doubted
}

// possible returns the candidates in the user's code that are neither confirmed nor refuted.
func (a *analysis) possible(results []*witness.Result, doubted, confirmed map[ir.Site]bool) (sites []ir.Site) {
	for sym, result := range results {
		if result == nil {
			continue
		}
		own := slices.SortedFunc(slices.Values(result.Doubted), ir.Site.Compare)
		for _, access := range a.candidates.In(ir.Sym(sym)) {
			site := ir.Site{Func: ir.Sym(sym), Index: access.At}
			_, inDoubt := slices.BinarySearchFunc(own, site, ir.Site.Compare)
			switch a.stats.Candidates++; {
			case confirmed[site]:
				a.stats.Confirmed++
			case doubted[site] && (inDoubt || len(result.Cut) > 0):
				sites = append(sites, site)
			default:
				a.stats.Refuted++
			}
		}
	}
	a.stats.Possible = len(sites)
	return sites
}
