package symex

import (
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// typeOf returns the first word of an object, and its dynamic type if that is known.
func (r *Run) typeOf(s *State, object Value, place encode.Set) (word Value, t ir.DynType, ok bool) {
	if r.Symbols[object.Sym].IsDecoded {
		return r.Atom(Lost, r.Prog.PointerBits), ir.DynType{Sym: r.Prog.Decoded, Off: int64(r.Symbols[object.Sym].Decoding & ir.KeepsNumbers)}, true
	}
	word = r.Load(s, object, r.Prog.PointerBits, place)
	if table := r.GlobalOf(word); table != 0 {
		t = ir.DynType{Sym: table, Off: word.Off}
		return word, t, r.Prog.Language.IsType(t)
	}
	if global := r.GlobalOf(object); global != 0 && !word.IsConst() {
		t, ok = r.Facts.TypeOfGlobal(global, object.Off)
	}
	return word, t, ok
}

func (r *Run) placeOfType() encode.Set {
	return r.Facts.PointsTo(r.Frame.Aliases, r.Frame.Func.Instrs[r.Frame.At].A)
}

func (r *Run) method(s *State, in *ir.Instr, object Value) Value {
	word, t, ok := r.typeOf(s, object, r.placeOfType())
	s.LastType = word.Trace
	selector := r.Concretize(s, r.Operand(s, in.B, 64), 64, MaxDepth)
	if !selector.IsConst() {
		return r.Atom(Lost, in.Bits)
	}
	if selector.Off += int64(in.Imm); !ok { // a table that was written by hand, or an unknown type
		word.Off += selector.Off
		return r.Load(s, word, in.Bits, 0)
	}
	if callee := r.Prog.Language.Method(t, selector.Off); callee != 0 {
		return r.Address(callee, 0)
	}
	r.Hooks.MissingMethod.Fire(s, Typed{object, word, t})
	return r.Atom(Lost, in.Bits)
}

// CastAs returns the result of a cast. place is what the alias facts say of the object.
func (r *Run) CastAs(s *State, object Value, c ir.Cast, place encode.Set) Value {
	if object.IsConst() && r.Prog.Managed && object.Trace != 0 { // there null is just one more type
		return r.failCast(s, object, Value{}, ir.DynType{}, c)
	} else if object.IsConst() {
		return object
	}
	word, t, ok := r.typeOf(s, object, place)
	if ok {
		switch delta, answer := r.Prog.Language.Cast(t, c); answer {
		case ir.Yes:
			if c.Kind == ir.CheckedCast {
				r.noteSucceeded()
			}
			if c.Kind == ir.CheckedCast && r.isConstructing() {
				delta = r.distanceInUnfinished(s, object, t, c, delta)
			}
			object.Off += delta
			return object
		case ir.No:
			return r.failCast(s, object, word, t, c)
		}
	}
	// The same cast of the same object gives the same answer, whatever that is.
	r.Escape(s, object)
	key := SymbolKey{Kind: CastSymbol, Bits: r.Prog.PointerBits, Tag: int32(c.To), A: object.Untraced(), B: Number(c.Selector)}
	g := max(r.ContentGrade(object), Contextual)
	if c.Kind == ir.AdjustCast {
		g = r.ContentGrade(object)
	}
	result, _ := r.Intern(key, g)
	sym := &r.Symbols[result]
	if sym.Cast == nil {
		sym.Cast = new(c)
	}
	sym.NotNull, sym.Site, sym.HoldsDecoded = c.Kind == ir.AdjustCast, r.Here(), r.Symbols[object.Sym].IsDecoded
	sym.Decoding = r.Symbols[object.Sym].Decoding
	return Value{Sym: result}
}

// distanceInUnfinished corrects how far a cast moves a pointer into an object that is being
// constructed or destroyed as a base. A part of it may have the type that it has in a complete
// object, where the other parts lie elsewhere. Only the type at the start knows their places.
func (r *Run) distanceInUnfinished(s *State, object Value, t ir.DynType, c ir.Cast, delta int64) int64 {
	toStart, _ := r.Prog.Language.Cast(t, ir.Cast{Kind: ir.AdjustCast})
	object.Off += toStart
	if _, whole := r.TypeAt(s, object); whole.Sym != 0 && whole.Sym != t.Sym {
		if fromStart, answer := r.Prog.Language.Cast(whole, ir.Cast{Kind: ir.AdjustCast, To: c.To}); answer == ir.Yes {
			return toStart + fromStart
		}
	}
	return delta
}

// convert returns the address that a handler gets for an object.
func (r *Run) convert(s *State, object Value, c ir.Cast) Value {
	if object.IsConst() {
		return object
	}
	_, t := r.TypeAt(s, object)
	if global := r.GlobalOf(object); t.Sym == 0 && global != 0 {
		t, _ = r.Facts.TypeOfGlobal(global, object.Off)
	}
	if delta, answer := r.Prog.Language.Cast(t, c); answer == ir.Yes {
		object.Off += delta
		return object
	}
	r.Escape(s, object)
	return r.Atom(Lost, r.Prog.PointerBits)
}

// failCast returns the null of a failed cast, whose trail starts where the object was made.
func (r *Run) failCast(s *State, object, word Value, t ir.DynType, c ir.Cast) Value {
	e := Event{Kind: CastFails, Type: t, Cast: c, Subject: r.GlobalOf(object), IsOfNull: object.IsConst()}
	for fr := r.Frame; fr != nil; fr = fr.Caller {
		if fr.Func.Role != ir.Ordinary && r.Records[word.Trace].Frame == fr.Serial {
			e.During = fr.Sym
		}
	}
	null := Value{Trace: r.Note(object.Trace, e)}
	r.Records[null.Trace].Created = word.Trace
	if r.InLibrary() || c.Throws {
		s.failedCast = null.Trace
	}
	return null
}

// TypeAt returns the dynamic type that the path has stored at an address, if it has.
func (r *Run) TypeAt(s *State, pointer Value) (word Value, t ir.DynType) {
	cells := r.CellsAt(s, pointer.Sym)
	i, j := overlapping(cells, pointer.Off, pointer.Off+1)
	if i == j || cells[i].Kind != TypeCell || cells[i].Off != pointer.Off || r.changedAt(s, pointer.Sym, &cells[i], 0) != 0 {
		return Value{}, ir.DynType{}
	}
	return cells[i].Val, ir.DynType{Sym: r.GlobalOf(cells[i].Val), Off: cells[i].Val.Off}
}

// IsFinished reports whether the object that the running instruction uses, whose first word is given, is not
// one that a running constructor or destructor is at work on.
func (r *Run) IsFinished(word Value) bool {
	made := &r.Records[word.Trace]
	if f := r.Frame.Func; f.Role != ir.Ordinary && f.Root(r.Instr().A) == 1 { // the type may be that of the storage's last tenant
		return false
	}
	for fr := r.Frame; fr != nil; fr = fr.Caller {
		if fr.Func.Role != ir.Ordinary && (made.Kind != Created || fr.userSite == made.Site && fr.Serial < made.Time) {
			return false
		}
	}
	return true
}

// isConstructing reports whether some object may not have its own type yet, or no longer.
func (r *Run) isConstructing() bool {
	fr := r.Frame
	for fr != nil && fr.Func.Role == ir.Ordinary {
		fr = fr.Caller
	}
	return fr != nil
}
