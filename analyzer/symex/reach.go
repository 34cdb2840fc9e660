package symex

import "github.com/pegaa/pegaa/frontend/ir"

// A Reach is what can happen in a function, whatever it is called with. A nil one allows everything.
type Reach struct {
	edges map[[2]ir.BlockID]bool
	nulls map[[2]ir.Value]bool // an instruction and its operand
}

// Reach follows a function that has a body, to see what its own tests and its callees rule out.
func (r *Run) Reach(start ir.Sym) *Reach {
	reach := &Reach{map[[2]ir.BlockID]bool{}, map[[2]ir.Value]bool{}}
	r.reset(start)
	r.reach, r.muted, r.lastStep = reach, true, overrun
	r.enter(r.newState(), start, nil, ir.Site{}, r.budgets.Inner)
	if r.muted = false; len(r.result.Cut) > 0 {
		return nil
	}
	return reach
}

// Takes reports whether control may go from one block straight to another.
func (reach *Reach) Takes(from, to ir.BlockID) bool {
	return reach == nil || reach.edges[[2]ir.BlockID{from, to}]
}

// MayBeNull reports whether an instruction may run with a null operand. Those of a phi count as
// the operands of the terminators that lead to it.
func (reach *Reach) MayBeNull(at, operand ir.Value) bool {
	return reach == nil || reach.nulls[[2]ir.Value{at, operand}]
}

func (r *Run) isObserved() bool { return r.reach != nil && r.Frame.Caller == nil }

// observe notes the operands of the running instruction that may be null.
func (r *Run) observe(s *State, in *ir.Instr) {
	if in.Op != ir.OpPhi {
		r.Frame.Func.Operands(in, func(operand *ir.Value) { r.observeOperand(s, *operand) })
	}
}

func (r *Run) observeOperand(s *State, operand ir.Value) {
	if !r.IsNotZero(s, r.Operand(s, operand, 64)) {
		r.reach.nulls[[2]ir.Value{r.Frame.At, operand}] = true
	}
}
