package symex

import "github.com/pegaa/pegaa/frontend/ir"

// How often a loop is followed exactly.
const (
	maxKnownRounds  = 5000 // while known values decide it
	maxFreeRounds   = 8    // while input decides it
	maxSearchRounds = 500  // while input only decides whether it ends early
	maxWidenings    = 6
)

// A loop is one entry into a loop by one state.
type loop struct {
	header      ir.BlockID
	outer       *loop
	firstSymbol Term
	startedAt   int32
	round       int
	RoundAt     int    // the step at which this round began
	invariant   *State // covers each state that has reached the header since widening began
	clobbers    map[clobberReach]bool

	isBounded bool      // a known value has kept it from leaving in this round
	leavers   []*choice // the paths that left in this round
}

// runLoop takes one state round a loop until nothing new comes back to its header.
func (r *Run) runLoop(header ir.BlockID, s *State) {
	fr := r.Frame
	l := &loop{header: header, outer: fr.loop, firstSymbol: Term(len(r.Symbols)), invariant: r.snapshot(s), startedAt: r.Clock}
	fr.loop = l
	at := junction{block: header, live: fr.live[header]}
	states, freeRounds, widenings := []*State{s}, 0, 0
	for round := 0; len(states) > 0 && !r.givesUp(); round++ {
		l.round, l.RoundAt = round, r.Steps
		r.fundBlock(header)
		final := r.Exhausted() || widenings == maxWidenings
		if final {
			r.widen(l, states)
			states = []*State{r.resume(l, states[0])}
			r.havocLoop(states[0], header)
		}
		inputs := r.inputCount
		l.leavers, l.isBounded = l.leavers[:0], false
		r.runBlock(header, states)
		r.runBlocks(header+1, fr.Func.Blocks[header].LoopEnd)
		if states = r.merge(fr.take(header), at); final {
			for _, s := range states {
				s.Dead = true
			}
			break
		}
		// A search of a table for some input ends with the table, and each round only narrows that input.
		isFreeRound := len(l.leavers) > 0 && (!l.isBounded || r.inputCount != inputs || round > maxSearchRounds)
		if isFreeRound || len(states) > 1 {
			freeRounds++
		}
		isDecided := widenings == 0 && !l.leftOpaquely(states) // by known values, or by input
		for i := 0; isDecided && isFreeRound && i < len(states); i++ {
			states[i].rounds++
		}
		if isDecided && isFreeRound && r.partition != nil && r.partition.isExact { // paths with fewer rounds go first
			for _, s := range states {
				r.parkExact(s, at, 1)
				s.End()
			}
			break
		}
		isLong := round == maxKnownRounds || freeRounds > maxFreeRounds || round > 0 && r.Steps > fr.reserve && 2*(r.Steps-l.RoundAt) > fr.ownLimit-r.Steps-ownReserve/2
		if len(states) > 0 && (!isDecided || isLong) {
			for _, s := range states {
				r.keepRound(l, s, at)
			}
			if widenings++; r.widen(l, states) || widenings == 1 {
				states = []*State{r.resume(l, states[0])}
			} else {
				states = nil
			}
		}
	}
	fr.loop = l.outer
}

// keepRound parks a copy of a state that is about to be widened, for what the checkers would lose.
func (r *Run) keepRound(l *loop, s *State, at junction) {
	if l.clobbers == nil && r.partition == nil && r.IsUsersOwn() && r.Depth <= maxPartitionDepth && !r.muted && r.partitions.likely > 0 {
		r.parkDistinct(&Meeting{Run: r, Mine: s, Theirs: l.invariant, InCallee: r.Depth > 1, IsRound: true, firstNew: l.firstSymbol}, at)
	}
}

// leftOpaquely reports whether an opaque value decided that one of the states went round again.
func (l *loop) leftOpaquely(states []*State) bool {
	for _, left := range l.leavers {
		for _, s := range states {
			if x, _ := divergence(left, s.path); x != nil && x.grade.IsOpaque() {
				return true
			}
		}
	}
	return false
}

// widen ends some states, makes the summary cover them, and reports whether it had to change.
// The summary assumes only what was assumed before the loop.
func (r *Run) widen(l *loop, states []*State) (changed bool) {
	if l.clobbers == nil {
		l.clobbers = map[clobberReach]bool{}
	}
	for _, s := range states {
		j := joiner{Run: r, into: l.invariant, from: s, loop: l, firstNew: l.firstSymbol}
		r.taint = r.differingInputs(l.invariant, s)
		j.contents(r.Frame.live[l.header])
		r.taint = 0
		for _, w := range s.writes {
			for ; w != nil && w.time > l.startedAt; w = w.prev {
				if r.Steps++; !l.clobbers[w.reach] {
					l.clobbers[w.reach], j.changed = true, true
					r.havocEscaped(l.invariant, w.reach)
				}
			}
		}
		changed = changed || j.changed
		states[0].path, _ = joinPaths(states[0], s, false)
		s.End()
	}
	return changed
}

// resume returns a live copy of the summary, on the path of a state that it covers.
func (r *Run) resume(l *loop, covered *State) *State {
	s := r.clone(l.invariant)
	s.path = covered.path
	return s
}

// havocLoop makes a state at a loop's header cover every round, so that one more is enough. Only
// the objects that the loop cannot reach keep their contents.
func (r *Run) havocLoop(s *State, header ir.BlockID) {
	fr := r.Frame
	start, end := fr.Func.Blocks[header].Start, fr.Func.Blocks[fr.Func.Blocks[header].LoopEnd-1].End
	r.Steps += int(end-start) / 4
	for v := start; v < end; v++ {
		if in := &fr.Func.Instrs[v]; in.Op == ir.OpPhi && v < fr.Func.Blocks[header].End {
			r.Escape(s, s.regs[fr.Slot[v]])
			r.taint = r.Symbols[s.regs[fr.Slot[v]].Sym].Inputs
			s.regs[fr.Slot[v]], r.taint = r.Atom(Lost, in.Bits), 0
		}
		fr.Func.Operands(&fr.Func.Instrs[v], func(arg *ir.Value) {
			if *arg > 0 && *arg < start {
				r.Escape(s, s.regs[fr.Slot[*arg]])
			}
		})
	}
	r.havocEscaped(s, clobberReach{})
	s.stoppingCallAt = r.Tick()
	r.cutShort()
}
