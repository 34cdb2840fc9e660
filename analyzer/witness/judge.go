package witness

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A suspectedFault stands unless the rest of the search casts doubt on it.
type suspectedFault struct {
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

func (r *run) visitKey() visitKey {
	outermost := r.frame
	for outermost.caller != nil {
		outermost = outermost.caller
	}
	return visitKey{outermost.at, ir.Site{Func: r.frame.sym, Index: r.frame.at}}
}

// judge records a fault, unless the path to it assumes what the program may rule out.
func (r *run) judge(s *state, e evidence) {
	key := r.visitKey()
	f := Fault{Kind: e.kind, Site: e.site, Pointer: e.operand, Class: e.class, As: e.as}
	if f.Site.Func == 0 {
		f.Site = key.site
		for fr := r.frame; fr.caller != nil; fr = fr.caller {
			f.Calls = append(f.Calls, fr.calledAt)
		}
		slices.Reverse(f.Calls)
	} else {
		key = visitKey{}
	}
	if r.look.isOn {
		r.judgeLikely(s, e, f)
		return
	}
	under, ok := r.weigh(s, e)
	r.look.isWanted = r.look.isWanted || !ok && !r.muted && r.fateOf(e.object) != unknownFate && r.frame.caller == nil
	if !ok {
		return
	}
	f.Certain, f.Events = under == nil && !r.facts.Function(r.start).IsRecovered, r.story(s, e)
	if slices.ContainsFunc(r.suspected, func(earlier suspectedFault) bool {
		return f.repeats(&earlier.Fault) && (earlier.under == nil || under != nil)
	}) {
		return
	}
	if f.Inputs, ok = r.solveInputs(s); ok && !s.unproven {
		r.doubt(f.Site)
		r.suspected = append(r.suspected, suspectedFault{f, key, under})
	}
}

// weigh reports whether what a path has assumed leaves its evidence standing, and returns the
// innermost opaque branch that it is still under.
func (r *run) weigh(s *state, e evidence) (under *choice, ok bool) {
	if r.muted || r.givesUp() || r.mayHaveStopped(s, e) || r.mayContradict(s) {
		return nil, false
	}
	// Joins may have hidden the branch at which a call that was not followed has thrown.
	if thrown := &r.events[s.thrown]; e.kind > NullAccess && thrown.Subject == 0 && thrown.time > e.since && !r.prog.Managed {
		return nil, false
	}
	// A generic function is also instantiated for calls that a test of its type rules out.
	if r.prog.Symbols[r.start].Func.IsInstance && e.kind <= FailedAssertion {
		return nil, false
	}
	for _, c := range r.openChoices(s) {
		// A callee's branch may be there for other callers. A later branch on something forgotten
		// may well have looked for this very fault. One on the caller's state cannot have tested a
		// null that the path has made, but may say who owns an object or what it is.
		if c.depth > 1 || r.prog.Symbols[r.start].Func.IsInstance || c.time > e.since && (c.grade == lost || e.kind > NullAccess) {
			return nil, false
		}
		// What came back with the null, such as an error, may be there to say so.
		if r.prog.Managed && c.time > e.since && r.events[r.events[e.trail].cause].Site.Func != r.start {
			return nil, false
		}
		// An optimiser makes the branches of callees the function's own, and copies code into them.
		if r.prog.Symbols[r.start].Func.Optimised && (c.time > e.since || e.kind > NullAccess) {
			return nil, false
		}
		if under == nil || c.time > under.time {
			under = c
		}
	}
	return under, true
}

// mayContradict reports whether a path has taken one side of an opaque branch that depends on input,
// and has also assumed something of that input.
func (r *run) mayContradict(s *state) bool {
	var taint, assumed uint64
	for c := s.path; c != nil; c = c.parent {
		if c.sides < c.branch.sides {
			taint |= c.branch.taint
		}
	}
	if taint == 0 {
		return false
	}
	differences(&s.ranges, new(table[bound]), func(_ int32, b, _ *bound) bool {
		if sym := &r.symbols[b.sym]; sym.grade == free && (sym.hi != maxAddress || b.set.has(0)) && !slices.Equal(b.set, between(sym.lo, sym.hi)) {
			assumed |= sym.inputs
		}
		return true
	})
	return r.tiedInputs(taint, func(*inputText) bool { return true })&assumed != 0
}

// mayHaveStopped reports whether the program may have noticed the fault and stopped, in code that
// the search did not follow or on the other side of a branch that it could not decide.
func (r *run) mayHaveStopped(s *state, e evidence) bool {
	cause := &r.events[r.events[e.trail].cause]
	if s.passedGuard || r.thread == nil && s.aheadAt > e.since || r.thread != nil && s.blockedAt > e.since || !e.private && s.stoppingCallAt > max(cause.time, e.since) {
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
		if other == s || other.dead || other.isConjured && !s.isConjured {
			continue
		}
		c, _ := divergence(s.path, other.path)
		r.steps += 1 + int(s.path.len()-c.len())/8
		if c == nil || !c.grade.isOpaque() {
			continue
		}
		if !other.wentAstray(c) || s.wentAstray(c) {
			open = append(open, c)
		}
	}
	r.steps += int(s.path.len()) / 8
	for c := s.path; c != nil; c = c.parent {
		if s.lostOtherSide(c) {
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
		if f.under == nil || !r.gaveUp && len(visits) < maxVisits && !slices.ContainsFunc(visits, func(path *choice) bool {
			outside, _ := divergence(f.under, path)
			return outside != nil
		}) {
			faults = append(faults, f.Fault)
		}
	}
	return faults
}
