package witness

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Bounds on the initialisers that are run before an entry other than main: on each, and on all.
const (
	maxInitSize  = 2000
	maxInitsSize = 20_000
)

// initialise runs the functions that come before main. Their order across units is not fixed, so
// if there are several, what goes wrong in them is left to their own searches. One that may
// not be linked is only taken to have written what it can.
func (r *run) initialise(s *state, budget int) *state {
	inits := r.prog.Inits
	if r.prog.Managed {
		inits = slices.DeleteFunc([]ir.Sym{r.prog.Symbols[r.start].Func.Prelude}, func(sym ir.Sym) bool { return r.facts.Function(sym) == nil })
	}
	inits = slices.DeleteFunc(slices.Clone(inits), func(init ir.Sym) bool { return r.prog.IsLinkedWith(r.start, init) == ir.No })
	r.muted = !r.isMain || len(inits) > 1
	// A large program has many entries, so each runs only the initialisers of its own file.
	if !r.isMain && !r.prog.Managed && r.initsSize > maxInitsSize {
		fileOf := func(sym ir.Sym) string { return r.prog.Symbols[sym].Func.Places[0].Scope.File }
		inits = slices.DeleteFunc(inits, func(init ir.Sym) bool { return r.facts.Function(init) == nil || fileOf(init) != fileOf(r.start) })
		r.forgetShared(s, clobberReach{})
	}
	defer func() { r.muted = false }()
	for _, init := range inits {
		before := r.snapshot(s)
		var after []*state
		if fn := r.facts.Function(init); (r.isMain || fn.Size <= maxInitSize) && r.prog.IsLinkedWith(r.start, init) == ir.Yes {
			after = slices.DeleteFunc(r.enter(s, init, nil, ir.Site{}, r.steps+budget/len(inits)), func(s *state) bool { return s.throwing })
		}
		for _, other := range r.states {
			other.dead = true
		}
		if len(after) == 1 {
			s = after[0]
		} else {
			s = before
			r.forgetWrites(s, init)
		}
		// What comes next runs only if the initialiser returned, whichever way it went.
		s.dead, s.path, s.passedGuard, r.states = false, nil, false, append(r.states[:0], s)
	}
	if !r.isMain && r.prog.Managed { // other entries may have been called since
		r.forgetShared(s, clobberReach{foreign: true, earlier: true})
	}
	return s
}
