package encode

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// maxWrapperSize bounds, in instructions, the functions that are looked at as wrappers.
const maxWrapperSize = 100

// wrapsAllocator reports whether a function returns only null or fresh memory of a size that
// its caller chooses, and keeps no copy of the pointer.
func (e *encoder) wrapsAllocator(fn *Function) bool {
	if fn.wraps == ir.Unsure {
		if fn.wraps = ir.No; len(fn.body.Instrs) <= maxWrapperSize && e.returnsFresh(fn.body) {
			fn.wraps = ir.Yes
		}
	}
	return fn.wraps == ir.Yes
}

func (e *encoder) returnsFresh(f *ir.Func) bool {
	var fresh []ir.Value // the results, and all that they are chosen from
	for i := range f.Instrs {
		if in := &f.Instrs[i]; in.Op == ir.OpReturn {
			fresh = append(fresh, f.List(in)...)
		}
	}
	allocates := false
	for i := 0; i < len(fresh); i++ {
		switch in := f.Def(fresh[i]); in.Op {
		case ir.OpNull:
		case ir.OpPhi:
			for _, v := range f.List(in) {
				if !slices.Contains(fresh, v) {
					fresh = append(fresh, v)
				}
			}
		case ir.OpCall:
			if allocates = e.allocatesAnySize(f, in); !allocates {
				return false
			}
		default:
			return false
		}
	}
	isFresh := func(v ir.Value) bool { return slices.Contains(fresh, f.Root(v)) }
	for i := range f.Instrs {
		switch in := &f.Instrs[i]; {
		case in.Op == ir.OpStore && (isFresh(in.B) || in.Flags&ir.SetsType != 0):
			return false
		case in.Op == ir.OpCall && slices.ContainsFunc(f.List(in), isFresh):
			if callee := e.prog.Symbols[f.Callee(in)].Func; callee == nil || callee.Model == nil {
				return false
			}
		}
	}
	return allocates
}

func (e *encoder) allocatesAnySize(f *ir.Func, in *ir.Instr) bool {
	callee := f.Callee(in)
	m := ir.ModelFor(e.prog.Symbols[callee].Func, len(f.List(in)))
	if m == nil {
		return e.wrapsAllocator(e.reach(callee))
	}
	return m.Allocates() && allocationSize(f, in, m) == 0
}
