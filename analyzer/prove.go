package analyzer

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/model/cxxlib"
	"github.com/pegaa/pegaa/analyzer/model/golib"
	"github.com/pegaa/pegaa/analyzer/model/libc"
	"github.com/pegaa/pegaa/analyzer/rule"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// search runs the symbolic executor from each function that needs it. The results are by symbol.
func (a *analysis) search(ctx context.Context) ([]*symex.Result, error) {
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

	results := make([]*symex.Result, len(a.prog.Symbols))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(starts)) {
		workers.Go(func() {
			w := a.newRun()
			a.summaries.Install(w)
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

// newRun returns an executor with the models of the program's libraries, and the checkers of all rules.
func (a *analysis) newRun() *symex.Run {
	r := a.engine.NewRun()
	if models := model.Install(r); a.prog.Managed {
		golib.Install(models)
	} else {
		libc.Install(models)
		cxxlib.Install(models)
	}
	for _, rule := range rule.All() {
		rule.Register(r, a.census)
	}
	return r
}
