package symex

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A State is what is known at one point of one path, or of several that were joined.
type State struct {
	id   int32   // it alone may write the chunks and objects that bear this
	regs []Value // of the innermost frame

	objects  table[Object]
	ranges   table[bound]
	writes   [2]*clobber // the logs of writes whose targets are not known exactly
	weakened uint64      // inputs that a join has left no longer free

	path *choice
	// isRelational says that it has assumed something of input that ranges cannot check. unproven
	// says that it was joined from states for none of which inputs could be found.
	isRelational, unproven bool

	Exception Exception
	Handling  *Handled
	throwing  bool
	threwFor  [2]int32 // the frame and the call that the last unknown exception was for
	// supposesFailure says that it has supposed unknown code to throw. It sees the handlers that only
	// such code leads to, and ends where it meets a state that has supposed no such thing.
	supposesFailure bool
	threwAt         int32

	LastType   Trace // of the object that the last method was looked up on
	failedCast Trace // a cast that has failed in the library call under way, or that is about to throw
	// The times of the last calls that were not followed and might never have returned.
	unknownCallAt, stoppingCallAt int32

	ProtectedAt int32       // when a function last began to catch faults
	Assumed     Assumptions // that a model has added
	guard       guard
	thrown      Trace // the last throw

	partition *partition // that it is in, if any
	marks     *mark
	storedAt  fieldTimes // when it last stored a pointer through one that is not known
	rounds    int        // of loops, that input has decided
	isJoined  bool       // it stands for several paths
	isBlurred bool       // paths that input or a caller tells apart were joined in it

	Threads       *thread
	isAccompanied bool  // other threads may be running
	AheadAt       int32 // when it last went on without the threads that it had to wait for; 0 if it has not
	BlockedAt     int32 // when the running thread last went on from a send that would have had to wait
	hasWaited     bool  // it is in a thread that may have had to wait

	leftAt ir.Value // the instruction by which it last left a function
	Dead   bool
	doomed bool // it is on its way to the end of the program, or to an exception
}

// End lets go of a state's memory, which the list of states would otherwise keep.
func (s *State) End() { *s = State{Dead: true, path: s.path} }

// SupposesFailure reports whether the path has supposed unknown code to throw or to fail.
func (s *State) SupposesFailure() bool { return s.supposesFailure }

// A choice is one side of a branch that a path took. Choices form a tree.
type choice struct {
	parent         *choice
	length         int32 // of the path up to here
	time           int32 // of the branch; its sides share it
	depth          int32 // of the frame that it was made in
	newest         Term  // symbols from this one on were made after the branch
	grade          Grade
	binary         bool  // the branch has one other side
	followsUnknown bool  // unknown code has run before it
	joined         bool  // it stands for several sides
	sides          int32 // how many
	branch         *branch
	side           side
}

// A branch is what the sides of one split share.
type branch struct {
	taint uint64 // the inputs that an opaque one may depend on
	sides int32
	// A side has been joined to a state from outside the branch, so that it can no longer be seen to
	// be under way. astray says that each such side was about to end the program or to throw.
	isHidden, aborts bool
}

// hideSides notes that the sides that s has taken since a choice are about to be lost sight of. It
// reports whether s depended on one whose other side had been already, or, if strict, has any.
func (s *State) hideSides(since *choice, strict bool) (depended bool) {
	for c := s.path; c != since; c = c.parent {
		if b := c.branch; c.grade.IsOpaque() {
			depended = depended || s.lostOtherSide(c) || strict && c.sides < b.sides
			b.isHidden, b.aborts = true, (b.aborts || !b.isHidden) && s.isAborting(c)
		}
	}
	return depended
}

// lostOtherSide reports whether a branch that s took has another side that counts but is out of sight.
func (s *State) lostOtherSide(c *choice) bool {
	b := c.branch
	return b.isHidden && c.sides < b.sides && (!b.aborts || s.isAborting(c))
}

// isAborting reports whether s, since a choice, has thrown or set out to end the program.
func (s *State) isAborting(c *choice) bool { return s.doomed || s.threwAt > c.time }

func (c *choice) len() int32 {
	if c == nil {
		return 0
	}
	return c.length
}

