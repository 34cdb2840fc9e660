package encode

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// typesInTable returns the types that a value may be if it is read from a constant table, which
// callers hand down. The graph cannot say, since it takes the entries of a table as one.
func (e *encoder) typesInTable(fn ir.Sym, v ir.Value) (types []ir.DynType) {
	load := e.prog.Symbols[fn].Func.Def(v)
	if load.Op != ir.OpLoad {
		return nil
	}
	for _, entry := range e.addressesOf(fn, load.A) {
		if table := e.prog.Symbols[entry.Sym].Var; table != nil && table.Constant {
			if t, ok := e.typeAt(table.Read(entry.Off, e.word, e.prog.Target)); ok {
				types = append(types, t)
			}
		}
	}
	return types
}

// addressesOf returns the constants that calls by name bring to a value.
func (e *encoder) addressesOf(fn ir.Sym, v ir.Value) []ir.Const {
	f := e.prog.Symbols[fn].Func
	base, off := f.Base(v)
	var found []ir.Const
	if base.IsConst() {
		found = append(found, f.Const(base))
	} else if f.Def(base).Op == ir.OpParam {
		found = slices.Clone(e.passedAddresses(ir.Site{Func: fn, Index: base}))
	}
	for i := range found {
		found[i].Off += off
	}
	return found
}

func (e *encoder) passedAddresses(param ir.Site) []ir.Const {
	found, ok := e.passed[param]
	if ok {
		return found
	}
	e.passed[param] = nil // in case it calls itself
	for _, site := range e.specialCalls()[param.Func] {
		if f, call := e.prog.At(site); int32(param.Index) <= call.Imm {
			for _, c := range e.addressesOf(site.Func, f.List(call)[param.Index-1]) {
				if !slices.Contains(found, c) {
					found = append(found, c)
				}
			}
		}
	}
	e.passed[param] = found
	return found
}

// findSpecialCalls lists the calls of each constructor and destructor that may be passed a table.
func (e *encoder) findSpecialCalls() map[ir.Sym][]ir.Site {
	calls := map[ir.Sym][]ir.Site{}
	for sym, s := range e.prog.Symbols {
		for v := 0; s.Func != nil && v < len(s.Func.Instrs); v++ {
			in := &s.Func.Instrs[v]
			if in.Op != ir.OpCall || in.Imm < 2 {
				continue
			}
			if callee := e.prog.Symbols[s.Func.Callee(in)].Func; callee != nil && callee.Role != ir.Ordinary {
				calls[s.Func.Callee(in)] = append(calls[s.Func.Callee(in)], ir.Site{Func: ir.Sym(sym), Index: ir.Value(v)})
			}
		}
	}
	return calls
}
