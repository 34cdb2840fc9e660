package evidence

import (
	"iter"
	"slices"
	"sort"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A shape says how control gets to the parts of one function.
type shape struct {
	ir.Guards
	f     *ir.Func
	reach func() *symex.Reach
	casts []ir.Value     // that are branched on
	preds [][]ir.BlockID // by the slot of their edges
}

func (f *Finder) shapeOf(sym ir.Sym) *shape {
	if s := f.shapes[sym]; s != nil {
		return s
	}
	s := newShape(f.Prog.Symbols[sym].Func)
	s.reach = func() *symex.Reach { return f.reachOf(sym) }
	if f.shapes == nil {
		f.shapes = map[ir.Sym]*shape{}
	}
	f.shapes[sym] = s
	return s
}

func newShape(fn *ir.Func) *shape {
	s := &shape{f: fn, preds: make([][]ir.BlockID, len(fn.Blocks))}
	s.Reset(fn)
	for b := range ir.BlockID(len(fn.Blocks)) {
		if tested, _, _ := fn.NullTest(s.terminator(b).A); fn.Def(tested).Op == ir.OpCast {
			s.casts = append(s.casts, tested)
		}
		for _, e := range fn.Out(b) {
			preds := &s.preds[e.To]
			*preds = append(*preds, make([]ir.BlockID, max(int(e.Slot)+1-len(*preds), 0))...)
			(*preds)[e.Slot] = b
		}
	}
	return s
}

func (s *shape) blockOf(v ir.Value) ir.BlockID {
	return ir.BlockID(sort.Search(len(s.f.Blocks), func(b int) bool { return v < s.f.Blocks[b].End }))
}

func (s *shape) terminator(b ir.BlockID) *ir.Instr { return &s.f.Instrs[s.f.Blocks[b].End-1] }

func (s *shape) edgeInto(phi ir.Value, slot int) use {
	to := s.blockOf(phi)
	return use{s.f.Blocks[s.preds[to][slot]].End - 1, to}
}

// conditions returns what is tested on the way to a use, innermost first, each with its outcome.
func (s *shape) conditions(u use) iter.Seq2[ir.Value, bool] {
	return func(yield func(ir.Value, bool) bool) {
		tell := func(from, to ir.BlockID) bool {
			branch := s.terminator(from)
			return branch.Op != ir.OpBranch || yield(branch.A, s.f.Out(from)[0].To == to)
		}
		b := s.blockOf(u.at)
		if u.to != 0 && !tell(b, u.to) {
			return
		}
		for ; b != 0; b = s.f.Blocks[b].Idom {
			if s.f.Blocks[b].LoopEnd == 0 && len(s.preds[b]) > 1 && !s.isSkipped(b) {
				continue
			}
			// Where several tests lead to one block, as with ||, each of them counts.
			for _, from := range s.preds[b] {
				if from < b && !tell(from, b) {
					return
				}
			}
		}
	}
}

// questions returns what is branched or switched on, on the way to an instruction, innermost first. Where several branches lead to
// one block, their conditions come together.
func (s *shape) questions(at ir.Value) iter.Seq[[]ir.Value] {
	return func(yield func([]ir.Value) bool) {
		var conds []ir.Value
		for b := s.blockOf(at); b != 0; b = s.f.Blocks[b].Idom {
			conds = conds[:0]
			if above := s.terminator(s.f.Blocks[b].Idom); above.Op == ir.OpSwitch {
				conds = append(conds, above.A)
			} else if s.f.Blocks[b].LoopEnd != 0 || len(s.preds[b]) == 1 || s.isSkipped(b) {
				for _, from := range s.preds[b] {
					if branch := s.terminator(from); from < b && branch.Op == ir.OpBranch && branch.A > 0 {
						conds = append(conds, branch.A)
					}
				}
			}
			if len(conds) > 0 && !yield(conds) {
				return
			}
		}
	}
}

// isSkipped reports whether only branches lead to a block.
func (s *shape) isSkipped(b ir.BlockID) bool {
	return !slices.ContainsFunc(s.preds[b], func(from ir.BlockID) bool { return s.terminator(from).Op != ir.OpBranch })
}

// reaches reports whether control gets from a block to a use, by the edges that may be taken.
func (s *shape) reaches(from ir.BlockID, u use, mayTake func(from ir.BlockID, edge int) bool) bool {
	goal, seen := s.blockOf(u.at), map[ir.BlockID]bool{from: true}
	for work := []ir.BlockID{from}; len(work) > 0; work = work[1:] {
		b := work[0]
		if b == goal && u.to == 0 {
			return true
		}
		for i, e := range s.f.Out(b) {
			isGoal := b == goal && e.To == u.to
			if (isGoal || !seen[e.To] && e.To <= goal) && mayTake(b, i) {
				if isGoal {
					return true
				}
				seen[e.To], work = true, append(work, e.To)
			}
		}
	}
	return false
}

// maxDepth bounds how far an expression is looked into.
const maxDepth = 8

// same reports whether two values are written alike, as two reads of one field are.
func same(f *ir.Func, a, b ir.Value, depth int) bool {
	if f.Same(a, b) {
		return true
	}
	x, y := f.Def(a), f.Def(b)
	alike := func(p, q ir.Value) bool { return same(f, p, q, depth+1) }
	if args := f.List(x); len(args) > 0 && slices.Max(args) < 0 { // it may well allocate
		return false
	}
	switch x.Op {
	case ir.OpLoad, ir.OpOffset, ir.OpIndex, ir.OpArith, ir.OpMethod, ir.OpCall:
		return depth < maxDepth && x.Op == y.Op && alike(x.A, y.A) && alike(x.B, y.B) && slices.EqualFunc(f.List(x), f.List(y), alike)
	}
	return false
}

// maxInspected bounds the values that are looked at in one condition.
const maxInspected = 40

// inspects reports whether v is computed from what an object holds, or from a call that gets it. If
// inside, the object itself counts too.
func inspects(f *ir.Func, v, object ir.Value, inside bool) bool {
	left := maxInspected
	var visit func(v ir.Value, inside bool, depth int) bool
	visit = func(v ir.Value, inside bool, depth int) (found bool) {
		if inside && same(f, v, object, 0) {
			return true
		}
		if in := f.Def(v); v > 0 && depth < maxDepth && left > 0 {
			left--
			inside = inside || in.Op == ir.OpLoad || in.Op == ir.OpCall || in.Op == ir.OpMethod || in.Op == ir.OpCast
			f.Operands(in, func(arg *ir.Value) { found = found || *arg < v && visit(*arg, inside, depth+1) })
			_, contents := boxAt(f, v)
			for _, store := range contents {
				found = found || visit(f.Def(store).B, inside, depth)
			}
			if call, result := callOf(f, v); result > 0 {
				found = found || visit(call, inside, depth)
			}
		}
		return found
	}
	return visit(v, inside, 0)
}
