package encode

import (
	"context"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// solveFromRoots takes the tests last, so that they keep no other function from being a root.
func (e *encoder) solveFromRoots(ctx context.Context) error {
	hasTests := slices.ContainsFunc(e.prog.Symbols, func(s ir.Symbol) bool { return s.Func != nil && s.Func.IsTest })
	err := e.findRoots(ctx, func(f *ir.Func) bool { return !f.IsTest })
	if err == nil && hasTests {
		err = e.findRoots(ctx, func(*ir.Func) bool { return true })
	}
	if err != nil {
		return err
	}
	return e.linkAssumed(ctx)
}

// findRoots goes in rounds, so that a function counts as called from outside only once those that
// count have been seen not to call it.
func (e *encoder) findRoots(ctx context.Context, counts func(*ir.Func) bool) error {
	called, taken := e.mentions(counts)
	rounds := []func(ir.Sym, *ir.Func) bool{
		func(sym ir.Sym, f *ir.Func) bool { return !f.Library && !called[sym] && !taken[sym] },
		func(sym ir.Sym, f *ir.Func) bool { return !f.Library && !called[sym] },
		func(sym ir.Sym, f *ir.Func) bool { return taken[sym] && (!f.Library || !called[sym]) },
		// What is left is called only by dead library code, or in a cycle that nothing enters.
		func(_ ir.Sym, f *ir.Func) bool { return !f.Library },
	}
	for _, sym := range slices.Concat(e.prog.Inits, e.prog.Main) {
		if counts(e.prog.Symbols[sym].Func) {
			e.addRoot(sym)
		}
	}
	for _, isRoot := range rounds {
		var found []ir.Sym
		for sym, s := range e.prog.Symbols {
			if f := s.Func; f != nil && f.HasBody() && counts(f) && (f.IsPublic || e.funcs[sym] == nil && isRoot(ir.Sym(sym), f)) {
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
	return nil
}

// mentions finds the functions that others call by name, and those whose address is taken.
func (e *encoder) mentions(counts func(*ir.Func) bool) (called, taken []bool) {
	called, taken = make([]bool, len(e.prog.Symbols)), make([]bool, len(e.prog.Symbols))
	for sym, s := range e.prog.Symbols {
		if s.Var != nil {
			for _, link := range s.Var.Links {
				taken[link.To.Sym] = true
			}
		}
		f := s.Func
		if f == nil || !counts(f) {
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
	fn := e.reach(sym, callContext{})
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
