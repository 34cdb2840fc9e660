package witness

import (
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// typeOf returns the first word of an object, and its dynamic type if that is known.
func (r *run) typeOf(s *state, object value) (word value, t ir.DynType, ok bool) {
	if r.symbols[object.sym].isDecoded {
		return r.atom(lost, r.prog.PointerBits), ir.DynType{Sym: r.prog.Decoded}, true
	}
	word = r.load(s, object, r.prog.PointerBits, r.placeOfType())
	if table := r.globalOf(word); table != 0 {
		t = ir.DynType{Sym: table, Off: word.off}
		return word, t, r.prog.Language.IsType(t)
	}
	if global := r.globalOf(object); global != 0 && !word.isConst() {
		t, ok = r.facts.TypeOfGlobal(global, object.off)
	}
	return word, t, ok
}

func (r *run) placeOfType() encode.Set {
	return r.facts.PointsTo(r.frame.facts, r.frame.f.Instrs[r.frame.at].A)
}

func (r *run) method(s *state, in *ir.Instr, object value) value {
	word, t, ok := r.typeOf(s, object)
	s.lastType = word.trail
	selector := r.settle(s, r.value(s, in.B, 64), 64, maxDepth)
	if !selector.isConst() {
		return r.atom(lost, in.Bits)
	}
	if selector.off += int64(in.Imm); !ok { // a table that was written by hand, or an unknown type
		word.off += selector.off
		return r.load(s, word, in.Bits, 0)
	}
	if callee := r.prog.Language.Method(t, selector.off); callee != 0 {
		return r.address(callee, 0)
	}
	r.checkMissingMethod(s, in, object, word, t)
	return r.atom(lost, in.Bits)
}

func (r *run) cast(s *state, in *ir.Instr, object value) value {
	c := r.frame.f.Casts[in.Imm]
	if object.isConst() && r.prog.Managed && object.trail != 0 { // there null is just one more type
		return r.failCast(s, object, value{}, ir.DynType{}, c)
	} else if object.isConst() {
		return object
	}
	word, t, ok := r.typeOf(s, object)
	if ok {
		switch delta, answer := r.prog.Language.Cast(t, c); answer {
		case ir.Yes:
			if site := (ir.Site{Func: r.frame.sym, Index: r.frame.at}); c.Kind == ir.CheckedCast && !r.noted[site] {
				r.noted[site], r.result.Succeeded = true, append(r.result.Succeeded, site)
			}
			if c.Kind == ir.CheckedCast && r.isConstructing() {
				delta = r.distanceInUnfinished(s, object, t, c, delta)
			}
			object.off += delta
			return object
		case ir.No:
			return r.failCast(s, object, word, t, c)
		}
	}
	// The same cast of the same object gives the same answer, whatever that is.
	r.share(s, object)
	key := symbolKey{kind: castSymbol, bits: in.Bits, tag: int32(c.To), a: object.plain(), b: number(c.Selector)}
	g := max(r.contentGrade(object), contextual)
	if c.Kind == ir.AdjustCast {
		g = r.contentGrade(object)
	}
	result, _ := r.intern(key, g)
	sym := &r.symbols[result]
	sym.notNull, sym.site, sym.holdsDecoded = c.Kind == ir.AdjustCast, r.here(), r.symbols[object.sym].isDecoded
	return value{sym: result}
}

// distanceInUnfinished corrects how far a cast moves a pointer into an object that is being
// constructed or destroyed as a base. A part of it may have the type that it has in a complete
// object, where the other parts lie elsewhere. Only the type at the start knows their places.
func (r *run) distanceInUnfinished(s *state, object value, t ir.DynType, c ir.Cast, delta int64) int64 {
	toStart, _ := r.prog.Language.Cast(t, ir.Cast{Kind: ir.AdjustCast})
	object.off += toStart
	if _, whole := r.typeAt(s, object); whole.Sym != 0 && whole.Sym != t.Sym {
		if fromStart, answer := r.prog.Language.Cast(whole, ir.Cast{Kind: ir.AdjustCast, To: c.To}); answer == ir.Yes {
			return toStart + fromStart
		}
	}
	return delta
}

// convert returns the address that a handler gets for an object.
func (r *run) convert(s *state, object value, c ir.Cast) value {
	if object.isConst() {
		return object
	}
	_, t := r.typeAt(s, object)
	if global := r.globalOf(object); t.Sym == 0 && global != 0 {
		t, _ = r.facts.TypeOfGlobal(global, object.off)
	}
	if delta, answer := r.prog.Language.Cast(t, c); answer == ir.Yes {
		object.off += delta
		return object
	}
	r.share(s, object)
	return r.atom(lost, r.prog.PointerBits)
}

// failCast returns the null of a failed cast, whose trail starts where the object was made.
func (r *run) failCast(s *state, object, word value, t ir.DynType, c ir.Cast) value {
	e := Event{Kind: CastFails, Type: t, Cast: c, Subject: r.globalOf(object), IsOfNull: object.isConst()}
	for fr := r.frame; fr != nil; fr = fr.caller {
		if fr.f.Role != ir.Ordinary && r.events[word.trail].frame == fr.serial {
			e.During = fr.sym
		}
	}
	null := value{trail: r.note(object.trail, e)}
	r.events[null.trail].made = word.trail
	if r.inLibrary() || c.Throws {
		s.failedCast = null.trail
	}
	return null
}
