package witness

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A Fault is an access through a null pointer, with the path that leads to it.
type Fault struct {
	Site    ir.Site
	Pointer ir.Value  // the operand that is null
	Calls   []ir.Site // that are under way, outermost first
	Start   ir.Sym    // the function that the path starts in
	// Certain says that it needs nothing of the callers of Start, so they cannot refute it.
	Certain bool
	Inputs  []Input
	Events  []Event // oldest first
}

// Cause returns the event that made the pointer null.
func (f *Fault) Cause() Event {
	return f.Events[slices.IndexFunc(f.Events, func(e Event) bool { return e.Kind <= CastFails })]
}

// A suspectedFault stands unless the rest of the search casts doubt on it.
type suspectedFault struct {
	Fault
	key   visitKey
	user  ir.Site
	under *choice // the innermost opaque branch that it depends on, or nil
}

// A visitKey is an instruction, as reached from one instruction of the starting function.
type visitKey struct {
	from ir.Value
	site ir.Site
}

// maxVisits bounds the harmless visits that are remembered for one key.
const maxVisits = 8

func (r *run) visitKey() visitKey {
	outermost := r.frame
	for outermost.caller != nil {
		outermost = outermost.caller
	}
	return visitKey{outermost.at, ir.Site{Func: r.frame.sym, Index: r.frame.at}}
}

// access checks that the running instruction may use a pointer. It returns false, and ends the
// state, if that is null. A deliberate access is a crash that the program asks for.
func (r *run) access(s *state, pointer value, operand ir.Value, deliberate bool) bool {
	fr := r.frame
	site, isCandidate := ir.Site{Func: fr.sym, Index: fr.at}, fr.candidate[fr.at]
	if !pointer.isConst() {
		if !isCandidate {
			return true
		}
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
	isNull := r.events[pointer.trail].cause != 0
	if r.muted || !isNull && uint64(pointer.off) >= nullPage {
		return true // a fixed address, such as that of a device
	}
	if !deliberate {
		if r.doubt(site); isNull {
			r.judge(s, pointer, operand)
		}
	}
	s.dead = true
	return false
}

// nullPage is how far from zero an address can only be a field of null.
const nullPage = 4096

// judge records a fault, unless the path to it assumes what the program may rule out.
func (r *run) judge(s *state, null value, operand ir.Value) {
	cause := &r.events[r.events[null.trail].cause]
	isLocal := cause.Kind == MadeNull && null.trail == r.events[null.trail].cause
	bornAt := cause.time
	switch cause.Kind {
	case CastFails:
		bornAt = r.events[cause.made].time
	case StartsNull:
		bornAt = 0
	}
	if r.mayHaveStopped(s, cause, isLocal) {
		return
	}
	var under *choice
	for _, c := range r.openChoices(s) {
		// A callee's branch may be there for other callers. A branch on something forgotten may
		// well have tested this very pointer, if it was there to be tested.
		if c.depth > 1 || c.grade == lost && c.time > bornAt {
			return
		}
		if under == nil || c.time > under.time {
			under = c
		}
	}
	key, user := r.visitKey(), r.here()
	for _, earlier := range r.suspected {
		if earlier.Site == key.site && earlier.user == user && (earlier.under == nil || under != nil) {
			return
		}
	}
	inputs, feasible := r.solveInputs(s)
	if !feasible || s.unproven {
		return
	}
	f := Fault{Site: key.site, Pointer: operand, Start: r.start, Certain: under == nil, Inputs: inputs, Events: r.story(s, null.trail)}
	for fr := r.frame; fr.caller != nil; fr = fr.caller {
		f.Calls = append(f.Calls, fr.calledAt)
	}
	slices.Reverse(f.Calls)
	r.suspected = append(r.suspected, suspectedFault{f, key, user, under})
}

// mayHaveStopped reports whether the program may have noticed the null and stopped, in code that
// the search did not follow or on the other side of a branch that it could not decide.
func (r *run) mayHaveStopped(s *state, cause *event, isLocal bool) bool {
	if s.passedGuard || !isLocal && s.stoppingCallAt > cause.time {
		return true
	}
	if cause.testedAt == 0 {
		return false
	}
	for c := s.path; c != nil && c.time > cause.testedAt; c = c.parent {
		if c.grade.isOpaque() && !c.joined && c.depth > 1 {
			return true
		}
	}
	return max(s.unknownCallAt, s.stoppingCallAt) > cause.testedAt
}

// openChoices returns the opaque branches that s took whose other sides are still under way. One
// whose other sides all end the program or throw is an assertion, and may be believed.
func (r *run) openChoices(s *state) (open []*choice) {
	for _, other := range r.states {
		if other == s || other.dead {
			continue
		}
		c, _ := divergence(s.path, other.path)
		if c == nil || !c.grade.isOpaque() {
			continue
		}
		if wentAstray := other.doomed || other.threwAt > c.time; !wentAstray || s.doomed || s.threwAt > c.time {
			open = append(open, c)
		}
	}
	return open
}

// confirmed returns the faults that stand. One under an opaque branch falls if its instruction was
// also reached harmlessly outside that branch, which may be just what tells the two cases apart.
func (r *run) confirmed() (faults []Fault) {
	for _, f := range r.suspected {
		visits := r.harmless[f.key]
		if f.under == nil || len(visits) < maxVisits && !slices.ContainsFunc(visits, func(path *choice) bool {
			outside, _ := divergence(f.under, path)
			return outside != nil
		}) {
			faults = append(faults, f.Fault)
		}
	}
	return faults
}

// calledUnknown records that the running call goes on in code that is not known, and that may
// therefore never return.
func (r *run) calledUnknown(s *state, args []value) {
	s.unknownCallAt = r.tick()
	if r.frame.f.Instrs[r.frame.at].Bits != 0 {
		return
	}
	for _, arg := range args { // as in require(n < 4)
		if sym := &r.symbols[arg.sym]; sym.lo == 0 && sym.hi == 1 {
			s.spoiled |= sym.inputs
		}
	}
	for fr := r.frame; fr != nil && fr.lastWords[fr.at]; fr = fr.caller {
		if fr.at != fr.endsWith {
			s.passedGuard = true
		}
	}
}
