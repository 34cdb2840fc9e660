package encode

import "github.com/pegaa/pegaa/frontend/ir"

// useSupply gives the flags of a supply their places, and has a writer write its own.
func (e *encoder) useSupply(c *call, use *ir.SupplyUse) {
	for _, flag := range use.Flags {
		e.constant(ir.Const{Sym: flag})
	}
	if use.Input == nil {
		e.write(c.caller, e.constant(ir.Const{Sym: use.Sets(use.Literal(e.prog, c.caller.body, c.in))}), 1)
	}
}

// Global returns the place where a global variable starts.
func (f *Facts) Global(sym ir.Sym) Set {
	if n, ok := f.constants[ir.Const{Sym: sym}]; ok {
		return f.setOf(n)
	}
	return 0
}
