package cxx

import (
	"strings"
	"sync"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An abi answers questions about the classes of one program.
type abi struct {
	prog *ir.Program
	word int64

	types    map[ir.Sym]*typeInfo
	external map[string]*typeInfo          // those defined outside the program, by mangled name
	vtables  map[*typeInfo]ir.Sym          // of complete objects
	named    func() map[uint32][]*typeInfo // by ir.ClassName
	layouts  sync.Map                      // layoutKey to *layout
}

// Bind prepares a program that was compiled from C or C++ for analysis.
func Bind(prog *ir.Program) {
	a := &abi{
		prog: prog, word: prog.WordSize(),
		types: map[ir.Sym]*typeInfo{}, external: map[string]*typeInfo{}, vtables: map[*typeInfo]ir.Sym{},
	}
	prog.Language, a.named = a, sync.OnceValue(a.indexNames)
	applyModels(prog)
	a.readTypes()
	recogniseIdioms(prog)
	ir.InlineLibrary(prog)
}

// isVtable reports whether s is a vtable, or one that is used during construction.
func isVtable(s *ir.Symbol) bool {
	return s.Var != nil && (strings.HasPrefix(s.Name, "_ZTV") || strings.HasPrefix(s.Name, "_ZTC"))
}

// read returns the word at an offset in a global.
func (a *abi) read(s ir.Sym, off int64) ir.Const { return a.readSized(s, off, a.word) }

func (a *abi) readSized(s ir.Sym, off, size int64) ir.Const {
	if v := a.prog.Symbols[s].Var; v != nil {
		return v.Read(off, size, a.word)
	}
	return ir.Const{Sym: ir.SymUnknown}
}

// IsType reports whether an address lies in a vtable.
func (a *abi) IsType(t ir.DynType) bool { return isVtable(&a.prog.Symbols[t.Sym]) }

// Method reads the vtable slot that is selector bytes after the address point.
func (a *abi) Method(t ir.DynType, selector int64) ir.Sym {
	if slot := a.read(t.Sym, t.Off+selector); a.prog.Symbols[slot.Sym].Func != nil {
		return slot.Sym
	}
	return 0
}

// Methods reads the slots from the address point up to the header of the next one.
func (a *abi) Methods(t ir.DynType) []ir.Sym {
	var methods []ir.Sym
	for selector := int64(0); a.Method(t, selector) != 0; selector += a.word {
		methods = append(methods, a.Method(t, selector))
	}
	return methods
}
