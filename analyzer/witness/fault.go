package witness

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A FaultKind says what goes wrong.
type FaultKind uint8

// The kinds of fault.
const (
	NullAfterCast FaultKind = iota + 1
	FailedAssertion
	TypedNil
	Uncomparable
	NullAccess
	UseAfterFree
	DoubleFree
	DoubleClose
	Leak
	Uncaught
	PureVirtualCall
	NonVirtualDelete
	InvalidDowncast
)

// A Fault is something that goes wrong, with the path that leads to it.
type Fault struct {
	Kind    FaultKind
	Site    ir.Site
	Pointer ir.Value   // the operand at fault, if there is one
	Class   ir.DynType // of the object at fault, if that is known
	As      string     // the class that it is used as, if that is known
	Calls   []ir.Site  // that are under way, outermost first
	// Certain says that it needs nothing of the callers of the starting function, so they cannot
	// refute it.
	Certain bool
	Inputs  []Input
	Events  []Event // oldest first
}

// Cause returns the last event that is enough to explain the fault. It is zero if there is none.
func (f *Fault) Cause() Event {
	for _, e := range slices.Backward(f.Events) {
		switch f.Kind {
		case NullAfterCast, FailedAssertion, TypedNil, NullAccess:
			if e.Kind <= CastFails {
				return e
			}
		case UseAfterFree, DoubleFree, DoubleClose:
			if e.Kind == Freed || e.Kind == Closed {
				return e
			}
		case NonVirtualDelete:
			if e.Kind == Created {
				return e
			}
		case Uncaught:
			if e.Kind == Thrown {
				return e
			}
		}
	}
	return Event{}
}

// IsOrigin reports whether an event is one that the fault comes from: its cause, the making of a null
// that is then cast, or that of an object whose class is wrong.
func (f *Fault) IsOrigin(e Event) bool {
	switch f.Kind {
	case NullAccess:
		return e.Kind <= CastFails
	case UseAfterFree, DoubleFree, DoubleClose:
		return e.Kind == Freed || e.Kind == Closed
	case Leak, Uncaught: // they stand at their origins
		return false
	}
	return e.Kind <= CastFails || e.Kind == Created || e.Kind == Destroyed
}

// repeats reports whether two faults differ only in how their paths get from the origins to the calls under way.
func (f *Fault) repeats(other *Fault) bool {
	return f.Site == other.Site && f.Kind == other.Kind && slices.Equal(f.Calls, other.Calls) && slices.Equal(f.ends(), other.ends())
}

// ends returns the origins of a fault, and where it runs out if it stands at its origin.
func (f *Fault) ends() []Event {
	return slices.DeleteFunc(slices.Clone(f.Events), func(e Event) bool { return !f.IsOrigin(e) && e.Kind != Terminates && e.Kind != LeavesThread })
}

// evidence is what a path has against the running instruction.
type evidence struct {
	kind    FaultKind
	site    ir.Site // where the fault stands, if that is elsewhere
	operand ir.Value
	class   ir.DynType
	as      string
	trail   trail // of the value at fault
	made    trail // the Created event of its object
	since   int32 // the time from which a branch could have looked for the fault
	private bool  // no code that was stepped over can have seen it

	object   *object // whose lifetime is at fault
	supposed event
}

// access checks that the running instruction may use a pointer. It returns false, and ends the
// state, if that is null. A deliberate access is a crash that the program asks for.
func (r *run) access(s *state, pointer value, operand ir.Value, deliberate bool) bool {
	fr := r.frame
	site := ir.Site{Func: fr.sym, Index: fr.at}
	pointer = r.asFound(s, pointer)
	if sym := &r.symbols[pointer.sym]; sym.hi == maxAddress && !sym.notNull && !r.assume(s, value{sym: pointer.sym}, 64, between(1, maxAddress)) {
		s.end() // the caller has passed null
		return false
	}
	if r.prog.Managed {
		pointer = r.nullOfFailedCast(s, pointer)
	}
	if !pointer.isConst() {
		// Passing a reference on does not touch its object.
		return (fr.f.Instrs[fr.at].Op == ir.OpUse || r.isAlive(s, pointer, operand, UseAfterFree)) &&
			(!fr.candidate[fr.at] || r.passCandidate(s, pointer, site))
	}
	cause := &r.events[r.events[pointer.trail].cause]
	if r.muted || cause.Kind == 0 && uint64(pointer.off) >= nullPage {
		return true // a fixed address, such as that of a device
	}
	e := evidence{kind: NullAccess, operand: operand, trail: pointer.trail, since: cause.time}
	switch cause.Kind {
	case CastFails:
		e.kind, e.class, e.made, e.since = NullAfterCast, cause.Type, cause.made, r.events[cause.made].time
		if cause.made == 0 && r.prog.Managed {
			e.since = r.events[cmp.Or(r.events[cause.prev].cause, r.events[pointer.trail].cause)].time
		}
	case StartsNull:
		e.since = 0
	case MadeNull:
		e.private = pointer.trail == cause.cause
	}
	if r.prog.Managed {
		r.classifyNull(&e, pointer)
	}
	if !deliberate && !r.isRecovered() {
		if r.doubt(site); cause.Kind != 0 {
			r.judge(s, e)
		}
	}
	s.end()
	return false
}

// nullPage is how far from zero an address can only be a field of null.
const nullPage = 4096

// passCandidate takes a state past a candidate whose pointer is not known to be null.
func (r *run) passCandidate(s *state, pointer value, site ir.Site) bool {
	if s.path != nil {
		key := r.visitKey()
		if seen := r.harmless[key]; len(seen) < maxVisits && !slices.Contains(seen, s.path) {
			r.harmless[key] = append(seen, s.path)
		}
	}
	if r.mayBeNull(s, pointer) {
		r.doubt(site)
		s.dead = !r.assume(s, value{sym: pointer.sym}, 64, truths[0].complement(64))
	}
	return !s.dead
}
