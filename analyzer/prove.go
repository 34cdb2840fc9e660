package analyzer

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pegaa/pegaa/analyzer/witness"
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
		return !wanted || !a.owns(sym) || a.prog.Symbols[sym].Func.Library || a.prog.Symbols[sym].Func.IsCovered
	})

	results := make([]*witness.Result, len(a.prog.Symbols))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(starts)) {
		workers.Go(func() {
			w := a.searcher.NewWorker()
			for i := next.Add(1) - 1; i < int64(len(starts)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				a.options.progress("searching", int(i), len(starts))
				result := w.From(starts[i])
				results[starts[i]] = &result
			}
		})
	}
	workers.Wait()
	return results, ctx.Err()
}
