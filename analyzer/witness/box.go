package witness

import "github.com/pegaa/pegaa/frontend/ir"

// A box is an object that holds a dynamic type and then a value, and never changes.

// maxBoxDepth bounds how far boxes within boxes are compared.
const maxBoxDepth = 6

// typeOfBox returns the first word of a box, and its type if that is known.
func (r *run) typeOfBox(s *state, box value) (word value, t ir.DynType) {
	if !r.isObject(box) {
		return value{}, ir.DynType{}
	}
	return r.typeAt(s, box)
}

// sameBoxes returns whether two boxes are equal. If they cannot be compared and it is strict, that
// is a fault, and it returns false.
func (r *run) sameBoxes(s *state, a, b value, strict bool, depth int) (equal value, ok bool) {
	if a.isConst() || b.isConst() {
		return r.arith(s, ir.Eq, a, b, r.prog.PointerBits, 1), true
	}
	word, t := r.typeOfBox(s, a)
	_, other := r.typeOfBox(s, b)
	switch {
	case t.Sym == 0 && a.plain() == b.plain():
		return number(1), true
	case t.Sym == 0 || other.Sym == 0 || depth > maxBoxDepth:
		if strict {
			r.doubt(ir.Site{Func: r.frame.sym, Index: r.frame.at})
		}
		if a.sym > b.sym {
			a, b = b, a
		}
		unknown, _ := r.intern(symbolKey{kind: resultSymbol, bits: 1, a: a.plain(), b: b.plain()}, lost)
		return value{sym: unknown}, true
	case t != other:
		return number(0), true
	}
	fields, isComparable := r.prog.Language.Contents(t)
	if !isComparable {
		return number(0), !strict || r.uncomparable(s, a, word, t)
	}
	equal = number(1)
	for _, field := range fields {
		bits := uint8(8 * field.Size)
		x, y := r.load(s, value{sym: a.sym, off: field.Off}, bits, 0), r.load(s, value{sym: b.sym, off: field.Off}, bits, 0)
		// It gets to a field only if those before it are equal.
		same, ok := r.same(s, x, y, field.Kind, bits, strict && equal == number(1), depth+1)
		if !ok {
			return same, false
		}
		if equal = r.arith(s, ir.And, same, equal, 1, 1); equal == number(0) {
			break
		}
	}
	return equal, true
}

// same compares two values of some kind, as sameBoxes does.
func (r *run) same(s *state, a, b value, kind ir.FieldKind, bits uint8, strict bool, depth int) (equal value, ok bool) {
	switch kind {
	case ir.BoxField:
		return r.sameBoxes(s, a, b, strict, depth)
	case ir.WordField:
		return r.sameWords(s, a, b), true
	case ir.FloatField:
		return r.arith(s, ir.FEq, a, b, bits, 1), true
	}
	return r.arith(s, ir.Eq, a, b, bits, 1), true
}

// canHash checks that a box can be a key. It returns false, and ends the state, if it cannot.
func (r *run) canHash(s *state, box value, depth int) bool {
	word, t := r.typeOfBox(s, box)
	if t.Sym == 0 || depth > maxBoxDepth {
		if !box.isConst() {
			r.doubt(ir.Site{Func: r.frame.sym, Index: r.frame.at})
		}
		return true
	}
	fields, isComparable := r.prog.Language.Contents(t)
	if !isComparable {
		return r.uncomparable(s, box, word, t)
	}
	for _, field := range fields {
		if field.Kind == ir.BoxField && !r.canHash(s, r.load(s, value{sym: box.sym, off: field.Off}, r.prog.PointerBits, 0), depth+1) {
			return false
		}
	}
	return true
}

// uncomparable reports that a box cannot be compared, and ends the state. It returns false.
func (r *run) uncomparable(s *state, box, word value, t ir.DynType) bool {
	if !r.isRecovered() {
		r.doubt(ir.Site{Func: r.frame.sym, Index: r.frame.at})
		r.judge(s, evidence{kind: Uncomparable, trail: box.trail, made: word.trail, since: r.events[word.trail].time, class: t})
	}
	s.end()
	return false
}
