package ir

import (
	"fmt"
	"strings"
)

var opNames = [...]string{
	OpNone: "none", OpParam: "param", OpResult: "result", OpCopy: "copy", OpNull: "null",
	OpAlloc: "alloc", OpUnset: "unset", OpOffset: "offset", OpIndex: "index", OpArith: "arith", OpLoad: "load",
	OpStore: "store", OpUse: "use", OpName: "name", OpMethod: "method", OpCast: "cast", OpJump: "jump",
	OpInvoke: "invoke", OpBranch: "branch", OpResume: "resume", OpStop: "stop", OpPhi: "phi",
	OpSelect: "select", OpCall: "call", OpLanding: "landing", OpUnknown: "unknown",
	OpSwitch: "switch", OpReturn: "return",
}

var operatorNames = [...]string{
	"add", "sub", "mul", "sdiv", "udiv", "srem", "urem", "and", "or", "xor", "shl", "lshr", "ashr", "outside",
	"fadd", "fsub", "fmul", "fdiv", "eq", "ne", "slt", "sle", "ult", "ule", "uaddo", "umulo",
	"feq", "flt", "fle", "fne", "zext", "sext", "trunc", "itof", "ftoi", "ftof", "ceil",
}

// Format writes a function's body as text, for tests and debugging.
func (p *Program) Format(f *Func) string {
	var w strings.Builder
	for id, block := range f.Blocks {
		fmt.Fprintf(&w, "b%d:\n", id)
		for v := block.Start; v < block.End; v++ {
			w.WriteString("  " + p.formatInstr(f, v))
			if v == block.End-1 {
				for _, e := range f.Out(BlockID(id)) {
					fmt.Fprintf(&w, " b%d", e.To)
				}
			}
			w.WriteByte('\n')
		}
	}
	return w.String()
}

func (p *Program) formatInstr(f *Func, v Value) string {
	in := &f.Instrs[v]
	text := opNames[in.Op]
	if in.Op == OpArith {
		text = operatorNames[in.Kind]
	}
	if in.Bits != 0 && in.Op != OpStore {
		text = fmt.Sprintf("v%d = %s", v, text)
	}
	f.Operands(in, func(arg *Value) { text += " " + p.formatValue(f, *arg) })
	if in.Op == OpIndex {
		text += fmt.Sprintf(" x%d", in.Imm)
	}
	return text
}

func (p *Program) formatValue(f *Func, v Value) string {
	if !v.IsConst() {
		return fmt.Sprintf("v%d", v)
	}
	switch c := f.Const(v); {
	case c.Sym == SymInt:
		return fmt.Sprint(c.Off)
	case c.Sym == SymNull:
		return "null"
	case c.Sym == SymUnknown:
		return "?"
	case c.Off == 0:
		return "@" + p.Symbols[c.Sym].Name
	default:
		return fmt.Sprintf("@%s%+d", p.Symbols[c.Sym].Name, c.Off)
	}
}
