package golib

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A box is an object that holds a dynamic type and then a value, and never changes.

// maxBoxDepth bounds how far boxes within boxes are compared.
const maxBoxDepth = 6

// typeOfBox returns the first word of a box, and its type if that is known.
func (lib *library) typeOfBox(s *symex.State, box symex.Value) (word symex.Value, t ir.DynType) {
	if !lib.IsObject(box) {
		return symex.Value{}, ir.DynType{}
	}
	return lib.TypeAt(s, box)
}

// sameBoxes returns whether two boxes are equal. If they cannot be compared and it is strict, that
// is a fault, and it returns false.
func (lib *library) sameBoxes(s *symex.State, a, b symex.Value, strict bool, depth int) (equal symex.Value, ok bool) {
	if a.IsConst() || b.IsConst() {
		return lib.Arith(s, ir.Eq, a, b, lib.Prog.PointerBits, 1), true
	}
	word, t := lib.typeOfBox(s, a)
	_, other := lib.typeOfBox(s, b)
	switch {
	case t.Sym == 0 && a.Untraced() == b.Untraced():
		return symex.Number(1), true
	case t.Sym == 0 || other.Sym == 0 || depth > maxBoxDepth:
		if strict {
			lib.Doubt(lib.Site())
		}
		if a.Sym > b.Sym {
			a, b = b, a
		}
		unknown, _ := lib.Intern(symex.SymbolKey{Kind: symex.ResultSymbol, Bits: 1, A: a.Untraced(), B: b.Untraced()}, symex.Lost)
		return symex.Value{Sym: unknown}, true
	case t != other:
		return symex.Number(0), true
	}
	fields, isComparable := lib.Prog.Language.Contents(t)
	if !isComparable {
		return symex.Number(0), !strict || lib.uncomparable(s, a, word, t)
	}
	equal = symex.Number(1)
	for _, field := range fields {
		bits := uint8(8 * field.Size)
		x, y := lib.Load(s, symex.Value{Sym: a.Sym, Off: field.Off}, bits, 0), lib.Load(s, symex.Value{Sym: b.Sym, Off: field.Off}, bits, 0)
		// It gets to a field only if those before it are equal.
		same, ok := lib.same(s, x, y, field.Kind, bits, strict && equal == symex.Number(1), depth+1)
		if !ok {
			return same, false
		}
		if equal = lib.Arith(s, ir.And, same, equal, 1, 1); equal == symex.Number(0) {
			break
		}
	}
	return equal, true
}

// same compares two values of some kind, as sameBoxes does.
func (lib *library) same(s *symex.State, a, b symex.Value, kind ir.FieldKind, bits uint8, strict bool, depth int) (equal symex.Value, ok bool) {
	switch kind {
	case ir.BoxField:
		return lib.sameBoxes(s, a, b, strict, depth)
	case ir.WordField:
		return lib.sameWords(s, a, b), true
	case ir.FloatField:
		return lib.Arith(s, ir.FEq, a, b, bits, 1), true
	}
	return lib.Arith(s, ir.Eq, a, b, bits, 1), true
}

// canHash checks that a box can be a key. It returns false, and ends the state, if it cannot.
func (lib *library) canHash(s *symex.State, box symex.Value, depth int) bool {
	word, t := lib.typeOfBox(s, box)
	if t.Sym == 0 || depth > maxBoxDepth {
		if !box.IsConst() {
			lib.Doubt(lib.Site())
		}
		return true
	}
	fields, isComparable := lib.Prog.Language.Contents(t)
	if !isComparable {
		return lib.uncomparable(s, box, word, t)
	}
	for _, field := range fields {
		if field.Kind == ir.BoxField && !lib.canHash(s, lib.Load(s, symex.Value{Sym: box.Sym, Off: field.Off}, lib.Prog.PointerBits, 0), depth+1) {
			return false
		}
	}
	return true
}

// uncomparable ends a state that compares a box which cannot be compared. It returns false.
func (lib *library) uncomparable(s *symex.State, box, word symex.Value, t ir.DynType) bool {
	if !lib.IsRecovered(s) {
		lib.Doubt(lib.Site())
		lib.Hooks.Uncomparable.Fire(s, symex.Typed{Object: box, Word: word, Type: t})
	}
	s.End()
	return false
}

// compare runs == on two interface values.
func (lib *library) compare(s *symex.State, c *model.Call) bool {
	equal, ok := lib.sameBoxes(s, c.Args[0], c.Args[1], c.Args[2] != symex.Number(0), 0)
	if ok {
		lib.SetResult(s, equal)
	}
	return ok
}
