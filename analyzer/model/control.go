package model

import (
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

func (lib *Library) exit(s *symex.State, _ *Call) bool {
	s.Dead = true
	return false
}

func (lib *Library) assume(s *symex.State, c *Call) bool {
	if c.Model.IsBound && !lib.Hooks.Bound.Fire(s, symex.Bound{Holds: c.Args[0], Index: c.Args[1], Length: c.Args[2]}) {
		return false
	}
	bits := lib.WidthOf(lib.OperandOf(c, 0))
	s.Dead = !lib.Assume(s, c.Args[0], bits, symex.Truths[0].Complement(bits))
	return !s.Dead && lib.ByTable(s, c)
}

func (lib *Library) throw(s *symex.State, c *Call) bool {
	switch effect := c.Model.Effect; {
	case effect == ir.Throw && lib.Prog.Managed && !lib.IsRecovered(s): // the program asks to be ended
		s.Dead = true
	case effect == ir.Throw:
		lib.Throw(s, symex.Exception{Object: c.Args[0], Class: lib.GlobalOf(c.Args[1])})
	case effect == ir.Raise:
		lib.raises(s, c.Model.Raises)
	case s.Handling != nil:
		lib.Throw(s, s.Handling.Exception)
	default:
		lib.Throw(s, symex.Exception{Object: lib.Atom(symex.Lost, lib.Prog.PointerBits)})
	}
	return false
}

func (lib *Library) catch(s *symex.State, c *Call) bool {
	if c.Model.Effect == ir.EndCatch {
		lib.EndCatch(s, c.Model.Deletes)
		return lib.ByTable(s, c)
	}
	lib.BeginCatch(s)
	return lib.Return(s, c, c.Args[0])
}
