package symex

import (
	"iter"

	"github.com/pegaa/pegaa/frontend/ir"
)

// What a summary needs of a run: how the states stand that have left a function, and how a call is
// given the same effect without running it.

// An Outcome is how a function ends, whatever it is called with. It holds until its run is used again.
type Outcome struct {
	Args      []Value
	Exits     []Exit // together they cover each way to return or to throw
	Apart     []Exit // partitions, which cover nothing
	HasFaults bool
	HandsOn   bool // it may have given a pointer to code, or put it in a place, that is not followed
	IsPartial bool // some paths were not followed to their end
	Steps     int
}

// An Exit is a state that has left the function.
type Exit struct {
	*State
	Results []Value
	Course
	StoppedAt int32 // when it last called what may end the program
	// Of a partition: what it is kept for, and the code of the last side that it has taken on trust.
	Subject Value
	Side    Supposition
}

// A Course is what a path has been through, besides its writes.
type Course struct {
	Throws        bool
	IsJoined      bool // so not all that its constraints allow need lead here
	CallsUnknown  bool
	MayStop       bool
	PassesGuard   bool
	SupposesError bool // unknown code has failed
}

// A Supposition is a side of a branch that a partition takes on trust.
type Supposition struct {
	Code          ir.Site
	Rank          int
	IsProvisional bool
	// Reason is why a checker has asked for it, if one has. Such a partition is never dropped.
	Reason any `json:"-"`
	// IsPrime says that a fault in it would be reported, so that it is worth following through a long function.
	IsPrime bool `json:"-"`
}

// maxCasesWeight is the size up to which a function has a case for each side of a branch on its callers' state.
const maxCasesWeight = 300

// Summarise runs a function with arguments and memory of which nothing is known. What its callers may know keeps its
// states apart. begin is told the arguments.
func (r *Run) Summarise(fn ir.Sym, begin func(args []Value)) Outcome {
	r.reset(fn)
	r.isSummarising, r.partitions.likely, r.lastStep = true, partitionsBudget/4, overrun/4
	r.keepsCases = r.planOf(fn).weight <= maxCasesWeight
	s := r.newState()
	o := Outcome{Args: r.arguments(s)}
	begin(o.Args)
	done, apart := r.enter(s, fn, append([]Value(nil), o.Args...), ir.Site{}, r.budgets.Inner)
	for _, s := range done {
		o.Exits = append(o.Exits, r.exitOf(s))
	}
	for _, s := range apart {
		if e, p := r.exitOf(s), s.partition; !s.throwing && s.isBoundSince(p.partedAt) {
			e.Subject, e.Side = p.subject, Supposition{Code: s.path.lastDecided().code, Rank: p.rank, IsProvisional: p.partedAt == 0}
			o.Apart = append(o.Apart, e)
		}
	}
	o.HasFaults, o.HandsOn, o.IsPartial, o.Steps = len(r.faults) > 0, r.hasHandedOn, len(r.result.Cut) > 0, r.Steps+r.partitions.spent
	return o
}

func (r *Run) exitOf(s *State) Exit {
	return Exit{State: s, Results: s.regs, StoppedAt: max(s.stoppingCallAt, s.unknownCallAt), Course: Course{
		Throws: s.throwing, IsJoined: s.isJoined, CallsUnknown: s.unknownCallAt != 0 || s.Threads != nil, MayStop: s.stoppingCallAt != 0 || s.unproven,
		PassesGuard: s.guard != noGuard, SupposesError: s.supposesFailure,
	}}
}

// isBoundSince reports whether no opaque branch, from some time on, could have kept s from where it is. Time 0 is never.
func (s *State) isBoundSince(time int32) bool {
	for c := s.path; c != nil && c.time > time && time != 0; c = c.parent {
		if c.isDecided() && !c.side.isAssertion {
			return false
		}
	}
	return true
}

func (c *choice) lastDecided() side {
	for ; c != nil; c = c.parent {
		if c.isDecided() && !c.side.isAssertion {
			return c.side
		}
	}
	return side{}
}

// Writes returns the symbol that each write of a state has gone through. It is 0 where any may have been hit.
func (r *Run) Writes(s *State) iter.Seq[Term] {
	return func(yield func(Term) bool) {
		for _, w := range s.writes {
			for ; w != nil; w = w.prev {
				if !yield(w.base) {
					return
				}
			}
		}
	}
}

// Holds reports whether nothing can have changed a cell of an object since it was written.
func (r *Run) Holds(s *State, obj *Object, c *Cell) bool { return r.changedAt(s, obj.Base, c, 0) == 0 }

// IsTested reports whether the null of a trace has been compared, or given to unknown code.
func (r *Run) IsTested(t Trace) bool { return r.Records[r.Records[t].Cause].testedAt != 0 }

// LoadAs reads memory as the load at some site would.
func (r *Run) LoadAs(s *State, pointer Value, bits uint8, site ir.Site) Value {
	fn := r.Facts.Function(site.Func)
	if fn == nil {
		return r.Load(s, pointer, bits, 0)
	}
	_, in := r.Prog.At(site)
	return r.loadBy(s, pointer, bits, in.Flags, site, r.Facts.Accessed(fn, site.Index))
}

// Undergo gives a state what a callee's path has been through.
func (r *Run) Undergo(s *State, c Course, args []Value) {
	if c.MayStop {
		s.stoppingCallAt = r.Tick()
	}
	if c.CallsUnknown || c.MayStop {
		for _, arg := range args {
			r.NoteTest(arg)
		}
		r.CalledUnknown(s, args)
	}
	if c.PassesGuard {
		s.guard = stoppingGuard
	}
}

// SplitCall makes n states of s, for the ways in which the running call may go. Unless input chooses
// between them, they count as the sides of a branch in the callee.
func (r *Run) SplitCall(s *State, n int, g Grade) []*State {
	if n == 1 {
		return []*State{s}
	}
	sides := r.Split(s, n, g)
	for _, t := range sides {
		t.path.depth++
	}
	if s.path.grade.IsOpaque() {
		s.path.branch.taint = r.taint
	}
	return sides
}

// Rejoin merges the states in which the running call has returned, and queues them.
func (r *Run) Rejoin(states []*State) {
	fr := r.Frame
	for _, s := range r.merge(states, junction{block: fr.block, at: fr.At + 1}) {
		r.GoOn(s)
	}
}

// Suppose lets a copy of s go on after the running instruction, as a partition in which that has gone some way.
// The function makes it so, and returns the subject.
func (r *Run) Suppose(s *State, side Supposition, realise func(*State) (subject Value, ok bool)) {
	if r.partition != nil || r.muted || r.partitions.likely <= 0 && side.Reason == nil || r.Depth > maxPartitionDepth || s.supposesFailure {
		return
	}
	steps, p := r.Steps, &partition{rank: side.Rank, reason: side.Reason, isPrime: side.IsPrime}
	t := r.fork(s, p)
	if side.Reason != nil { // all that matters of the way here is that there is one
		t.path, t.guard = nil, noGuard
	}
	t.path = &choice{parent: t.path, length: t.path.len() + 1, time: r.Tick(), depth: r.Depth + 1, newest: Term(len(r.Symbols)), grade: Lost, sides: 1, branch: &branch{sides: 2}}
	t.path.side.code = side.Code
	var ok bool
	if p.subject, ok = realise(t); ok {
		p.partedAt = r.Tick() * int32(ir.Bool(!side.IsProvisional))
		r.park(t, junction{block: r.Frame.block, at: r.Frame.At + 1})
	}
	r.partitions.likely, r.Steps = r.partitions.likely-(r.Steps-steps), steps
}
