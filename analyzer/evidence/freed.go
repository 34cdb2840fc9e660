package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// FreedInLoops returns the uses in a function of an object that an earlier round of their loop has freed, with no branch in
// between but that of the loop. A run cannot see those, if it does not know the object or the rounds.
func (f *Finder) FreedInLoops(sym ir.Sym) (faults []symex.Fault) {
	fn := f.Prog.Symbols[sym].Func
	if fn.Library || fn.Optimised || f.Prog.Managed || !slices.ContainsFunc(fn.Blocks, func(b ir.Block) bool { return b.LoopEnd != 0 }) {
		return nil
	}
	for v := range ir.Value(len(fn.Instrs)) {
		free := ir.Site{Func: sym, Index: v}
		if in := fn.Def(v); in.Op != ir.OpCall || in.Imm == 0 || fn.Places[in.Pos].Scope.Library || !f.frees(free) {
			continue
		}
		if use := f.useInNextRound(free); use != ir.None {
			faults = append(faults, symex.Fault{
				Site: ir.Site{Func: sym, Index: use}, Pointer: fn.Def(use).A, Assumed: symex.NoPath, Evidence: Produced,
				Events: []symex.Event{{Kind: symex.Freed, Site: free}},
			})
		}
	}
	return faults
}

// frees reports whether a call frees its first argument, as a virtual delete does in each of its targets.
func (f *Finder) frees(site ir.Site) bool {
	fn, call := f.Prog.At(site)
	d := f.Facts.Dynamic(site)
	return f.modelOf(fn, call).Effect == ir.Free || d != nil && len(d.Targets) > 0 && !slices.ContainsFunc(d.Targets, func(target ir.Sym) bool {
		g := f.Prog.Symbols[target].Func
		return g.Role != ir.Destructor || !slices.ContainsFunc(g.Instrs, func(in ir.Instr) bool {
			return f.modelOf(g, &in).Effect == ir.Exit || f.modelOf(g, &in).Effect == ir.Free && g.List(&in)[0] == 1
		})
	})
}

// useInNextRound follows the straight way from a free to the end of its round, and on into the next.
func (f *Finder) useInNextRound(free ir.Site) ir.Value {
	shape := f.shapeOf(free.Func)
	fn, header := shape.f, ir.BlockID(0) // of the loop, once the way has gone round it
	for b, steps := shape.blockOf(free.Index), 0; steps < len(fn.Blocks); steps++ {
		for v := fn.Blocks[b].Start; header != 0 && v < fn.Blocks[b].End; v++ {
			if in := fn.Def(v); in.Accesses() && f.isFreedBy(objectOf(fn, in.A), free, fn.Blocks[header].Start) {
				return v
			}
		}
		out := fn.Out(b)
		switch op := shape.terminator(b).Op; {
		case op == ir.OpJump || op == ir.OpInvoke:
		case op == ir.OpBranch && header != 0 && (out[0].To >= fn.Blocks[header].LoopEnd) != (out[1].To >= fn.Blocks[header].LoopEnd) && f.staysInLoop(shape, header, b):
			out = out[ir.Bool(out[0].To >= fn.Blocks[header].LoopEnd):]
		default:
			return ir.None
		}
		if out[0].To <= b {
			if header != 0 {
				return ir.None
			}
			header = out[0].To
		}
		b = out[0].To
	}
	return ir.None
}

// staysInLoop reports whether the branch at the end of a block is a loop's own test, and is on no flag that a round may have set.
func (f *Finder) staysInLoop(s *shape, header, b ir.BlockID) bool {
	for at := s.f.Blocks[b].Idom; at >= header && b != header; at = s.f.Blocks[at].Idom {
		if s.terminator(at).Op == ir.OpBranch {
			return false
		}
	}
	cond, _ := unnegated(s.f, s.terminator(b).A)
	test := s.f.Def(cond)
	return test.Op == ir.OpArith && test.Operator().IsTest() && test.B != ir.Null && (test.B > 0 || test.Operator() != ir.Eq && test.Operator() != ir.Ne)
}

// objectOf returns the value that a pointer is made from, by offsets and casts.
func objectOf(f *ir.Func, v ir.Value) ir.Value {
	for v = f.Root(v); f.CastBehind(v) != ir.None; {
		v = f.Root(f.Def(f.CastBehind(v)).A)
	}
	return v
}

// isFreedBy reports whether a value from before a loop is what a call in it frees. The call may read it again from the same place.
func (f *Finder) isFreedBy(object ir.Value, free ir.Site, loopStart ir.Value) bool {
	fn, call := f.Prog.At(free)
	freed := objectOf(fn, fn.List(call)[0])
	if object <= 0 || object >= loopStart || object != freed && (fn.Def(object).Op != ir.OpLoad || !same(fn, object, freed, 0)) {
		return false
	}
	facts := f.Facts.Function(free.Func)
	for v := object + 1; v < freed; v++ {
		written := f.Facts.Accessed(facts, v)
		if in := fn.Def(v); in.Op == ir.OpCall && f.Facts.Function(fn.Callee(in)) != nil {
			written = f.Facts.Function(fn.Callee(in)).Writes
		} else if in.Op != ir.OpStore || fn.Def(in.B).Op == ir.OpNull { // there is nothing to free after that
			continue
		}
		if written != 0 && f.Facts.MayAlias(written, f.Facts.Accessed(facts, object)) {
			return false
		}
	}
	return true
}
