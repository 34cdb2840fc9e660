package golang

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Link makes a program of some units, which it uses up. Of two definitions the first counts.
func Link(units []*Unit) *ir.Program {
	all := merge(append(units, lowerStandIns()))
	prog, byKey := ir.NewProgram(), models()
	lang := &language{prog: prog, bySignature: map[uint32][]ir.DynType{}}
	prog.Managed, prog.Language, prog.Unread = true, lang, all.Unread
	for _, hasInstance := range all.Generics {
		prog.Templates += int(ir.Bool(!hasInstance))
	}
	prog.Decoded = ir.Sym(len(all.Symbols))
	all.Symbols = append(all.Symbols, Symbol{Name: "decoded", Display: "a value from JSON", Var: &ir.Var{Constant: true}, Type: &Type{}})
	addThunks(all)
	for sym, s := range all.Symbols[ir.FirstSym:] {
		if s.Func != nil && len(s.Func.Blocks) == 0 {
			s.Func.Model = byKey[s.Model]
		}
		if s.Func != nil && s.Func.Library {
			noteSizing(&s)
		}
		prog.Symbols = append(prog.Symbols, ir.Symbol{Name: s.Name, Func: s.Func, Var: s.Var, Exported: s.Exported})
		if s.Signature != 0 && s.Func.HasBody() && !s.Func.Library {
			lang.bySignature[s.Signature] = append(lang.bySignature[s.Signature], ir.DynType{Sym: ir.FirstSym + ir.Sym(sym)})
		}
		if s.IsMain {
			prog.Main = append(prog.Main, ir.FirstSym+ir.Sym(sym))
		} else if s.IsInit {
			prog.Inits = append(prog.Inits, ir.FirstSym+ir.Sym(sym))
		}
		lang.names, lang.types = append(lang.names, s.Display), append(lang.types, s.Type)
	}
	lang.names, lang.types = slices.Insert(lang.names, 0, make([]string, ir.FirstSym)...), slices.Insert(lang.types, 0, make([]*Type, ir.FirstSym)...)
	prog.AddSupply(environment())
	for _, flag := range prog.Symbols[len(lang.names):] {
		lang.names, lang.types = append(lang.names, flag.Name), append(lang.types, nil)
	}
	ir.InlineLibrary(prog)
	return prog
}

// strength says how much a unit knows of a symbol.
func (s *Symbol) strength() int {
	switch {
	case s.Func != nil:
		return 1 + 2*int(ir.Bool(len(s.Func.Blocks) > 0)) + int(ir.Bool(s.Model != ""))
	case s.Type != nil:
		return 1 + int(ir.Bool(len(s.Type.Methods) > 0))
	}
	return 1 + int(ir.Bool(s.Var.Defined))
}

// merge makes one unit of several, which it uses up.
func merge(units []*Unit) *Unit {
	all := &Unit{Symbols: make([]Symbol, ir.FirstSym), Unread: map[string]int{}, Generics: map[string]bool{}}
	byName := map[string]ir.Sym{}
	for _, u := range units {
		numbers := []ir.Sym{ir.SymInt, ir.SymNull, ir.SymUnknown}
		for _, s := range u.Symbols[ir.FirstSym:] {
			if byName[s.Name] == 0 {
				byName[s.Name], all.Symbols = ir.Sym(len(all.Symbols)), append(all.Symbols, Symbol{})
			}
			numbers = append(numbers, byName[s.Name])
		}
		for i, s := range u.Symbols[ir.FirstSym:] {
			if held := &all.Symbols[numbers[int(ir.FirstSym)+i]]; held.Name == "" || s.strength() > held.strength() {
				s.mentions(func(sym *ir.Sym) { *sym = numbers[*sym] })
				*held = s
			}
		}
		for name, n := range u.Unread {
			all.Unread[name] += n
		}
		for name, hasInstance := range u.Generics {
			all.Generics[name] = all.Generics[name] || hasInstance
		}
	}
	return all
}

// mentions calls visit with the address of each symbol number in a symbol.
func (s *Symbol) mentions(visit func(*ir.Sym)) {
	if f := s.Func; f != nil {
		for i := range f.Consts {
			visit(&f.Consts[i].Sym)
		}
		for i := range f.Casts {
			visit(&f.Casts[i].From)
			visit(&f.Casts[i].To)
		}
		visit(&f.Prelude)
	}
	if s.Var != nil {
		visit(&s.Var.Prelude)
	}
	for i := 0; s.Var != nil && i < len(s.Var.Links); i++ {
		visit(&s.Var.Links[i].To.Sym)
	}
	for i := 0; s.Type != nil && i < len(s.Type.Methods); i++ {
		visit(&s.Type.Methods[i].Func)
	}
}

// addThunks replaces each method that is called through an interface by a function that takes the
// box. The others keep their own function, which only unknown code can call.
func addThunks(u *Unit) {
	called := map[int32]bool{}
	for _, s := range u.Symbols {
		for i := 0; s.Func != nil && i < len(s.Func.Instrs); i++ {
			if in := &s.Func.Instrs[i]; in.Op == ir.OpMethod {
				called[in.Imm] = true
			}
		}
	}
	b := &body{lowerer: &lowerer{}}
	for _, s := range u.Symbols {
		for i := 0; s.Type != nil && i < len(s.Type.Methods); i++ {
			if m := &s.Type.Methods[i]; m.Func != 0 && called[m.Selector] {
				u.Symbols = append(u.Symbols, b.thunk(s.Type, m.Func, &u.Symbols[m.Func]))
				m.Func = ir.Sym(len(u.Symbols) - 1)
			}
		}
	}
}

func (b *body) thunk(t *Type, sym ir.Sym, method *Symbol) Symbol {
	f := &ir.Func{Library: true, Params: make([]ir.Param, 1)}
	b.b.Reset(ir.Place{Scope: &ir.Scope{Library: true}})
	b.b.Start(b.b.NewBlock())
	box := b.emit(ir.OpParam, pointer, ir.Instr{})
	var receiver, args []ir.Value
	for _, s := range method.Params[max(len(t.Loads), int(ir.Bool(t.IsLarge))):] {
		args, f.Params = append(args, b.emit(ir.OpParam, s, ir.Instr{})), append(f.Params, ir.Param{})
	}
	if t.IsLarge {
		receiver = append(receiver, b.offset(box, wordSize))
	}
	for i, load := range t.Loads {
		if i > 0 && isShared(load.Class) && isShared(t.Loads[i-1].Class) && load.Class.Name == t.Loads[i-1].Class.Name { // a stored unit has a copy for each
			load.Class, t.Loads[i].Class = t.Loads[i-1].Class, t.Loads[i-1].Class
		}
		receiver = append(receiver, b.emit(ir.OpLoad, load.Scalar, ir.Instr{A: b.addressOf(box, leaf{off: load.Off, field: load.Field, class: load.Class}), Flags: ir.Final | ir.Safe}))
	}
	b.end(ir.OpReturn, ir.None, nil, b.emitCall(ir.Instr{A: b.address(sym)}, method.Results, append(receiver, args...)...)...)
	_ = b.b.Finish(f) // it is one block, in which nothing is used too early
	return Symbol{Name: "thunk:" + method.Name, Display: method.Display, Func: f}
}
