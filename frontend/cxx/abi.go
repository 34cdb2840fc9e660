package cxx

import (
	"slices"
	"strings"
	"sync"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An abi answers questions about the classes of one program.
type abi struct {
	prog *ir.Program
	word int64

	types    map[ir.Sym]*typeInfo
	external map[string]*typeInfo // those defined outside the program, by mangled name
	vtables  map[*typeInfo]ir.Sym // of complete objects
	owners   map[ir.Sym]*typeInfo // the class that each such vtable is for
	installs map[ir.Sym]ir.Sym    // the vtable that a constructor in the library stores
	names    func() nameIndex
	tree     func() *familyTree
	written  sync.Map // ir.Sym to its source name
	layouts  sync.Map // layoutKey to *layout
}

// Bind prepares a program that was compiled from C or C++ for analysis.
func Bind(prog *ir.Program) {
	a := &abi{
		prog: prog, word: prog.WordSize(), types: map[ir.Sym]*typeInfo{}, external: map[string]*typeInfo{},
		vtables: map[*typeInfo]ir.Sym{}, owners: map[ir.Sym]*typeInfo{}, installs: map[ir.Sym]ir.Sym{},
	}
	prog.Language, a.names, a.tree = a, sync.OnceValue(a.indexNames), sync.OnceValue(a.growTree)
	applyModels(prog)
	for _, supply := range supplies() {
		prog.AddSupply(supply)
	}
	a.readTypes()
	a.declareStandardVtables()
	a.findOwners()
	a.recogniseIdioms()
	a.inferBases()
	unwindThroughC(prog)
	freeCaughtExceptions(prog)
	addContracts(prog)
	ir.InlineLibrary(prog)
	prog.SplitMains()
}

// unwindThroughC lets exceptions pass through C functions. Without -fexceptions the compiler takes
// it that none do, but still writes the tables by which they can.
func unwindThroughC(prog *ir.Program) {
	if !slices.ContainsFunc(prog.Symbols, func(s ir.Symbol) bool { return s.Name == "__gxx_personality_v0" || s.Name == "__cxa_throw" }) {
		return
	}
	for _, s := range prog.Symbols {
		if s.Func != nil && s.Func.Lenient && s.Func.HasBody() && !s.Func.Library {
			s.Func.NoUnwind = false
		}
	}
}

// freeCaughtExceptions has the end of a handler free its exception, if nothing in the program can
// keep one alive.
func freeCaughtExceptions(prog *ir.Program) {
	frees := !slices.ContainsFunc(prog.Symbols, func(s ir.Symbol) bool { return strings.Contains(s.Name, "current_exception") })
	for _, s := range prog.Symbols {
		if s.Func != nil && s.Func.Model != nil && s.Func.Model.Effect == ir.EndCatch {
			s.Func.Model.Deletes = frees
		}
	}
}

// isVtable reports whether s is a vtable, or one that is used during construction.
func isVtable(s *ir.Symbol) bool {
	return s.Var != nil && (strings.HasPrefix(s.Name, "_ZTV") || strings.HasPrefix(s.Name, "_ZTC"))
}

// read returns the word at an offset in a global.
func (a *abi) read(s ir.Sym, off int64) ir.Const { return a.readSized(s, off, a.word) }

func (a *abi) readSized(s ir.Sym, off, size int64) ir.Const {
	if v := a.prog.Symbols[s].Var; v != nil && v.Defined {
		return v.Read(off, size, a.prog.Target)
	}
	return a.standardHeader(s, off)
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

// Methods reads the slots from the address point up to the header of the next one. A slot that no
// call can use is null.
func (a *abi) Methods(t ir.DynType) []ir.Sym {
	var methods []ir.Sym
	for selector := int64(0); ; selector += a.word {
		if method := a.Method(t, selector); method != 0 {
			methods = append(methods, method)
		} else if a.read(t.Sym, t.Off+selector).Sym != ir.SymNull {
			return methods
		}
	}
}

// Contents has no fields to give: C++ compares no objects by their dynamic types.
func (a *abi) Contents(ir.DynType) ([]ir.Field, bool) { return nil, false }

// IsAlike is No for any type: each class of a hierarchy is as easily mistaken as the next.
func (a *abi) IsAlike(ir.DynType, ir.Cast) ir.Answer { return ir.No }
