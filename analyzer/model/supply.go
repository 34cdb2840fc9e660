package model

import (
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// useSupply records a write to a source of input, or makes a read of it input if none can have come before.
func (lib *Library) useSupply(s *symex.State, c *Call) {
	use := c.Model.Supply
	name, isKnown := use.Literal(lib.Prog, lib.Frame.Func, c.Instr)
	switch {
	case isKnown || use.Name.Arg >= len(c.Args):
	case use.Name.Kind == ir.Terminated:
		name, isKnown = lib.BytesAt(s, c.Args[use.Name.Arg], symex.MaxText, true)
	case use.Name.Kind == ir.Word:
		name, isKnown = lib.Spelling(s, lib.TextOperand(s, c, use.Name))
	}
	if use.Input == nil {
		flag := use.Sets(name, isKnown)
		lib.Store(s, lib.Address(flag, 0), symex.Number(1), 1, symex.WordCell, lib.Facts.Global(flag))
		return
	}
	for _, flag := range use.Tests(name, isKnown) {
		if lib.Load(s, lib.Address(flag, 0), 8, lib.Facts.Global(flag)).Untraced() != symex.Number(0) {
			return
		}
	}
	c.Model = use.Input
}
