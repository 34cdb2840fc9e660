package libc

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
)

// free also stands for operator delete, and for the functions that a configuration says free.
func (lib *library) free(s *symex.State, c *model.Call) bool {
	pointer := c.Args[0]
	if lib.Concretize(s, pointer, 64, 1).IsConst() {
		return lib.Return(s, c, symex.Value{})
	}
	access := symex.Access{Kind: symex.Frees, Pointer: pointer, Operand: lib.OperandOf(c, 0), By: c.Callee}
	if c.Model.Deletes && len(c.Args) > 1 {
		access.Size = c.Args[1]
	}
	if !lib.Check(s, access) {
		return false
	}
	if lib.GlobalOf(pointer) == 0 {
		lib.EndLife(s, pointer, symex.Freed)
	}
	return lib.Return(s, c, symex.Value{})
}

func (lib *library) reallocate(s *symex.State, c *model.Call) bool {
	old, size := c.Args[0], c.Args[1]
	if !lib.Check(s, symex.Access{Kind: symex.Frees, Pointer: old, Operand: lib.OperandOf(c, 0), By: c.Callee}) {
		return false
	}
	if size.Untraced() == symex.Number(0) { // it may only free
		lib.Escape(s, old)
		return lib.Return(s, c, lib.Atom(symex.Lost, lib.Prog.PointerBits))
	}
	object := lib.NewBlock(s, c, size)
	lib.Write(s, object, symex.Vast, 0, lib.Read(s, old, symex.Vast)...)
	// Programs count on a block staying where it is unless it grows.
	if has := lib.Symbols[object.Sym].Size; has > 0 && has <= lib.Symbols[old.Sym].Size {
		lib.Escape(s, old)
	} else if !old.IsConst() && lib.GlobalOf(old) == 0 {
		lib.EndLife(s, old, symex.Freed)
	}
	return lib.Return(s, c, object)
}
