package cxxlib

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

func (lib *library) terminate(s *symex.State, _ *model.Call) bool {
	lib.Terminate(s)
	return false
}

func (lib *library) pureVirtual(s *symex.State, _ *model.Call) bool {
	lib.Hooks.PureVirtual.Fire(s, s.LastType)
	s.End()
	return false
}

// capture runs std::current_exception.
func (lib *library) capture(s *symex.State, c *model.Call) bool {
	object := lib.Atom(symex.Lost, lib.Prog.PointerBits) // a caller may be handling one
	if s.Handling != nil {
		object = s.Handling.Object
		lib.Symbols[object.Sym].ThrownAs = s.Handling.Class * ir.Sym(ir.Bool(lib.IsObject(object)))
	}
	lib.Store(s, c.Args[0], object, lib.Prog.WordSize(), symex.WordCell, lib.PlaceOf(c, 0))
	return lib.Return(s, c, symex.Value{})
}

// relaunch runs std::rethrow_exception.
func (lib *library) relaunch(s *symex.State, c *model.Call) bool {
	object := lib.Load(s, c.Args[0], lib.Prog.PointerBits, lib.PlaceOf(c, 0))
	lib.Throw(s, symex.Exception{Object: object, Class: lib.Symbols[object.Sym].ThrownAs})
	return false
}

// once reads or sets the guard of a static local variable.
func (lib *library) once(s *symex.State, c *model.Call) bool {
	flag, place := c.Args[0], lib.PlaceOf(c, 0)
	if c.Model.Effect == ir.Once {
		return lib.Return(s, c, lib.Arith(s, ir.Eq, lib.Load(s, flag, 8, place), symex.Number(0), 8, 1))
	}
	lib.Store(s, flag, symex.Number(1), 1, symex.WordCell, place)
	return lib.Return(s, c, symex.Value{})
}
