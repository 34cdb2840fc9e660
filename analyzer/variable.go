package analyzer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/diagnostic"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A NoVariableError says that an expression starts with a name that is not known where it is meant.
type NoVariableError struct{ Expression }

func (e NoVariableError) Error() string {
	return "there is no variable " + diagnostic.Quote(e.variable) + " here"
}

// A scope finds what expressions stand for at one line.
type scope struct {
	*Program
	functions []ir.Sym // with code on the line
	line      int
	records   map[string]*ir.SourceType // by their Key; nil until it is needed
}

// probes returns the pointers that an expression stands for. Several variables may have its name, in
// other blocks or instances, and it need suit only one.
func (s *scope) probes(e Expression) (probes []encode.Probe, err error) {
	places := s.locals(e.variable)
	if places == nil {
		if places, err = s.membersOfThis(e.variable); err != nil {
			return nil, err
		}
	}
	if places == nil {
		places = s.globals(e.variable)
	}
	if places == nil {
		return nil, NoVariableError{e}
	}
	var pieces []piece
	suits := false
	for _, at := range places {
		at, failure := s.evaluate(at, e)
		if err = cmp.Or(err, failure); failure == nil {
			suits, pieces = true, append(pieces, at.read().pieces...)
		}
	}
	if !suits {
		return nil, err
	}
	anyHere := slices.ContainsFunc(pieces, func(p piece) bool { return p.isHere })
	for _, p := range pieces {
		if p.isHere == anyHere {
			probes = append(probes, p.Probe)
		}
	}
	return probes, nil
}

// locals returns the locals and parameters that have a name.
func (s *scope) locals(name string) (places []place) {
	for _, sym := range s.functions {
		f, byName := s.prog.Symbols[sym].Func, map[int32]int{}
		for v := range ir.Value(len(f.Instrs)) {
			in := &f.Instrs[v]
			if in.Op != ir.OpName && in.Op != ir.OpAlloc || f.Names[in.Aux] != name {
				continue
			}
			i, isKnown := byName[in.Aux]
			if !isKnown {
				i, places = len(places), append(places, place{typ: cmp.Or(f.Types[in.Aux], untyped(name))})
				byName[in.Aux] = i
			}
			p := piece{Probe: encode.Probe{From: ir.Site{Func: sym, Index: v}}, isAddress: true}
			if in.Op == ir.OpName {
				p.From.Index, p.isAddress, p.off, p.isHere = in.A, false, int64(in.Imm), int(f.Places[in.Pos].Line) == s.line
			}
			places[i].pieces = append(places[i].pieces, p)
		}
	}
	return places
}

// membersOfThis returns the members that a name stands for in a method. In a lambda those are its
// captures, and then the members of the object that it has captured.
func (s *scope) membersOfThis(name string) (places []place, err error) {
	for _, this := range s.locals("this") {
		for range 2 {
			if this.typ.Kind != ir.PointerType {
				break
			}
			object := this.follow()
			if path, _ := s.findMember(object.typ, name); path != nil {
				member, err := s.member(object, "*this", name)
				if err != nil {
					return nil, err
				}
				places = append(places, member)
				break
			}
			if this, err = s.member(object, "*this", "this"); err != nil {
				break
			}
		}
	}
	return places, nil
}

// capturedThis returns the object's pointer that a lambda has captured, given the lambda's own.
func (s *scope) capturedThis(this place) place {
	if this.typ.Kind == ir.PointerType {
		if captured, err := s.member(this.follow(), "*this", "this"); err == nil {
			return captured
		}
	}
	return this
}

// globals returns the globals that have a name. Those that the functions use hide the others.
func (s *scope) globals(name string) (places []place) {
	var all, used []ir.Sym
	for sym := range ir.Sym(len(s.prog.Symbols)) {
		if g := s.prog.Symbols[sym]; g.Var == nil || !strings.Contains(g.Name, name[strings.LastIndexByte(name, ':')+1:]) ||
			!strings.HasSuffix("::"+s.prog.Language.Name(sym), "::"+name) {
			continue
		}
		all = append(all, sym)
		if slices.ContainsFunc(s.functions, func(fn ir.Sym) bool {
			return slices.ContainsFunc(s.prog.Symbols[fn].Func.Consts, func(c ir.Const) bool { return c.Sym == sym })
		}) {
			used = append(used, sym)
		}
	}
	if used != nil {
		all = used
	}
	for _, sym := range all {
		address := piece{Probe: encode.Probe{From: ir.Site{Func: sym}}, isAddress: true}
		places = append(places, place{cmp.Or(s.prog.Symbols[sym].Var.Type, untyped(name)), []piece{address}})
	}
	return places
}

// untyped stands for the type of a variable that the debug information says nothing of.
func untyped(name string) *ir.SourceType {
	return &ir.SourceType{Name: diagnostic.Quote(name), IsDeclared: true}
}

// complete returns the definition of a record, which clang leaves out of most units that use it.
func (s *scope) complete(t *ir.SourceType) *ir.SourceType {
	if !t.IsDeclared {
		return t
	}
	if s.records == nil {
		s.findRecords()
	}
	return cmp.Or(s.records[t.Key], t)
}

func (s *scope) findRecords() {
	s.records = map[string]*ir.SourceType{}
	seen, all := map[*ir.SourceType]bool{nil: true}, []*ir.SourceType{}
	add := func(t *ir.SourceType) {
		if !seen[t] {
			seen[t], all = true, append(all, t)
		}
	}
	for _, sym := range s.prog.Symbols {
		if sym.Var != nil {
			add(sym.Var.Type)
		}
		for name := 0; sym.Func != nil && name < len(sym.Func.Names); name++ {
			add(sym.Func.Types[int32(name)])
		}
	}
	for i := 0; i < len(all); i++ {
		t := all[i]
		if t.Key != "" && !t.IsDeclared && s.records[t.Key] == nil {
			s.records[t.Key] = t
		}
		add(t.Elem)
		for _, m := range t.Members {
			add(m.Type)
		}
	}
}

// describeRecord names a record in a message.
func describeRecord(t *ir.SourceType, operand string) string {
	if t.Name == "" {
		return diagnostic.Quote(operand)
	}
	return fmt.Sprintf("%s, of type %s,", diagnostic.Quote(operand), t.Name)
}
