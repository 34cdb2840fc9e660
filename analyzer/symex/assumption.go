package symex

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Assumptions are what a path takes on trust, besides the sides of its branches.
type Assumptions uint32

// The assumptions.
const (
	NoInput           Assumptions = 1 << iota // no input was found that takes the path
	SupposedNull                              // a pointer is null, or an index out of range, only because the program allows for that
	Requested                                 // a checker has asked for that to be supposed
	GuessedValue                              // a branch on the way is on what the run has failed to work out, and not on the program's data
	NoPath                                    // only the alias facts speak for the fault
	CastIsUnseen                              // no run has got to the cast at fault, and seen which objects it gets
	ChosenTwice                               // it chooses some input, and also the side of an opaque branch that depends on that
	AskedTwice                                // it reads one place twice, with different answers
	NotStopped                                // code that was not followed, and that seems to be there to stop the path, returns
	NotNoticed                                // other code that may have seen the fault coming lets it through
	ReturnsAsWritten                          // unknown code returns where the program has a result ready for that
	CallAfterCause                            // unknown code has run since the cause
	StopAfterCause                            // and it may end the program
	CallAfterParting                          // likewise, since the state was kept apart
	ThrowAfterCause                           // a call that was not followed has thrown since the cause
	ThrowIsReached                            // an opaque branch leads to the throw that is at fault
	UnknownFailure                            // unknown code throws or fails
	HarmlessElsewhere                         // outside its innermost opaque branch, the instruction was reached without a fault
	KeptApart                                 // it is in a partition, under some opaque branch
	CauseInCallee                             // the null comes with other results, from another function
	GenericInstance                           // the starting function also has the branches for its other instances
	Optimised                                 // the starting function has its callees' branches for its own
	NotRecovered                              // its callers do not catch faults, though all that the program has do
	Unvouched                                 // nothing says that what the program does not contain behaves as the path needs
	OnlyInput                                 // the run has started with no object that it knows nothing of
	ByStandard                                // a library does what its standard lets it, whatever a run has seen it do
)

// A Branch is an opaque one, of which a path has taken only some sides.
type Branch struct {
	Code ir.Site // that the user has written for this side alone, if any

	IsAssertion  bool // its other sides all end the program or throw
	IsOfSwitch   bool
	InCallee     bool
	InLibrary    bool
	OnLostValue  bool // and not on the callers' state
	TestsMaker   bool // it is on the result of the call that allocated the object at fault
	AfterBirth   bool // of that object
	AfterCause   bool
	AfterParting bool // from the states that do not have the fault
}

func (b Branch) isLike(other Branch) bool {
	b.Code, other.Code = ir.Site{}, ir.Site{}
	return b == other
}

func (r *Run) assumptionsOf(s *State, v *Violation) (all Assumptions) {
	start, thrown, partedAt := r.Prog.Symbols[r.Start].Func, &r.Records[s.thrown], r.partedAt(s, v)
	cause := &r.Records[r.Records[v.Trace].Cause]
	add := func(a Assumptions, holds bool) {
		if holds {
			all |= a
		}
	}
	add(ChosenTwice, r.mayContradict(s))
	add(AskedTwice, r.asksTwice(s))
	add(NotStopped, s.guard == stoppingGuard || r.Thread == nil && s.AheadAt > v.Since || r.Thread != nil && s.BlockedAt > v.Since)
	add(NotNoticed, r.mayHaveNoticed(s, v))
	add(ReturnsAsWritten, s.guard == returningGuard)
	add(CallAfterCause, max(s.unknownCallAt, s.stoppingCallAt) > v.Since)
	add(StopAfterCause, s.stoppingCallAt > v.Since)
	add(CallAfterParting, partedAt != 0 && max(s.unknownCallAt, s.stoppingCallAt) > partedAt)
	// Joins may have hidden the branch at which it was thrown.
	add(ThrowAfterCause, thrown.Subject == 0 && thrown.Time > v.Since && !r.Prog.Managed)
	add(SupposedNull, r.isSupposed(v))
	add(Requested, r.Reason() != nil)
	add(GuessedValue, r.branchesOnGuess(s, v.Since))
	add(UnknownFailure, s.supposesFailure)
	add(KeptApart, r.partition != nil && !r.partition.isExact)
	add(CauseInCallee, r.Prog.Managed && cause.Site.Func != r.Start)
	add(GenericInstance, start.IsInstance)
	add(Optimised, start.Optimised)
	add(NotRecovered, r.Facts.Function(r.Start).IsRecovered)
	add(Unvouched, r.restsOnUnknown(s))
	return all | s.Assumed | v.Assumed
}

// restsOnUnknown reports whether a path has taken only some sides of a branch on what unknown code has given. A run
// from main has no callers, so there such code may be behind any opaque branch after its call.
func (r *Run) restsOnUnknown(s *State) bool {
	for c := s.path; c != nil; c = c.parent {
		if c.isDecided() && (c.branch.taint&unknownResult != 0 || r.IsMain && c.followsUnknown) {
			return true
		}
	}
	return false
}

// isSupposed reports whether a violation is of a null that nothing on its path has made.
func (r *Run) isSupposed(v *Violation) bool {
	kind := r.Records[r.Records[v.Trace].Cause].Kind
	return kind == FoundNull || r.Reason() != nil
}

// partedAt returns when a state last met one that does not have a fault, or 0.
func (r *Run) partedAt(s *State, v *Violation) (at int32) {
	if obj := r.ObjectAt(s, v.Subject.Sym); obj != nil {
		at = obj.metAt
	}
	if r.partition != nil {
		at = max(at, r.partition.partedAt)
	}
	if cause := &r.Records[r.Records[v.Trace].Cause]; cause.Kind == FoundNull {
		at = cause.Time
	}
	if at != 0 {
		at = max(at, v.Since)
	}
	return at
}

