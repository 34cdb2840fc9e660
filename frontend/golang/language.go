package golang

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A language answers questions about the types of one program. The dynamic type of a closure is its function.
type language struct {
	prog         *ir.Program
	names        []string // by symbol
	types        []*Type
	bySignature  map[uint32][]ir.DynType // the functions with a body that may be used as values
	implementers sync.Map                // ir.Sym of an interface to []ir.DynType
}

func (l *language) IsType(t ir.DynType) bool {
	return t.Off == 0 && (l.types[t.Sym] != nil || l.prog.Symbols[t.Sym].Func != nil)
}

func (t *Type) find(selector int32) *Method {
	if i, ok := slices.BinarySearchFunc(t.Methods, selector, func(m Method, selector int32) int { return cmp.Compare(m.Selector, selector) }); ok {
		return &t.Methods[i]
	}
	return nil
}

func (l *language) Method(t ir.DynType, selector int64) ir.Sym {
	if described := l.types[t.Sym]; described == nil && selector == 0 {
		return t.Sym
	} else if described != nil && described.find(int32(selector)) != nil {
		return described.find(int32(selector)).Func
	}
	return 0
}

func (l *language) Methods(t ir.DynType) (methods []ir.Sym) {
	if l.types[t.Sym] == nil {
		return []ir.Sym{t.Sym}
	}
	for _, m := range l.types[t.Sym].Methods {
		if m.Func != 0 {
			methods = append(methods, m.Func)
		}
	}
	return methods
}

// missing returns a method of an interface that a type does not have, or nil.
func (t *Type) missing(of *Type) *Method {
	for i, wanted := range of.Methods {
		if !t.has(wanted) {
			return &of.Methods[i]
		}
	}
	return nil
}

func (t *Type) has(wanted Method) bool {
	m := t.find(wanted.Selector)
	return m != nil && (m.Signature == wanted.Signature || m.Signature == 0)
}

// Subtypes lists the types that the program puts in boxes, and that implement an interface with methods.
func (l *language) Subtypes(s ir.Static) (types []ir.DynType, closed bool) {
	wanted := l.types[s.Descriptor]
	if wanted != nil && wanted.Signature != 0 {
		return l.bySignature[wanted.Signature], false
	}
	if wanted == nil || len(wanted.Methods) == 0 {
		return nil, false
	}
	if known, ok := l.implementers.Load(s.Descriptor); ok {
		return known.([]ir.DynType), false
	}
	for sym, t := range l.types {
		if t != nil && !t.IsInterface && len(t.Methods) > 0 && t.missing(wanted) == nil {
			types = append(types, ir.DynType{Sym: ir.Sym(sym)})
		}
	}
	l.implementers.Store(s.Descriptor, types)
	return types, false
}

func (l *language) Cast(t ir.DynType, c ir.Cast) (int64, ir.Answer) {
	from, to := l.types[t.Sym], l.types[c.To]
	switch {
	case from == nil || to == nil:
		return 0, ir.Unsure
	case t.Sym == l.prog.Decoded && t.Off != 0 && l.names[c.To] == "float64":
		return 0, ir.No
	case t.Sym == l.prog.Decoded && (to.IsDecoded || to.IsInterface):
		return 0, ir.Unsure
	case t.Sym == c.To || to.IsInterface && from.missing(to) == nil:
		return 0, ir.Yes
	}
	return 0, ir.No
}

func (l *language) Contents(t ir.DynType) ([]ir.Field, bool) {
	described := l.types[t.Sym]
	if described == nil {
		return nil, false
	}
	if described.IsLarge { // its bytes are never known to be the same
		return []ir.Field{{Off: -wordSize, Size: wordSize}}, described.IsComparable
	}
	return described.Fields, described.IsComparable
}

func (l *language) IsAlike(t ir.DynType, c ir.Cast) ir.Answer {
	switch from, to := l.types[t.Sym], l.types[c.To]; {
	case from == nil || to == nil || t.Sym != l.prog.Decoded && from.Family != to.Family:
		return ir.No
	case t.Sym != l.prog.Decoded && from.Family == 0:
		return ir.Unsure
	}
	return ir.Yes
}

func (l *language) WhyNot(t ir.DynType, c ir.Cast) (brief, step string) {
	have, want := l.names[t.Sym], l.names[c.To]
	_, answer := l.Cast(t, c)
	switch from, to := l.types[t.Sym], l.types[c.To]; {
	case from == nil:
		brief = "nil is not " + want
	case t.Sym == l.prog.Decoded && answer != ir.No:
		brief = "what is decoded need not be " + want
	case t.Sym == l.prog.Decoded && to.IsDecoded:
		brief = "after UseNumber, encoding/json never makes " + want
	case t.Sym == l.prog.Decoded:
		brief = "encoding/json never makes " + want
	case to.IsInterface:
		brief = fmt.Sprintf("%s is not %s, for want of the method %s", have, want, from.missing(to).Name)
	default:
		brief = have + " is not " + want
	}
	return brief, fmt.Sprintf("the assertion .(%s) fails: %s", want, brief)
}

func (l *language) Mismatch(t ir.DynType, c ir.Cast) (m ir.Mismatch) {
	from, to := l.types[t.Sym], l.types[c.To]
	if from == nil || to == nil {
		return m
	}
	m.Parts = []ir.TypePart{{Name: l.names[t.Sym]}, {Name: l.names[c.To], IsTarget: true}}
	if to.IsInterface {
		for _, wanted := range to.Methods {
			isMet := from.has(wanted)
			m.Methods = append(m.Methods, ir.Demand{Name: wanted.Name, IsMet: isMet, HasOther: !isMet && from.find(wanted.Selector) != nil})
		}
	}
	return m
}

func (l *language) Aside(ir.Sym) ir.Aside        { return ir.NoAside }
func (l *language) Null() string                 { return "nil" }
func (l *language) Name(s ir.Sym) string         { return l.names[s] }
func (l *language) TypeName(t ir.DynType) string { return l.names[t.Sym] }

// Go has no classes with parts, and a handler catches everything.

func (l *language) Complete(uint32) []ir.DynType               { return nil }
func (l *language) Facets(t ir.DynType) []ir.Facet             { return []ir.Facet{{Type: t}} }
func (l *language) Lacks(ir.DynType, *ir.Class) (string, bool) { return "", false }
func (l *language) Catch(_, _ ir.Sym) ir.Catch                 { return ir.Catch{Answer: ir.Yes} }

// Excludes rules nothing out: no value of a type gets where the type checker would not let it.
func (l *language) Excludes(ir.Static, ir.DynType) bool { return false }
