package evidence

import (
	"fmt"
	"maps"
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// StaleUses returns the uses in a function of a pointer into a container, after a call that the standard lets end it.
// A run cannot see those, if it does not know the container.
func (f *Finder) StaleUses(sym ir.Sym) (faults []symex.Fault) {
	fn := f.Prog.Symbols[sym].Func
	for v := range ir.Value(len(fn.Instrs)) {
		clause := f.modelAt(fn, v).Clause
		if clause != ir.Shifts && clause != ir.Erases {
			continue
		}
		w := staleWalk{shape: f.shapeOf(sym), Finder: f, seen: map[string]bool{}}
		args, stale := fn.List(fn.Def(v)), staleSet{}
		ending := symex.Event{Kind: symex.Erased, Site: ir.Site{Func: sym, Index: v}}
		if clause == ir.Erases {
			stale[args[1]] = ir.None
		} else {
			ending.Kind, stale = symex.Shifted, w.lentBy(args[0], v)
		}
		if use, loan := w.from(v+1, stale); use != ir.None {
			fault := symex.Fault{Site: ir.Site{Func: sym, Index: use}, Assumed: symex.NoPath, Evidence: Produced}
			if fn.Def(fn.Root(args[0])).Op != ir.OpAlloc { // a run can tell how much room a variable has
				fault.Assumed |= symex.ByStandard
			}
			if loan != ir.None {
				fault.Events = append(fault.Events, symex.Event{Kind: symex.Lent, Site: ir.Site{Func: sym, Index: loan}, Arg: 1})
			}
			fault.Events = append(fault.Events, ending)
			faults = append(faults, fault)
		}
	}
	return faults
}

// A staleSet has the values that point where an element was, each with the marker of its loan, if it has one.
type staleSet map[ir.Value]ir.Value

// A staleWalk follows such values through a function.
type staleWalk struct {
	*shape
	*Finder
	seen map[string]bool // each block, with the values that were stale at its start
}

// maxStaleVisits bounds the blocks of one walk.
const maxStaleVisits = 200

// lentBy returns the values that point into a container, and are there when an instruction runs.
func (w *staleWalk) lentBy(container, at ir.Value) staleSet {
	fn, lent := w.f, staleSet{}
	for v := ir.Value(1); v < at-1; v++ { // the marker just before is of the same call
		if w.looksAfter(v, container) {
			return nil
		}
	}
	for range 2 { // a loan may come round a loop
		for v := range ir.Value(len(fn.Instrs)) {
			in := fn.Def(v)
			from := []ir.Value{in.A}
			switch args := fn.List(in); {
			case w.modelAt(fn, v).Clause == ir.Lends && args[1] > 0 && same(fn, args[0], container, 0):
				lent[args[1]] = v
				continue
			case in.Op == ir.OpPhi:
				from = args
			case in.Op != ir.OpOffset && in.Op != ir.OpIndex:
				continue
			}
			if i := slices.IndexFunc(from, func(v ir.Value) bool { return lent[v] != ir.None }); i >= 0 {
				lent[v] = lent[from[i]]
			}
		}
	}
	maps.DeleteFunc(lent, func(v, _ ir.Value) bool { return !w.Dominates(w.blockOf(v), w.blockOf(at)) || v > at })
	return lent
}

// looksAfter reports whether an instruction is a call that may make room in a container, or take its elements.
func (w *staleWalk) looksAfter(v, container ir.Value) bool {
	in := w.f.Def(v)
	callee := w.Prog.Symbols[w.f.Callee(in)].Func
	args, clause := w.f.List(in), w.modelAt(w.f, v).Clause
	if clause == ir.Shifts {
		args = args[1:]
	} else if clause != ir.Reserves && (in.Op != ir.OpCall || callee != nil && callee.Library) {
		return false
	}
	return slices.ContainsFunc(args, func(arg ir.Value) bool { return same(w.f, arg, container, 0) })
}

// pass makes one value as stale as another.
func (s staleSet) pass(from, to ir.Value) {
	if loan, isStale := s[from]; isStale {
		s[to] = loan
	} else {
		delete(s, to)
	}
}

// from returns the first use of a stale value from an instruction on. It does not go past a branch on a flag, which may tell of the change.
func (w *staleWalk) from(start ir.Value, stale staleSet) (use, loan ir.Value) {
	fn, b := w.f, w.blockOf(start)
	for v := start; v < fn.Blocks[b].End && len(stale) > 0; v++ {
		switch in := fn.Def(v); {
		case in.Op == ir.OpPhi:
		case in.Op == ir.OpOffset || in.Op == ir.OpIndex:
			stale.pass(in.A, v)
		case w.modelAt(fn, v).Clause == ir.Lends: // a load that was not done again may stand for the new loan
			delete(stale, fn.List(in)[1])
		default:
			for _, pointer := range w.touched(v) {
				if loan, isStale := stale[pointer]; isStale {
					return v, loan
				}
			}
			delete(stale, v)
		}
	}
	if len(stale) == 0 || w.isOnFlag(w.terminator(b)) {
		return ir.None, ir.None
	}
	for i, e := range fn.Out(b) {
		next := maps.Clone(stale)
		for phi := fn.Blocks[e.To].Start; fn.Def(phi).Op == ir.OpPhi; phi++ {
			if loan, isStale := stale[fn.List(fn.Def(phi))[e.Slot]]; isStale {
				next[phi] = loan
			} else {
				delete(next, phi)
			}
		}
		key := fmt.Sprint(e.To, slices.Sorted(maps.Keys(next)))
		if w.seen[key] || len(w.seen) >= maxStaleVisits || i == 1 && w.terminator(b).Op == ir.OpInvoke {
			continue
		}
		w.seen[key] = true
		if use, loan = w.from(fn.Blocks[e.To].Start, next); use != ir.None {
			return use, loan
		}
	}
	return ir.None, ir.None
}

// touched returns the pointers that an instruction reads or writes through, or that it has a library step on from.
func (w *staleWalk) touched(v ir.Value) (pointers []ir.Value) {
	in := w.f.Def(v)
	if in.Accesses() {
		return []ir.Value{in.A}
	}
	callee, args := w.Prog.Symbols[w.f.Callee(in)].Func, w.f.List(in)
	for i := 0; in.Op == ir.OpCall && callee != nil && i < len(args); i++ {
		if w.modelAt(w.f, v).Derefs(w.f, args, i) || callee.HasBody() && (callee.Library && len(args) == 1 || callee.Param(i).Extent > 0) {
			pointers = append(pointers, args[i])
		}
	}
	return pointers
}

// isOnFlag reports whether a branch tests what some path has set to a constant.
func (w *staleWalk) isOnFlag(branch *ir.Instr) bool {
	tested := branch.A
	for in := w.f.Def(tested); in.Op == ir.OpArith && in.B <= 0; in = w.f.Def(tested) {
		tested = in.A
	}
	in := w.f.Def(tested)
	return in.Op == ir.OpPhi && slices.ContainsFunc(w.f.List(in), func(v ir.Value) bool { return v.IsConst() })
}
