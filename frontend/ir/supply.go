package ir

import (
	"bytes"
	"maps"
	"slices"
)

// A Supply is a source of input that a program can write itself, as setenv writes what getenv reads.
// What it reads after that is not input.
//
// Whether a part has been written is kept in a flag, a global variable of its own. So the order of
// calls, and who else may have made one, are followed as they are for any other memory.
type Supply struct {
	Flags []Sym // all of them
	named map[string]Sym
	// If a writer's name is not a literal, there are flags for a name that has none, and for one that is not known.
	other, unknown Sym
}

// A SupplyUse says how a modelled function touches a Supply.
type SupplyUse struct {
	*Supply
	Name Operand // of the part that it touches; NoText if it is any
	// Input is what a reader does until its part is written. It is nil for a writer.
	Input *Model
}

// SupplyFunctions are the library functions that share a Supply, each with its SupplyUse.Name.
type SupplyFunctions struct {
	Readers, Writers map[string]Operand
	Waits            bool // a reader may be waiting for another thread to write
}

// AddSupply changes the models of some functions, if the program declares one of the writers.
func (p *Program) AddSupply(fns SupplyFunctions) {
	supply, uses, hasWriter := &Supply{named: map[string]Sym{}}, map[Sym]*SupplyUse{}, false
	for sym, s := range p.Symbols {
		if s.Func == nil || len(s.Func.Blocks) > 0 {
			continue
		} else if name, ok := fns.Writers[s.Name]; ok {
			uses[Sym(sym)], hasWriter = &SupplyUse{Supply: supply, Name: name}, true
		} else if name, ok := fns.Readers[s.Name]; ok && s.Func.Model != nil {
			uses[Sym(sym)] = &SupplyUse{supply, name, s.Func.Model}
		}
	}
	if !hasWriter {
		return
	}
	p.addFlags(supply, uses)
	for sym, use := range uses {
		f := p.Symbols[sym].Func
		m := *ModelFor(f, len(f.Params))
		if m.Supply, f.Model = use, &m; use.Input != nil {
			if m.Source = Hidden; fns.Waits {
				m.Effect = Yields
			}
		}
	}
}

func (p *Program) addFlags(supply *Supply, uses map[Sym]*SupplyUse) {
	isWritten, isOpen := p.namesUsed(uses)
	newFlag := func(name string) Sym {
		p.Symbols = append(p.Symbols, Symbol{Name: "supplied:" + name, Var: &Var{Size: p.WordSize(), Defined: true}})
		supply.Flags = append(supply.Flags, Sym(len(p.Symbols)-1))
		return Sym(len(p.Symbols) - 1)
	}
	for _, name := range slices.Sorted(maps.Keys(isWritten)) {
		if isWritten[name] || isOpen {
			supply.named[name] = newFlag(name)
		}
	}
	if isOpen {
		supply.other, supply.unknown = newFlag("=other"), newFlag("=unknown")
	}
}

// namesUsed returns the literal names in the calls of some functions, and whether each is written.
// isOpen says that others may be written too.
func (p *Program) namesUsed(uses map[Sym]*SupplyUse) (isWritten map[string]bool, isOpen bool) {
	isWritten = map[string]bool{}
	isWriter := func(sym Sym) bool { return uses[sym] != nil && uses[sym].Input == nil }
	for _, s := range p.Symbols {
		isOpen = isOpen || s.Var != nil && slices.ContainsFunc(s.Var.Links, func(l Link) bool { return isWriter(l.To.Sym) })
		f := s.Func
		if f == nil || !slices.ContainsFunc(f.Consts, func(c Const) bool { return uses[c.Sym] != nil }) {
			continue
		}
		for i := range f.Instrs {
			in := &f.Instrs[i]
			f.Operands(in, func(v *Value) {
				if !v.IsConst() || uses[f.Const(*v).Sym] == nil {
					return
				}
				sym := f.Const(*v).Sym
				if name, ok := uses[sym].Literal(p, f, in); ok && v == &in.A {
					isWritten[partOf(name)] = isWritten[partOf(name)] || isWriter(sym)
				} else {
					isOpen = isOpen || isWriter(sym)
				}
			})
		}
	}
	return isWritten, isOpen
}

// partOf cuts off a value that comes with the name, as in "TZ=UTC".
func partOf(name []byte) string {
	if end := bytes.IndexAny(name, "=\x00"); end >= 0 {
		name = name[:end]
	}
	return string(name)
}

// Literal returns the name that a call passes, if that is a constant.
func (u *SupplyUse) Literal(p *Program, f *Func, call *Instr) ([]byte, bool) {
	if args := f.List(call); call.Op == OpCall && u.Name.Kind != NoText && u.Name.Arg < len(args) && args[u.Name.Arg].IsConst() {
		c := f.Const(args[u.Name.Arg])
		if v := p.Symbols[c.Sym].Var; v != nil && v.Constant && v.Defined && len(v.Links) == 0 && c.Off >= 0 {
			return v.Data[min(c.Off, int64(len(v.Data))):], true
		}
	}
	return nil, false
}

// Sets returns the flag that a write sets.
func (s *Supply) Sets(name []byte, isKnown bool) Sym {
	if flag, ok := s.named[partOf(name)]; ok && isKnown {
		return flag
	} else if isKnown {
		return s.other
	}
	return s.unknown
}

// Tests returns the flags that must be clear for a read to be input.
func (s *Supply) Tests(name []byte, isKnown bool) []Sym {
	if !isKnown {
		return s.Flags
	}
	return slices.DeleteFunc([]Sym{s.Sets(name, true), s.unknown}, func(flag Sym) bool { return flag == 0 })
}
