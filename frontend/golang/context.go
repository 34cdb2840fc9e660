package golang

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A context mostly comes from outside, by a way that is not seen. So each key also has a variable
// that gets all that is put under it. Only the alias facts take any notice of that.

// keyVariable returns the address of the variable for a key, or None if the key varies.
func (b *body) keyVariable(key ssa.Value) ir.Value {
	if box, ok := key.(*ssa.MakeInterface); ok {
		key = box.X
	}
	if load, ok := key.(*ssa.UnOp); ok {
		key = load.X
	}
	name := "key:" + b.typeKey(key.Type())
	switch key := key.(type) {
	case *ssa.Global:
		name += " " + key.String()
	case *ssa.Const:
		if key.Value != nil {
			name += " " + key.Value.ExactString()
		}
	default:
		return ir.None
	}
	sym, isNew := b.symbol(name)
	if s := &b.unit.Symbols[sym]; isNew {
		s.Display, s.Var = "the context", &ir.Var{Size: wordSize, Defined: true}
	}
	return b.address(sym)
}

func (b *body) putUnderKey(key ssa.Value, value ir.Value) {
	if variable := b.keyVariable(key); variable != ir.None {
		b.emit(ir.OpStore, pointer, ir.Instr{A: variable, B: value, Flags: ir.Safe})
	}
}

// orUnderKey returns the results of a call, which it mixes with the key's variable if it asks a context for a value.
func (b *body) orUnderKey(c *ssa.CallCommon, results []ir.Value) []ir.Value {
	if c.Method.Name() != "Value" || len(c.Args) != 1 || len(results) != 1 || !types.IsInterface(c.Signature().Results().At(0).Type()) {
		return results
	}
	if variable := b.keyVariable(c.Args[0]); variable != ir.None {
		results[0] = b.pick(b.int(1), results[0], b.emit(ir.OpLoad, pointer, ir.Instr{A: variable, Flags: ir.Safe}), pointer)
	}
	return results
}
