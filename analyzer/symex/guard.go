package symex

import "github.com/pegaa/pegaa/frontend/ir"

// A guard says whether a path has come through a branch that only calls unknown code, as in "if (bad) die();",
// which may be written for a function that does not return.
type guard uint8

const (
	noGuard        guard = iota
	returningGuard       // the program has a result ready for when it does return
	stoppingGuard        // also stands for an opaque branch that the path no longer shows
)

// CalledUnknown records that the running call goes on in code that is not known, and that may
// therefore never return.
func (r *Run) CalledUnknown(s *State, args []Value) {
	s.unknownCallAt = r.Tick()
	if r.Frame.Slot[r.Frame.At] != 0 {
		return
	}
	for _, arg := range args { // as in require(n < 4)
		if sym := &r.Symbols[arg.Sym]; sym.Lo == 0 && sym.Hi == 1 {
			s.weakened |= sym.Inputs
		}
	}
	for fr := r.Frame; fr != nil && fr.lastWords[fr.At]; fr = fr.Caller {
		if fr.At != fr.endsWith {
			s.guard = max(s.guard, stoppingGuard-guard(ir.Bool(fr.precedesResult[fr.At])))
		}
	}
}

// findLastWords finds the calls whose result is not used, and that are the last thing done on one side of a
// branch, or in a function that has no branch.
func (p *plan) findLastWords() {
	f := p.Func
	p.lastWords, p.precedesResult = make([]bool, len(f.Instrs)), make([]bool, len(f.Instrs))
	p.fallenInto = make([]bool, len(f.Blocks))
	for id, block := range f.Blocks {
		op := f.Instrs[block.End-1].Op
		for _, e := range f.Out(ir.BlockID(id)) {
			p.fallenInto[e.To] = p.fallenInto[e.To] || block.LoopEnd != 0 || op != ir.OpBranch && op != ir.OpSwitch
		}
	}
	for id := 1; id < len(f.Blocks); id++ {
		if !p.fallenInto[id] {
			p.markLastWord(ir.BlockID(id))
		}
	}
	p.endsWith = p.markLastWord(0)
}

// markLastWord follows a straight run of blocks, and marks and returns its last call if no store
// or branch comes after that. On one side of a branch, the run goes on past a test around one call.
func (p *plan) markLastWord(b ir.BlockID) (last ir.Value) {
	for f, isSide := p.Func, b != 0; ; b = f.Out(b)[0].To {
		for isSide && p.pastOneCall(b) != b {
			b, last = p.pastOneCall(b), ir.None
		}
		for v := f.Blocks[b].Start; v < f.Blocks[b].End; v++ {
			switch in := &f.Instrs[v]; {
			case in.Op == ir.OpBranch || in.Op == ir.OpSwitch:
				return ir.None
			case in.Op == ir.OpStore || in.Op == ir.OpCall && p.Slot[v] != 0:
				last = ir.None
			case in.Op == ir.OpCall || in.Flags&ir.Effects != 0:
				last = v
			}
		}
		if len(f.Out(b)) == 0 || p.meets[f.Out(b)[0].To] {
			p.lastWords[last] = last != ir.None
			for _, e := range f.Out(b) {
				exit := f.Blocks[e.To]
				p.precedesResult[last] = exit.End-exit.Start == 2 && f.Instrs[exit.Start].Op == ir.OpPhi && f.Instrs[exit.End-1].Op == ir.OpReturn
			}
			return last
		}
	}
}

// pastOneCall returns the block in which the two sides of b's branch meet, if one side is empty and
// the other a single block that ends in a call, as in a delete-expression. Otherwise it returns b.
func (p *plan) pastOneCall(b ir.BlockID) ir.BlockID {
	f := p.Func
	if f.Instrs[f.Blocks[b].End-1].Op != ir.OpBranch {
		return b
	}
	for i, e := range f.Out(b) {
		side, after := f.Blocks[e.To], f.Out(b)[1-i].To
		endsInCall := side.End-side.Start > 1 && f.Instrs[side.End-2].Op == ir.OpCall
		if endsInCall && after > b && len(f.Out(e.To)) == 1 && f.Out(e.To)[0].To == after {
			return after
		}
	}
	return b
}

// IsUsersOwn reports whether the user has written the running instruction.
func (r *Run) IsUsersOwn() bool {
	return !r.InLibrary() && !r.Frame.Func.Places[r.Instr().Pos].IsCopy
}
