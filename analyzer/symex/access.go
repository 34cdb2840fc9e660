package symex

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An Access is a use of an object by the running instruction.
type Access struct {
	Kind     AccessKind
	Pointer  Value
	Operand  ir.Value // that holds the pointer, if one does
	By       ir.Sym   // the function that frees it
	Size     Value    // that this is told, or 0
	IsUnsure bool     // unknown code gets the pointer, and need not use it
}

// An AccessKind says what is done with an object.
type AccessKind uint8

// The kinds of access.
const (
	Touches AccessKind = iota // it is read or written
	Frees
	Closes
)

// A NullAccess is a use of a pointer that the program has made null.
type NullAccess struct {
	Null    Value
	Operand ir.Value
	Cause   Event
	// IsAsserted says that the instruction stands for an assertion that the pointer is not null.
	IsAsserted bool
	// BoxedAs is the type of the box that the null has been put in on its way, if any.
	BoxedAs ir.DynType
}

// nullPage is how far from zero an address can only be a field of null.
const nullPage = 4096

// Dereference checks that the running instruction may use a pointer. It returns false, and ends the
// state, if not. A deliberate use of null is a crash that the program asks for.
func (r *Run) Dereference(s *State, pointer Value, operand ir.Value, deliberate bool) bool {
	fr := r.Frame
	if sym := &r.Symbols[pointer.Sym]; sym.Hi == maxAddress && !sym.NotNull && !r.Assume(s, Value{Sym: pointer.Sym}, 64, Between(1, maxAddress)) {
		s.End() // the caller has passed null
		return false
	}
	if pointer = r.AsNull(s, pointer); !pointer.IsConst() {
		if r.Hooks.Demand != nil {
			r.Hooks.Demand(s, pointer, Touches)
		}
		// Passing a reference on does not touch its object.
		return (fr.Func.Instrs[fr.At].Op == ir.OpUse || r.Touch(s, pointer, operand)) && (!fr.candidate[fr.At] || r.passCandidate(s, pointer))
	}
	cause := r.Records[r.Records[pointer.Trace].Cause].Event
	isMeant := fr.Func.AllowsNull && cause.Kind == MadeNull && r.Records[pointer.Trace].Cause == pointer.Trace && r.isWrittenAsNull(operand)
	if r.muted || cause.Kind == 0 && uint64(pointer.Off) >= nullPage || isMeant {
		return true // a fixed address, such as that of a device
	}
	if !deliberate && !r.IsRecovered(s) {
		if r.Doubt(r.Site()); cause.Kind != 0 {
			r.Hooks.NullAccess.Fire(s, NullAccess{pointer, operand, cause, fr.Func.Instrs[fr.At].Flags&ir.Asserted != 0, r.boxOf(pointer)})
		}
	}
	s.End()
	return false
}

// isWrittenAsNull reports whether an operand is null on every path.
func (r *Run) isWrittenAsNull(operand ir.Value) bool {
	return r.Frame.Func.Def(r.Frame.Func.Root(operand)).Op == ir.OpNull
}

// Touch tells the checkers that the running instruction reads or writes an object.
func (r *Run) Touch(s *State, pointer Value, operand ir.Value) bool {
	return r.Check(s, Access{Pointer: pointer, Operand: operand})
}

// Check tells the checkers of an access. It returns false if that has ended the state.
func (r *Run) Check(s *State, a Access) bool {
	if r.Hooks.Demand != nil && a.Kind != Touches && !a.Pointer.IsConst() {
		r.Hooks.Demand(s, a.Pointer, a.Kind)
	}
	return r.muted || a.Pointer.IsConst() || r.Hooks.Access.Fire(s, a)
}

// Base returns the start of the object that a pointer is in, also at an index that is not known.
func (r *Run) Base(pointer Value) Value {
	return Value{Sym: cmp.Or(r.Symbols[pointer.Sym].Within, pointer.Sym)}
}

// AsNull returns null, with its cause, if the path has found a pointer to be that. Otherwise it
// returns the pointer.
func (r *Run) AsNull(s *State, pointer Value) Value {
	for m := s.marks; m != nil; m = m.earlier {
		if m.sym == pointer.Sym {
			return Value{Trace: m.trace, Off: pointer.Off}
		}
	}
	// A box has its contents after its type.
	cast := pointer.Sym
	if sym := &r.Symbols[cast]; sym.Kind == LoadedSymbol && sym.A.Off == r.Prog.WordSize() {
		cast = sym.A.Sym
	}
	sym := &r.Symbols[cast]
	if sym.Kind != CastSymbol || !r.Prog.Managed || r.Concretize(s, Value{Sym: cast}, r.Prog.PointerBits, 0) != Number(0) {
		return pointer
	}
	null := Value{Trace: r.Note(0, Event{Kind: CastFails, Cast: ir.Cast{To: ir.Sym(sym.Tag)}, IsSupposed: true})}
	r.Records[null.Trace].Site = sym.Site
	return null
}

func (r *Run) boxOf(null Value) ir.DynType {
	for t := null.Trace; t != 0; t = r.Records[t].Prev {
		if r.Records[t].Kind == Wrapped {
			return r.Records[t].Type
		}
	}
	return ir.DynType{}
}

// passCandidate takes a state past a candidate whose pointer is not known to be null.
func (r *Run) passCandidate(s *State, pointer Value) bool {
	if s.path != nil && r.partition == nil {
		key := r.visitKey()
		if seen := r.harmless[key]; len(seen) < maxVisits && !slices.Contains(seen, s.path) {
			r.harmless[key] = append(seen, s.path)
		}
	}
	if r.MayBeNull(s, pointer) {
		r.Doubt(r.Site())
		s.Dead = !r.Assume(s, Value{Sym: pointer.Sym}, 64, Truths[0].Complement(64))
	}
	return !s.Dead
}