// branchesOf returns the opaque branches that a path has decided, and the innermost that is no assertion.
func (r *Run) branchesOf(s *State, v *Violation) (branches []Branch, under *choice) {
	var open []*choice
	if r.partition == nil {
		open = r.openChoices(s)
	}
	subject, partedAt := &r.Symbols[v.Subject.Sym], r.partedAt(s, v)
	for c := s.path; c != nil; c = c.parent {
		// The other sides are not under way beside a partition, so only the code can tell what they do.
		isOpen := slices.Contains(open, c) || r.partition != nil && c.isDecided() && (!c.side.isAssertion || s.isAborting(c))
		if !isOpen && !c.isDecided() {
			continue
		}
		if under == nil && isOpen {
			under = c
		}
		branches = append(branches, Branch{
			Code: c.side.code, IsAssertion: !isOpen, IsOfSwitch: c.branch.sides > 2, InCallee: c.depth > 1, InLibrary: c.side.isLibrarys, OnLostValue: c.grade == Lost,
			TestsMaker: c.side.testsCall != ir.None && c.side.testsCall == subject.BornIn,
			AfterBirth: c.time > subject.Born, AfterCause: c.time > v.Since, AfterParting: partedAt != 0 && c.time > partedAt,
		})
	}
	return branches, under
}

// openChoices returns the opaque branches that s took whose other sides are still under way. One
// whose other sides all end the program or throw is an assertion.
func (r *Run) openChoices(s *State) (open []*choice) {
	for _, other := range r.states {
		if other == s || other.Dead || other.supposesFailure && !s.supposesFailure {
			continue
		}
		c, _ := divergence(s.path, other.path)
		r.Steps += 1 + int(s.path.len()-c.len())/8
		if c != nil && c.grade.IsOpaque() && (!other.isAborting(c) || s.isAborting(c)) {
			open = append(open, c)
		}
	}
	r.Steps += int(s.path.len()) / 8
	for c := s.path; c != nil; c = c.parent {
		if s.lostOtherSide(c) {
			open = append(open, c)
		}
	}
	return open
}

// mayContradict reports whether a path has taken one side of an opaque branch that depends on input,
// and has also assumed something of that input.
func (r *Run) mayContradict(s *State) bool {
	var taint, assumed uint64
	for c := s.path; c != nil; c = c.parent {
		if c.sides < c.branch.sides {
			taint |= c.branch.taint
		}
	}
	if taint == 0 {
		return false
	}
	for t, set := range r.Constraints(s) {
		if sym := &r.Symbols[t]; sym.Grade == Free && (sym.Hi != maxAddress || set.has(0)) && !slices.Equal(set, Between(sym.Lo, sym.Hi)) {
			assumed |= sym.Inputs
		}
	}
	return r.tiedInputs(taint, func(*inputText) bool { return true })&assumed != 0
}

// mayHaveNoticed reports whether the program may have noticed the fault and stopped, in code that
// the run did not follow or on the other side of a branch that it could not decide.
func (r *Run) mayHaveNoticed(s *State, v *Violation) bool {
	cause := &r.Records[r.Records[v.Trace].Cause]
	if !v.IsPrivate && s.stoppingCallAt > max(cause.Time, v.Since) {
		return true
	}
	if cause.testedAt == 0 {
		return false
	}
	for c := s.path; c != nil && c.time > cause.testedAt; c = c.parent {
		if c.grade.IsOpaque() && !c.joined && c.depth > 1 {
			return true
		}
	}
	return max(s.unknownCallAt, s.stoppingCallAt) > cause.testedAt
}

// branchesOnGuess reports whether a path has, since some time, decided a branch on a value that is read from no object.
func (r *Run) branchesOnGuess(s *State, since int32) bool {
	var isData func(v Value, depth int) bool
	isData = func(v Value, depth int) bool {
		sym := &r.Symbols[v.Sym]
		if sym.Kind == DerivedSymbol && depth > 0 {
			return isData(sym.A, depth-1) || isData(sym.B, depth-1)
		}
		return sym.Grade == Contextual || sym.Kind == LoadedSymbol && r.Symbols[sym.A.Sym].Kind != ResultSymbol || sym.Kind == CastSymbol
	}
	if r.Records[s.thrown].Time > since { // as on what a handler has got
		return true
	}
	for c := s.path; c != nil && c.time > since; c = c.parent {
		if c.isDecided() && !c.side.isAssertion && (!c.side.condition.IsConst() || c.depth == 1) && !isData(c.side.condition, MaxDepth) {
			return true
		}
	}
	return false
}

// asksTwice reports whether a path has branched on what is at one address, and again after something
// that may have changed it. Most often nothing has, and the answers must agree.
func (r *Run) asksTwice(s *State) (twice bool) {
	loads := map[uint64]Term{}
	var place func(v Value, depth int) uint64 // a hash of how it is found, but not of when
	place = func(v Value, depth int) uint64 {
		sym, hash := &r.Symbols[v.Sym], uint64(v.Sym)
		if depth < MaxDepth && sym.Kind == DerivedSymbol {
			hash = place(sym.A, depth+1)*31 + place(sym.B, depth+1)
		} else if depth < MaxDepth && sym.Kind == LoadedSymbol {
			hash = place(sym.A, depth+1)*0x9e3779b97f4a7c15 + 1
			twice = twice || cmp.Or(loads[hash], v.Sym) != v.Sym
			loads[hash] = v.Sym
		}
		return hash<<16 ^ hash>>48 + uint64(v.Off)
	}
	for c := s.path; c != nil && !twice; c = c.parent {
		if c.isDecided() {
			place(c.side.condition, 0)
		}
	}
	return twice
}
