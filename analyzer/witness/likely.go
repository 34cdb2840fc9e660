package witness

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A side is what a second look knows of one side of a branch.
type side struct {
	code       ir.Site  // that is written for it alone, if any
	isLibrarys bool     // a library has branched
	condition  value    // what was branched on
	testsCall  ir.Value // the starting function's call whose result that is, if any
}

// noteSide records which code a state goes to from a branch that it has just been split by. Block 0 is none.
func (r *run) noteSide(s *state, before *choice, condition ir.Value, to ir.BlockID) {
	fr := r.frame
	if s == nil || s.path == before || !r.look.isOn {
		return
	}
	s.path.side = &side{isLibrarys: !r.isUsersOwn(), condition: r.value(s, condition, 64)}
	if to != 0 && !fr.fallenInto[to] && r.isUsersOwn() {
		s.path.side.code = ir.Site{Func: fr.sym, Index: fr.f.Blocks[to].Start}
	}
	for fr.f.Def(condition).Op == ir.OpArith && fr.f.Def(condition).B <= 0 {
		condition = fr.f.Def(condition).A
	}
	if fr.caller == nil && fr.f.Def(condition).Op == ir.OpCall {
		s.path.side.testsCall = condition
	}
}

// written returns what is known of a side, or nothing.
func (c *choice) written() side { return *cmp.Or(c.side, &side{}) }

// By custom, the first are the names of functions that only report, and the second of those that may not return.
var (
	reportingName = regexp.MustCompile(`(?i)log|print|warn|debug|trace|msg|message|info|report`)
	finalName     = regexp.MustCompile(`(?i)fatal|die|abort|panic|exit|fail|bail|throw|raise|jmp|assert|check|crash|unreach|\berrx?\b`)
)

// isSureToReturn reports whether a second look takes the running call of unknown code to come back: by its
// name, or because a result is returned after it.
func (r *run) isSureToReturn() bool {
	fr := r.frame
	callee := fr.f.Callee(&fr.f.Instrs[fr.at])
	if !r.look.isOn || callee == 0 || fr.f.Instrs[fr.at].Op != ir.OpCall || r.prog.Managed {
		return false
	}
	name := r.prog.Language.Name(callee)
	return (fr.precedesResult[fr.at] || reportingName.MatchString(name)) && !finalName.MatchString(name)
}

// judgeLikely records a fault that needs only one thing to be taken on trust.
func (r *run) judgeLikely(s *state, e evidence, f Fault) {
	if r.muted || r.givesUp() || s.isConjured || s.unproven || r.mayHaveStopped(s, e) || r.mayContradict(s) || r.asksTwice(s) {
		return
	}
	open := r.openChoices(s)
	slices.SortFunc(open, func(a, b *choice) int { return cmp.Compare(b.time, a.time) })
	ok := s.found.at != 0 && r.events[e.trail].cause == r.events[s.found.trail].cause && s.isBoundFor(s.found.at)
	if e.kind != NullAccess {
		ok = r.fateOf(e.object) != unknownFate && len(open) > 0 && r.trustsLifetime(s, e, open)
	}
	if !ok {
		return
	}
	if e.kind != NullAccess {
		e.supposed = event{Event: Event{Kind: Supposed, Site: open[0].written().code}, time: open[0].time}
	}
	if f.Events = r.story(s, e); slices.ContainsFunc(r.result.Likely, func(other Fault) bool { return f.repeats(&other) }) {
		return
	}
	if f.Inputs, ok = r.solveInputs(s); ok {
		r.result.Likely = append(r.result.Likely, f)
	}
}

// trustsLifetime reports whether the sides that a leak or a use after free hangs on, from the newest, may be believed.
func (r *run) trustsLifetime(s *state, e evidence, open []*choice) bool {
	obj, made, newest := e.object, &r.symbols[e.object.base], open[0].written()
	isCallees := func(c *choice) bool { return c.depth > 1 || c.written().isLibrarys }
	hasAny := func(test func(*choice) bool) bool { return slices.ContainsFunc(open, test) }
	partedAt := obj.metAt
	if e.kind != Leak {
		partedAt = max(partedAt, e.since)
	}
	switch {
	case hasAny(func(c *choice) bool { return c.written().isLibrarys && c.time > made.born }):
		return false // as for a key that is already there, which is not written for this program
	case obj.metAt != 0 && !s.isBoundFor(partedAt):
		return false // a later branch may tell the two fates apart
	case e.kind == Leak:
		// A call that says it has failed has handed nothing over.
		isWritten := newest.code.Func != 0 && (newest.testsCall == ir.None || newest.testsCall != made.bornIn) || open[0].time < e.since
		return isWritten && !r.isMain && !obj.isExcused && (!s.throwing || r.events[s.thrown].Site.Func == r.start && r.events[s.thrown].Subject != 0)
	case !s.isBoundFor(e.since):
		// It is freed whichever way those branches go, and the function itself has code that uses it.
		return obj.metAt == 0 && r.frame.caller == nil && s.stoppingCallAt <= e.since && !hasAny(isCallees)
	}
	// A callee that frees what others can reach may count references, and one that leaves a smart
	// pointer to free it has only declined to take it.
	return e.kind == DoubleClose || obj.allocated != 0 && !obj.shared && r.events[obj.ended].isOwn || !hasAny(isCallees)
}

// isBoundFor reports whether, from some time on, nothing unknown could have kept s from where it is.
func (s *state) isBoundFor(since int32) bool {
	for c := s.path; c != nil && c.time > since; c = c.parent {
		if c.isDecided() {
			return false
		}
	}
	return max(s.unknownCallAt, s.stoppingCallAt) <= since
}

// isDecided reports whether a path has taken only some sides of an opaque branch.
func (c *choice) isDecided() bool { return c.grade.isOpaque() && c.sides < c.branch.sides }

// asksTwice reports whether a path has branched on what is at one address, and again after something
// that may have changed it. Most often nothing has, and the answers must agree.
func (r *run) asksTwice(s *state) (twice bool) {
	loads := map[uint64]term{}
	var place func(v value, depth int) uint64 // a hash of how it is found, but not of when
	place = func(v value, depth int) uint64 {
		sym, hash := &r.symbols[v.sym], uint64(v.sym)
		if depth < maxDepth && sym.kind == derivedSymbol {
			hash = place(sym.a, depth+1)*31 + place(sym.b, depth+1)
		} else if depth < maxDepth && sym.kind == loadedSymbol {
			hash = place(sym.a, depth+1)*0x9e3779b97f4a7c15 + 1
			twice = twice || cmp.Or(loads[hash], v.sym) != v.sym
			loads[hash] = v.sym
		}
		return hash<<16 ^ hash>>48 + uint64(v.off)
	}
	for c := s.path; c != nil && !twice; c = c.parent {
		if r.steps++; c.isDecided() {
			place(c.written().condition, 0)
		}
	}
	return twice
}
