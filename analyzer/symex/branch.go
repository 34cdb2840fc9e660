package symex

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A side is what is known of the code for one choice.
type side struct {
	code        ir.Site  // that is written for it alone, if any
	isLibrarys  bool     // a library has branched
	isAssertion bool     // the other sides all lead to the end of the program, or to an exception
	condition   Value    // what was branched on
	testsCall   ir.Value // the starting function's call whose result that is, if any
}

// isDecided reports whether a path has taken only some sides of an opaque branch.
func (c *choice) isDecided() bool { return c.grade.IsOpaque() && c.sides < c.branch.sides }

// noteSide records which code a state goes to from a branch that it has just been split by. Block 0 is none.
func (r *Run) noteSide(s *State, before *choice, condition ir.Value, from, to ir.BlockID) {
	fr := r.Frame
	if s == nil || s.path == before || !s.path.grade.IsOpaque() {
		return
	}
	side := &s.path.side
	side.condition = r.Operand(s, condition, 64)
	side.isAssertion = to != 0 && !slices.ContainsFunc(fr.Func.Out(from), func(e ir.Edge) bool { return e.To != to && !fr.doomed[e.To] })
	if to != 0 && !fr.fallenInto[to] && !side.isLibrarys {
		side.code = ir.Site{Func: fr.Sym, Index: fr.Func.Blocks[to].Start}
	}
	for fr.Func.Def(condition).Op == ir.OpArith && fr.Func.Def(condition).B <= 0 {
		condition = fr.Func.Def(condition).A
	}
	if fr.Caller == nil && fr.Func.Def(condition).Op == ir.OpCall {
		side.testsCall = condition
	}
}

// branchOn runs an OpBranch.
func (r *Run) branchOn(s *State, b ir.BlockID, in *ir.Instr) {
	before, out := s.path, r.Frame.Func.Out(b)
	cond := r.Operand(s, in.A, 1)
	if l := r.Frame.loop; l != nil && cond.IsConst() {
		other := out[cond.Off&1].To
		l.isBounded = l.isBounded || !r.Frame.doomed[other] && (other < l.header || other >= r.Frame.Func.Blocks[l.header].LoopEnd)
	}
	yes, no := r.Decide(s, cond)
	sides := [...]*State{yes, no}
	for i, t := range sides {
		r.noteSide(t, before, in.A, b, out[i].To)
	}
	if yes != nil && no != nil && r.Frame.Caller == nil && r.partition == nil {
		r.noteNullTest(in, sides)
	}
	for i, t := range sides {
		if t != nil && !t.Dead {
			r.follow(t, b, out[i])
		}
	}
}

// noteNullTest tells the checkers of a test that the user has written, with code for the case of a null.
func (r *Run) noteNullTest(branch *ir.Instr, sides [2]*State) {
	fr := r.Frame
	tested, whenNull, ok := fr.Func.NullTest(branch.A)
	side := ir.Bool(!whenNull)
	if !ok || tested <= 0 || !fr.hasOwnCode(fr.Func.Out(fr.block)[side].To) || !r.IsUsersOwn() {
		return
	}
	s := sides[side]
	pointer := r.testedBy(s, branch.A)
	if sym := &r.Symbols[pointer.Sym]; sym.Kind != CastSymbol && sym.Grade.IsOpaque() && r.Concretize(s, pointer, sym.Bits, 0) == Number(0) {
		r.Hooks.NullTest.Fire(s, pointer)
	}
}

// testedBy returns the pointer that a test for null is of, or a constant. That may have given up its register, but the comparison still names it.
func (r *Run) testedBy(s *State, test ir.Value) Value {
	sym := &r.Symbols[r.Operand(s, test, 1).Sym]
	for sym.Kind == DerivedSymbol && r.Symbols[sym.A.Sym].Kind == DerivedSymbol && sym.B.IsConst() {
		sym = &r.Symbols[sym.A.Sym]
	}
	if sym.Kind != DerivedSymbol || sym.A.Off != 0 {
		return Value{}
	}
	return sym.A
}

// hasOwnCode reports whether one edge alone leads to a block that does something. The tests that a
// compiler adds, as to a cast, have no such side.
func (p *plan) hasOwnCode(b ir.BlockID) bool {
	f, block := p.Func, p.Func.Blocks[b]
	if p.meets[b] || slices.ContainsFunc(f.Instrs[block.Start:block.End], func(in ir.Instr) bool { return in.Op != ir.OpNull && in.Op != ir.OpJump }) {
		return !p.meets[b]
	}
	out := f.Out(b)[0] // it may set a code for failure
	for v := f.Blocks[out.To].Start; f.Instrs[v].Op == ir.OpPhi; v++ {
		if code, _ := f.Int(f.List(&f.Instrs[v])[out.Slot]); code < 0 && f.Instrs[v].Bits > 1 {
			return true
		}
	}
	return false
}
