package witness

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A state is what is known at one point of one path, or of several that were joined.
type state struct {
	id   int32   // it alone may write the chunks and objects that bear this
	regs []value // of the innermost frame

	objects table[object]
	ranges  table[bound]
	writes  [2]*clobber // the logs of writes whose targets are not known exactly
	spoiled uint64      // inputs that a join has left no longer free

	path *choice
	// intricate says that it has assumed something of input that ranges cannot check. unproven
	// says that it was joined from states for none of which inputs could be found.
	intricate, unproven bool

	exception exception
	handling  *handled
	throwing  bool
	threwFor  [2]int32 // the frame and the call that the last unknown exception was for
	// isConjured says that it has supposed unknown code to throw. It sees the handlers that only
	// such code leads to, and ends where it meets a state that has supposed no such thing.
	isConjured bool
	threwAt    int32

	lastType   trail // of the object that the last method was looked up on
	failedCast trail // a cast that has failed in the library call under way, or that is about to throw
	// The times of the last calls that were not followed and might never have returned.
	unknownCallAt, stoppingCallAt int32

	// passedGuard says that it has come through a branch that only calls unknown code, as in
	// "if (bad) die();", which is written for a function that does not return. It is also set
	// where it depends on an opaque branch that its path no longer shows.
	passedGuard bool
	thrown      trail // the last throw
	found       foundNull

	threads       *thread
	isAccompanied bool  // other threads may be running
	aheadAt       int32 // when it last went on without the threads that it had to wait for; 0 if it has not
	blockedAt     int32 // when the running thread last went on from a send that would have had to wait
	hasWaited     bool  // it is in a thread that may have had to wait

	leftAt ir.Value // the instruction by which it last left a function
	dead   bool
	doomed bool // it is on its way to the end of the program, or to an exception
}

// end lets go of a state's memory, which the list of states would otherwise keep.
func (s *state) end() { *s = state{dead: true, path: s.path} }

// A choice is one side of a branch that a path took. Choices form a tree.
type choice struct {
	parent *choice
	length int32 // of the path up to here
	time   int32 // of the branch; its sides share it
	depth  int32 // of the frame that it was made in
	newest term  // symbols from this one on were made after the branch
	grade  grade
	binary bool  // the branch has one other side
	joined bool  // it stands for several sides
	sides  int32 // how many
	branch *branch
	side   *side // in a second look
}

// A branch is what the sides of one split share.
type branch struct {
	taint uint64 // the inputs that an opaque one may depend on
	sides int32
	// A side has been joined to a state from outside the branch, so that it can no longer be seen to
	// be under way. astray says that each such side was about to end the program or to throw.
	swallowed, astray bool
}

// swallow notes that the sides that s has taken since a choice are about to be lost sight of. It
// reports whether s depended on one whose other side had been already, or, if strict, has any.
func (s *state) swallow(since *choice, strict bool) (depended bool) {
	for c := s.path; c != since; c = c.parent {
		if b := c.branch; c.grade.isOpaque() {
			depended = depended || s.lostOtherSide(c) || strict && c.sides < b.sides
			b.swallowed, b.astray = true, (b.astray || !b.swallowed) && s.wentAstray(c)
		}
	}
	return depended
}

// lostOtherSide reports whether a branch that s took has another side that counts but is out of sight.
func (s *state) lostOtherSide(c *choice) bool {
	b := c.branch
	return b.swallowed && c.sides < b.sides && (!b.astray || s.wentAstray(c))
}

// wentAstray reports whether s, since a choice, has thrown or set out to end the program.
func (s *state) wentAstray(c *choice) bool { return s.doomed || s.threwAt > c.time }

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

func (r *run) newState() *state {
	s := &state{id: r.tick()}
	r.states = append(r.states, s)
	return s
}

// snapshot returns a copy of s that is on no path.
func (r *run) snapshot(s *state) *state {
	s.id = r.tick()
	c := *s
	c.id, c.regs, c.objects, c.ranges = r.tick(), slices.Clone(s.regs), slices.Clone(s.objects), slices.Clone(s.ranges)
	r.steps += (len(c.regs) + len(c.objects) + len(c.ranges)) / 8
	return &c
}

func (r *run) clone(s *state) *state {
	if len(r.states) == cap(r.states) {
		r.states = slices.Grow(slices.DeleteFunc(r.states, func(s *state) bool { return s.dead }), 16+len(r.states)/2)
	}
	c := r.snapshot(s)
	r.states = append(r.states, c)
	return c
}

// split makes n states out of s, one for each side of a branch of some grade. s is the first.
func (r *run) split(s *state, n int, g grade) []*state {
	sides, choices := make([]*state, n), make([]choice, n)
	time, parent, b := r.tick(), s.path, &branch{sides: int32(n)}
	if r.exhausted() { // so that the sides are joined again
		g, r.result.Exhausted = max(g, lost), true
	}
	if g.isOpaque() {
		r.noteUnsettled()
	}
	for i := n - 1; i >= 0; i-- {
		if sides[i] = s; i > 0 {
			sides[i] = r.clone(s)
			r.steps += [...]int{freeCost, opaqueCost}[ir.Bool(g.isOpaque())]
		}
		choices[i] = choice{parent: parent, length: parent.len() + 1, time: time, depth: r.depth, newest: term(len(r.symbols)), grade: g, binary: n == 2, sides: 1, branch: b}
		sides[i].path = &choices[i]
	}
	return sides
}

// splitOn splits s by what a value is.
func (r *run) splitOn(s *state, n int, v value) []*state {
	sides := r.split(s, n, r.gradeIn(s, v))
	if sym := &r.symbols[v.sym]; sym.grade.isOpaque() {
		s.path.branch.taint = sym.inputs
	}
	return sides
}

// decide splits s by a truth value. Either result is nil if that side is impossible.
func (r *run) decide(s *state, cond value) (yes, no *state) {
	if cond = r.settle(s, cond, 1, maxDepth); cond.isConst() {
		if cond.off&1 != 0 {
			return s, nil
		}
		return nil, s
	}
	parent, steps := s.path, r.steps
	sides := r.splitOn(s, 2, cond)
	yes, no = sides[0], sides[1]
	switch canHold, canFail := r.assume(yes, cond, 1, truths[1]), r.assume(no, cond, 1, truths[0]); {
	case canHold && canFail:
		return yes, no
	case canHold:
		s.path, no.dead, r.steps = parent, true, steps
		return s, nil
	}
	*s, no.dead = *no, true // a caller may count on s being one of the results
	s.path, r.steps = parent, steps
	return nil, s
}
