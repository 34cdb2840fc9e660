package symex

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A Fault is something that goes wrong, with the path that leads to it and what that path assumes.
type Fault struct {
	Rule    string
	Site    ir.Site
	Pointer ir.Value   // the operand at fault, if there is one
	Class   ir.DynType // of the object at fault, if that is known
	UsedAs  string     // the class that it is taken for, if that is the fault
	Detail  string     // for its rule's message
	Calls   []ir.Site  // that are under way, outermost first
	Inputs  []Input
	Events  []Event // oldest first

	Assumed  Assumptions
	Branches []Branch // newest first
	Evidence Evidence
	Grounds  []Event // of its evidence, which are told first
	Source   ir.Site // of the value that is supposed to be null, unless no caller can rule that out
	Points   int     // how much speaks for it, if it may be weighed
}

// Has reports whether the story of a fault has an event of some kind.
func (f *Fault) Has(kind EventKind) bool {
	return slices.ContainsFunc(f.Events, func(e Event) bool { return e.Kind == kind })
}

// Evidence is a reason to think that the program counts on the state at a fault. 0 is none.
type Evidence uint8

// A Violation is what a checker has against the running instruction.
type Violation struct {
	Rule    string
	Site    ir.Site // where the fault stands, if that is elsewhere
	Operand ir.Value
	Class   ir.DynType
	UsedAs  string
	Detail  string

	Subject Value // the null, or the object at fault
	Trace   Trace // how it got here
	Created Trace // the event that gave the object its class
	Ending  EventKind
	Source  ir.Site

	Since     int32       // the time from which a branch could have looked for the fault
	Assumed   Assumptions // besides what the path has
	IsPrivate bool        // no code that was stepped over can have seen it
	// Evidence, unless it is nil, is asked once the path's branches are known.
	Evidence func(*Fault) Evidence
}

type recordedFault struct {
	Fault
	key   visitKey
	under *choice // the innermost opaque branch that it depends on, or nil
}

// A visitKey is an instruction, as reached from one instruction of the starting function.
type visitKey struct {
	from ir.Value
	site ir.Site
}

// maxVisits bounds the harmless visits that are remembered for one key.
const maxVisits = 8

func (r *Run) visitKey() visitKey { return visitKey{r.Outermost().At, r.Site()} }

// maxFaults bounds those of one run. A fault that assumes nothing is always kept.
const maxFaults = 200

// Report records a fault with all that the path to it has assumed.
func (r *Run) Report(s *State, v Violation) {
	if r.muted || r.givesUp() || !r.partition.concerns(r, v.Subject) {
		return
	}
	f := recordedFault{Fault: Fault{Rule: v.Rule, Site: v.Site, Pointer: v.Operand, Class: v.Class, Source: v.Source, UsedAs: v.UsedAs, Detail: v.Detail}}
	if f.Site.Func == 0 {
		f.key = r.visitKey()
		f.Site = f.key.site
		for fr := r.Frame; fr.Caller != nil; fr = fr.Caller {
			f.Calls = append(f.Calls, fr.calledAt)
		}
		slices.Reverse(f.Calls)
	}
	f.Assumed = r.assumptionsOf(s, &v) | r.Records[v.Trace].assumed
	f.Branches, f.under = r.branchesOf(s, &v)
	if r.Hooks.Fault != nil && f.Assumed&(NotStopped|NotNoticed|KeptApart|SupposedNull) == 0 {
		r.Hooks.Fault(s)
	}
	f.Events = r.story(s, &v, nil)
	if v.Evidence != nil {
		f.Evidence = v.Evidence(&f.Fault)
	}
	isLikely := f.Evidence != 0 && f.under != nil
	if len(r.faults) >= maxFaults && (f.Assumed != 0 || f.under != nil) && !isLikely || slices.ContainsFunc(r.faults, f.isCoveredBy) {
		return
	}
	var isFeasible bool
	if f.Inputs, isFeasible = r.solveInputs(s); !isFeasible || s.unproven {
		f.Assumed |= NoInput
	}
	if isLikely && !r.isSupposed(&v) {
		f.Events = r.story(s, &v, f.under)
	}
	f.Events = slices.Concat(f.Grounds, f.Events)
	r.Doubt(f.Site)
	r.faults = append(r.faults, f)
}

// isCoveredBy reports whether an earlier fault says as much, and assumes no more.
func (f *recordedFault) isCoveredBy(earlier recordedFault) bool {
	isOpen := func(b Branch) bool { return !b.IsAssertion }
	isNew := func(b Branch) bool { return isOpen(b) && !slices.ContainsFunc(f.Branches, b.isLike) }
	return f.Site == earlier.Site && f.Rule == earlier.Rule && earlier.Assumed&^f.Assumed == 0 && !slices.ContainsFunc(earlier.Branches, isNew) &&
		(f.Evidence == 0 || earlier.Evidence == f.Evidence && earlier.Points >= f.Points || earlier.under == nil) && slices.Equal(f.Calls, earlier.Calls) && slices.Equal(f.ends(), earlier.ends())
}

// ends returns the events of a fault that do more than carry a value along.
func (f *Fault) ends() []Event {
	const ends = NullCauses | 1<<Freed | 1<<Closed | 1<<Created | 1<<Destroyed | 1<<Terminates | 1<<LeavesThread | 1<<Unreachable
	return slices.DeleteFunc(slices.Clone(f.Events), func(e Event) bool { return !ends.Has(e.Kind) })
}

// finishFaults adds what only the whole run can tell. An instruction that was also reached harmlessly,
// outside the branch that a fault is under, may be told from it by just that branch.
func (r *Run) finishFaults() (faults []Fault) {
	for _, f := range r.faults {
		visits := r.harmless[f.key]
		if f.under != nil && (r.gaveUp || len(visits) >= maxVisits || slices.ContainsFunc(visits, func(path *choice) bool {
			outside, _ := divergence(f.under, path)
			return outside != nil
		})) {
			f.Assumed |= HarmlessElsewhere
		}
		if r.result.IsCutShort {
			f.Assumed |= GuessedValue
		}
		if !r.takesObjects() {
			f.Assumed |= OnlyInput
		}
		faults = append(faults, f.Fault)
	}
	return faults
}
