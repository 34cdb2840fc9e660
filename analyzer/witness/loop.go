package witness

import "github.com/pegaa/pegaa/frontend/ir"

// How often a loop is followed exactly.
const (
	maxKnownRounds = 5000 // while known values decide it
	maxFreeRounds  = 8    // while input decides it
	maxWidenings   = 6
)

// A loop is one entry into a loop by one state.
type loop struct {
	header      ir.BlockID
	outer       *loop
	firstSymbol term
	startedAt   int32
	round       int
	roundAt     int    // the step at which this round began
	summary     *state // covers each state that has reached the header since widening began
	clobbers    map[clobberReach]bool

	leavers []*choice // the paths that left in this round
}

// runLoop takes one state round a loop until nothing new comes back to its header.
func (r *run) runLoop(header ir.BlockID, s *state) {
	fr := r.frame
	l := &loop{header: header, outer: fr.loop, firstSymbol: term(len(r.symbols)), summary: r.snapshot(s), startedAt: r.clock}
	fr.loop = l
	states, freeRounds, leftRounds, widenings := []*state{s}, 0, 0, 0
	for round := 0; len(states) > 0 && !r.givesUp(); round++ {
		l.round, l.roundAt = round, r.steps
		r.replenish()
		final := r.exhausted() || widenings == maxWidenings
		if final {
			r.widen(l, states)
			states = []*state{r.resume(l, states[0])}
			r.forgetAll(states[0], header)
		}
		l.leavers = l.leavers[:0]
		r.runBlock(header, states)
		r.runBlocks(header+1, fr.f.Blocks[header].LoopEnd)
		if states = r.merge(fr.take(header), fr.live[header]); final {
			for _, s := range states {
				s.dead = true
			}
			break
		}
		if len(l.leavers) > 0 || len(states) > 1 {
			freeRounds++
		}
		if len(l.leavers) > 0 && len(states) > 0 && widenings == 0 && !l.leftOpaquely(states) {
			if leftRounds, r.hasFreeRounds = leftRounds+1, true; leftRounds > r.horizon && r.horizon > 0 {
				r.isClipped = true // the states stay alive, as ones whose fate is not known
				break
			}
			states = r.variety(states)
		}
		if len(states) > 0 && (widenings > 0 || round == maxKnownRounds || freeRounds > maxFreeRounds || l.leftOpaquely(states)) {
			if widenings++; r.widen(l, states) || widenings == 1 {
				states = []*state{r.resume(l, states[0])}
			} else {
				states = nil
			}
		}
	}
	fr.loop = l.outer
}

// leftOpaquely reports whether an opaque value decided that one of the states went round again.
func (l *loop) leftOpaquely(states []*state) bool {
	for _, left := range l.leavers {
		for _, s := range states {
			if x, _ := divergence(left, s.path); x != nil && x.grade.isOpaque() {
				return true
			}
		}
	}
	return false
}

// widen ends some states, makes the summary cover them, and reports whether it had to change.
// The summary assumes only what was assumed before the loop.
func (r *run) widen(l *loop, states []*state) (changed bool) {
	if l.clobbers == nil {
		l.clobbers = map[clobberReach]bool{}
	}
	for _, s := range states {
		j := joiner{run: r, into: l.summary, from: s, loop: l, firstNew: l.firstSymbol}
		r.taint = r.differingInputs(l.summary, s)
		j.contents(r.frame.live[l.header])
		r.taint = 0
		for _, w := range s.writes {
			for ; w != nil && w.time > l.startedAt; w = w.prev {
				if r.steps++; !l.clobbers[w.reach] {
					l.clobbers[w.reach], j.changed = true, true
					r.forgetShared(l.summary, w.reach)
				}
			}
		}
		changed = changed || j.changed
		states[0].path, _ = joinPaths(states[0], s, false)
		s.end()
	}
	return changed
}

// resume returns a live copy of the summary, on the path of a state that it covers.
func (r *run) resume(l *loop, covered *state) *state {
	s := r.clone(l.summary)
	s.path = covered.path
	return s
}

// forgetAll makes a state at a loop's header cover every round, so that one more is enough. Only
// the objects that the loop cannot reach keep their contents.
func (r *run) forgetAll(s *state, header ir.BlockID) {
	fr := r.frame
	start, end := fr.f.Blocks[header].Start, fr.f.Blocks[fr.f.Blocks[header].LoopEnd-1].End
	r.steps += int(end-start) / 4
	for v := start; v < end; v++ {
		if in := &fr.f.Instrs[v]; in.Op == ir.OpPhi && v < fr.f.Blocks[header].End {
			r.share(s, s.regs[fr.slot[v]])
			r.taint = r.symbols[s.regs[fr.slot[v]].sym].inputs
			s.regs[fr.slot[v]], r.taint = r.atom(lost, in.Bits), 0
		}
		fr.f.Operands(&fr.f.Instrs[v], func(arg *ir.Value) {
			if *arg > 0 && *arg < start {
				r.share(s, s.regs[fr.slot[*arg]])
			}
		})
	}
	r.forgetShared(s, clobberReach{})
	s.stoppingCallAt, r.result.Exhausted = r.tick(), true
}
