package libc

import (
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

const maxArguments = 1 << 20

// findCommandLine takes a count that comes with an array of strings for one, which includes the program's name.
func (lib *library) findCommandLine(_ *symex.State, args []symex.Value) {
	f := lib.Prog.Symbols[lib.Start].Func
	if len(args) == 0 || f.Instrs[1].Bits != 32 || !lib.IsMain && (!lib.IsEntry || f.Param(1).Text != 2) {
		return
	}
	lib.argc = args[0]
	if lib.Symbols[lib.argc.Sym].Lo, lib.Symbols[lib.argc.Sym].Hi = 1, maxArguments; len(args) > 1 {
		lib.argv, lib.Symbols[args[1].Sym].NotNull = args[1], true
	}
}

// argument loads an element of argv, which is null just when its index is argc.
func (lib *library) argument(s *symex.State, pointer, element symex.Value) symex.Value {
	if pointer.Sym != lib.argv.Sym || pointer.IsConst() || lib.Symbols[element.Sym].Grade != symex.Free {
		return element
	}
	exists, null := lib.Decide(s, lib.Arith(s, ir.SLt, symex.Number(pointer.Off/lib.Prog.WordSize()), lib.argc, 32, 1))
	lib.Symbols[element.Sym].NotNull = true
	if exists != s {
		return symex.Value{}
	}
	if null != nil {
		lib.Set(null, lib.Frame.At, symex.Value{})
		lib.GoOn(null)
	}
	return element
}
