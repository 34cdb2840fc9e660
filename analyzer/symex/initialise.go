package symex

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
func (r *Run) initialise(s *State, budget int) *State {
	inits := r.Prog.Inits
	if r.Prog.Managed {
		inits = slices.DeleteFunc([]ir.Sym{r.Prog.Symbols[r.Start].Func.Prelude}, func(sym ir.Sym) bool { return r.Facts.Function(sym) == nil })
	}
	inits = slices.DeleteFunc(slices.Clone(inits), func(init ir.Sym) bool { return r.Prog.IsLinkedWith(r.Start, init) == ir.No })
	r.muted = !r.IsMain || len(inits) > 1
	// A large program has many entries, so each runs only the initialisers of its own file.
	if !r.IsMain && !r.Prog.Managed && r.initsSize > maxInitsSize {
		fileOf := func(sym ir.Sym) string { return r.Prog.Symbols[sym].Func.Places[0].Scope.File }
		inits = slices.DeleteFunc(inits, func(init ir.Sym) bool { return r.Facts.Function(init) == nil || fileOf(init) != fileOf(r.Start) })
		r.havocEscaped(s, clobberReach{})
	}
	defer func() { r.muted = false }()
	for _, init := range inits {
		before := r.snapshot(s)
		var after []*State
		if fn := r.Facts.Function(init); (r.IsMain || fn.Size <= maxInitSize) && r.Prog.IsLinkedWith(r.Start, init) == ir.Yes {
			after, _ = r.enter(s, init, nil, ir.Site{}, r.Steps+budget/len(inits))
			after = slices.DeleteFunc(after, func(s *State) bool { return s.throwing })
		}
		for _, other := range r.states {
			other.Dead = true
		}
		if len(after) == 1 {
			s = after[0]
		} else {
			s = before
			r.HavocWrites(s, init)
		}
		// What comes next runs only if the initialiser returned, whichever way it went.
		s.Dead, s.path, s.guard, r.states = false, nil, noGuard, append(r.states[:0], s)
	}
	if !r.IsMain && r.Prog.Managed { // other entries may have been called since
		r.havocEscaped(s, clobberReach{foreign: true, earlier: true})
	}
	return s
}
