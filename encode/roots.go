package encode

import (
	"context"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// solveFromRoots finds the roots in rounds, so that a function counts as called from outside only
// once the program has been seen not to call it.
func (e *encoder) solveFromRoots(ctx context.Context) error {
	called, taken := e.mentions()
	rounds := []func(ir.Sym, *ir.Func) bool{
		func(sym ir.Sym, f *ir.Func) bool { return f.IsPublic || !f.Library && !called[sym] && !taken[sym] },
		func(sym ir.Sym, f *ir.Func) bool { return !f.Library && !called[sym] },
		func(sym ir.Sym, f *ir.Func) bool { return taken[sym] && (!f.Library || !called[sym]) },
	}
	for _, sym := range slices.Concat(e.prog.Inits, e.prog.Main) {
		e.addRoot(sym)
	}
	for _, isRoot := range rounds {
		var found []ir.Sym
		for sym, s := range e.prog.Symbols {
			if e.funcs[sym] == nil && s.Func != nil && s.Func.HasBody() && !s.Func.IsTest && isRoot(ir.Sym(sym), s.Func) {
				found = append(found, ir.Sym(sym))
			}
		}
		for _, sym := range found {
			e.addRoot(sym)
		}
		if err := e.settle(ctx); err != nil {
			return err
		}
	}
	// What is left is a test, or is called only by dead library code or in a cycle that nothing enters.
	for sym, s := range e.prog.Symbols {
		if e.funcs[sym] == nil && s.Func != nil && s.Func.HasBody() && !s.Func.Library {
			e.addRoot(ir.Sym(sym))
		}
	}
	if err := e.settle(ctx); err != nil {
		return err
	}
	return e.linkAssumed(ctx)
}

// mentions finds the functions that others call by name, and those whose address is taken.
func (e *encoder) mentions() (called, taken []bool) {
	called, taken = make([]bool, len(e.prog.Symbols)), make([]bool, len(e.prog.Symbols))
	for sym, s := range e.prog.Symbols {
		if s.Var != nil {
			for _, link := range s.Var.Links {
				taken[link.To.Sym] = true
			}
		}
		f := s.Func
		if f == nil || f.IsTest {
			continue
		}
		for i := range f.Instrs {
			in := &f.Instrs[i]
			f.Operands(in, func(v *ir.Value) {
				if !v.IsConst() {
					return
				}
				if to := f.Const(*v).Sym; in.Op != ir.OpCall || v != &in.A {
					taken[to] = true
				} else if to != ir.Sym(sym) {
					called[to] = true
				}
			})
		}
	}
	return called, taken
}

// addRoot encodes a function as called from outside the program.
func (e *encoder) addRoot(sym ir.Sym) {
	fn := e.reach(sym)
	if fn.Root {
		return
	}
	fn.Root, e.roots = true, append(e.roots, sym)
	for i, param := range fn.params {
		if fn.body.Params[i].IsClosure {
			e.assign(e.dynType(Sighting{Type: ir.DynType{Sym: sym}}).objects, param)
		} else if fn.body.Instrs[i+1].Flags&ir.Pointer != 0 {
			outside := e.holding(e.newOutside())
			if e.assign(outside, param); i == 0 {
				e.assign(outside, fn.complete)
			}
		}
	}
}