// divergence returns the first choices in which two paths differ. One is nil if its path is only
// the start of the other.
func divergence(a, b *choice) (x, y *choice) {
	for a != b {
		if a.len() >= b.len() {
			x, a = a, a.parent
		} else {
			y, b = b, b.parent
		}
	}
	return x, y
}

func (r *Run) newState() *State {
	s := &State{id: r.Tick()}
	r.states = append(r.states, s)
	return s
}

// snapshot returns a copy of s that is on no path.
func (r *Run) snapshot(s *State) *State {
	s.id = r.Tick()
	c := *s
	c.id, c.regs, c.objects, c.ranges = r.Tick(), slices.Clone(s.regs), slices.Clone(s.objects), slices.Clone(s.ranges)
	r.Steps += (len(c.regs) + len(c.objects) + len(c.ranges)) / 8
	return &c
}

// Trial returns a copy of s that is on no path, for a checker to assume more of and to report.
func (r *Run) Trial(s *State) *State { return r.snapshot(s) }

func (r *Run) clone(s *State) *State {
	if len(r.states) == cap(r.states) {
		r.states = slices.Grow(slices.DeleteFunc(r.states, func(s *State) bool { return s.Dead }), 16+len(r.states)/2)
	}
	c := r.snapshot(s)
	r.states = append(r.states, c)
	return c
}

// Split makes n states out of s, one for each side of a branch of some grade. s is the first.
func (r *Run) Split(s *State, n int, g Grade) []*State {
	sides, choices := make([]*State, n), make([]choice, n)
	time, parent, b := r.Tick(), s.path, &branch{sides: int32(n)}
	if r.Exhausted() { // so that the sides are joined again
		if !r.isJoinedAt(&choice{grade: g}) {
			r.cutShort()
		}
		g = Lost
	}
	isLibrarys := !r.IsUsersOwn()
	if g.IsOpaque() {
		r.noteUnsettled()
	}
	for i := n - 1; i >= 0; i-- {
		if sides[i] = s; i > 0 {
			sides[i] = r.clone(s)
			r.Steps += [...]int{freeCost, opaqueCost}[ir.Bool(g.IsOpaque())]
		}
		choices[i] = choice{parent: parent, length: parent.len() + 1, time: time, depth: r.Depth, newest: Term(len(r.Symbols)), side: side{isLibrarys: isLibrarys}, grade: g, binary: n == 2, followsUnknown: s.unknownCallAt != 0, sides: 1, branch: b}
		sides[i].path = &choices[i]
	}
	return sides
}

// splitOn splits s by what a value is.
func (r *Run) splitOn(s *State, n int, v Value) []*State {
	sides := r.Split(s, n, r.GradeIn(s, v))
	if sym := &r.Symbols[v.Sym]; sym.Grade.IsOpaque() {
		s.path.branch.taint = sym.Inputs
	}
	return sides
}

// Decide splits s by a truth value. Either result is nil if that side is impossible.
func (r *Run) Decide(s *State, cond Value) (yes, no *State) {
	if cond = r.Concretize(s, cond, 1, MaxDepth); cond.IsConst() {
		if cond.Off&1 != 0 {
			return s, nil
		}
		return nil, s
	}
	parent, steps := s.path, r.Steps
	sides := r.splitOn(s, 2, cond)
	yes, no = sides[0], sides[1]
	switch canHold, canFail := r.Assume(yes, cond, 1, Truths[1]), r.Assume(no, cond, 1, Truths[0]); {
	case canHold && canFail:
		return yes, no
	case canHold:
		s.path, no.Dead, r.Steps = parent, true, steps
		return s, nil
	}
	*s, no.Dead = *no, true // a caller may count on s being one of the results
	s.path, r.Steps = parent, steps
	return nil, s
}

// Decided says whether a condition holds. If input decides that, it does for s, and a state in
// which it does not runs the instruction again.
func (r *Run) Decided(s *State, cond Value) ir.Answer {
	if cond = r.Concretize(s, cond, 1, MaxDepth); !cond.IsConst() && (r.GradeIn(s, cond) != Free || r.Exhausted()) {
		return ir.Unsure
	}
	yes, no := r.Decide(s, cond)
	if yes != nil && no != nil {
		r.Frame.work = append(r.Frame.work, resumption{no, r.Frame.At})
	}
	return answer(yes != nil)
}
