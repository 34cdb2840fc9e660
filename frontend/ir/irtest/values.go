package irtest

import (
	"fmt"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

func (c *checker) instructions() error {
	for v := range ir.Value(len(c.Instrs)) {
		for _, check := range []func(ir.Value, *ir.Instr) string{c.form, c.operands} {
			if fault := check(v, &c.Instrs[v]); fault != "" {
				return fmt.Errorf("v%d %s", v, fault)
			}
		}
	}
	return nil
}

// form says what is wrong with an instruction in itself, or returns "".
func (c *checker) form(v ir.Value, in *ir.Instr) string {
	needsA := []ir.Op{ir.OpAlloc, ir.OpOffset, ir.OpIndex, ir.OpArith, ir.OpLoad, ir.OpStore, ir.OpUse, ir.OpMethod, ir.OpCast, ir.OpBranch, ir.OpSelect, ir.OpCall, ir.OpSwitch}
	needsB := in.Op == ir.OpIndex || in.Op == ir.OpStore || in.Op == ir.OpArith && in.Operator() < ir.ZExt
	switch {
	case in.Op == ir.OpCopy:
		return "is a copy"
	case in.Bits > 64:
		return "is wider than 64 bits"
	case in.A == ir.None && slices.Contains(needsA, in.Op), in.B == ir.None && needsB, in.Op == ir.OpSelect && in.Imm != 2:
		return "lacks an operand"
	case in.Op == ir.OpPhi && int(in.Imm) != len(c.preds[c.blockOf[v]]):
		return "does not have one operand for each edge"
	case in.Op == ir.OpArith && (in.Operator() > ir.Ceil || in.Imm < 1 || in.Imm > 64 || in.Bits == 0 || in.Operator().IsTest() && in.Bits != 1):
		return "has the wrong operator or width"
	case in.Op == ir.OpResult && !slices.Contains([]ir.Op{ir.OpCall, ir.OpLanding, ir.OpResult}, c.Instrs[v-1].Op):
		return "is the result of nothing"
	}
	return ""
}

// operands says what is wrong with those of an instruction, or returns "".
func (c *checker) operands(v ir.Value, in *ir.Instr) (fault string) {
	slot := 0
	c.Operands(in, func(operand *ir.Value) {
		arg, def, user := *operand, c.Def(*operand), c.blockOf[v]
		if in.Op == ir.OpPhi {
			user, slot = c.preds[user][slot], slot+1
		}
		switch n, isInt := c.Int(arg); {
		case arg == ir.Null && in.Op != ir.OpArith && in.Op != ir.OpSwitch && in.Op != ir.OpLanding:
			fault = "uses a null that has no place"
		case isInt && in.Op == ir.OpArith && n != ir.Wrap(n, uint8(in.Imm)), isInt && in.Op == ir.OpStore && operand == &in.B && n != ir.Wrap(n, in.Bits):
			fault = fmt.Sprintf("uses %d, which is not sign-extended", n)
		case arg.IsConst():
		case def.Bits == 0 || def.Op == ir.OpStore:
			fault = fmt.Sprintf("uses v%d, which has no value", arg)
		case arg >= v && in.Op != ir.OpPhi || !c.dominates(c.blockOf[arg], user):
			fault = fmt.Sprintf("uses v%d, whose definition does not dominate it", arg)
		}
	})
	return fault
}
