package witness

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A frame is one call of a function, which all the states in it share.
type frame struct {
	*plan
	caller   *frame
	calledAt ir.Site
	userSite ir.Site // the innermost call from the user's own code
	limit    int     // the step at which its budget runs out
	reserve  int     // the same, but for work on known values
	depth    int32
	serial   int32 // tells it from other calls of the same function

	isUnsettled bool

	block   ir.BlockID
	at      ir.Value   // the instruction that is running
	waiting [][]*state // per block
	work    []resumption
	loop    *loop
	locals  []term
	done    []*state // that have returned or thrown
}

// A resumption is a state that goes on in the middle of a block.
type resumption struct {
	*state
	at ir.Value
}

func (r *run) exhausted() bool { return r.frame != nil && r.steps > r.frame.reserve }

// givesUp reports whether the search has gone so far past its budget that even coarse steps are
// too many. The states that are under way then get no further.
func (r *run) givesUp() bool {
	if r.steps > r.lastStep && !r.gaveUp {
		r.gaveUp, r.result.Exhausted, r.result.Cut = true, true, append(r.result.Cut, r.start)
	}
	return r.gaveUp
}

func (r *run) replenish() {
	if fr := r.frame; fr.caller == nil && r.steps < primeBudget && r.candidates.NearPrime(fr.sym) {
		fr.reserve = max(fr.reserve, r.steps+blockBudget)
	}
}

// enter runs a function. The registers of each state that returns hold its results.
func (r *run) enter(s *state, sym ir.Sym, args []value, calledAt ir.Site, limit int) []*state {
	p, fr := r.planOf(sym), &frame{}
	if n := len(r.spare); n > 0 {
		fr, r.spare = r.spare[n-1], r.spare[:n-1]
	}
	*fr = frame{
		plan: p, caller: r.frame, calledAt: calledAt, userSite: r.here(), limit: limit, reserve: limit, serial: r.tick(), depth: r.depth + 1,
		waiting: slices.Grow(fr.waiting[:0], len(p.f.Blocks))[:len(p.f.Blocks)], work: fr.work, locals: fr.locals[:0],
	}
	r.frame, r.depth, r.steps = fr, r.depth+1, r.steps+4+(p.registers+len(p.f.Blocks))/16

	s.regs = make([]value, p.registers)
	for i := range p.f.Params {
		if i < len(args) {
			s.regs[p.slot[i+1]] = args[i]
		} else {
			s.regs[p.slot[i+1]] = r.atom(lost, p.f.Instrs[i+1].Bits)
		}
	}
	r.runBlock(0, []*state{s})
	r.runBlocks(1, ir.BlockID(len(p.f.Blocks)))
	for _, s := range fr.done {
		for _, local := range fr.locals {
			r.release(s, local)
		}
	}
	done := fr.done
	if r.givesUp() {
		done = nil
	} else if len(done) > 1 {
		done = r.merge(done, nil)
	}
	if fr.caller == nil && !r.prog.Managed {
		for _, s := range done {
			fr.at = s.leftAt
			r.checkLeaks(s)
		}
	}
	r.frame, r.depth, r.spare = fr.caller, r.depth-1, append(r.spare, fr)
	return done
}

// here returns the instruction that is running or, inside a library, the user's call into it.
func (r *run) here() ir.Site {
	switch fr := r.frame; {
	case fr == nil:
		return ir.Site{}
	case fr.f.Library:
		return fr.userSite
	default:
		return ir.Site{Func: fr.sym, Index: fr.at}
	}
}

func (fr *frame) take(b ir.BlockID) []*state {
	states := fr.waiting[b]
	fr.waiting[b] = nil
	return states
}

// runBlocks runs the blocks from one up to another, each with the states that wait for it.
func (r *run) runBlocks(from, to ir.BlockID) {
	fr := r.frame
	for b := from; b < to; b++ {
		if len(fr.waiting[b]) == 0 {
			continue
		}
		states := fr.take(b)
		if r.givesUp() {
			continue
		}
		if len(states) > 1 && fr.meets[b] {
			states = r.merge(states, fr.live[b])
		}
		end := fr.f.Blocks[b].LoopEnd
		if end == 0 {
			r.runBlock(b, states)
			clear(states)
			fr.waiting[b] = states[:0]
			continue
		}
		for _, s := range states {
			r.runLoop(b, s)
		}
		b = end - 1
	}
}

// runBlock takes states through a block, and leaves them waiting at the next ones.
func (r *run) runBlock(b ir.BlockID, states []*state) {
	fr := r.frame
	block := &fr.f.Blocks[b]
	fr.block = b
	r.replenish()
	for _, s := range states {
		fr.work = append(fr.work, resumption{s, block.Start})
	}
	// States that an instruction has split go on side by side, so that they can be merged.
	for len(fr.work) > 0 {
		next := fr.work[0]
		fr.work = slices.Delete(fr.work, 0, 1)
		if len(fr.work) > 2*r.stateLimit() {
			next = r.thin(next)
		}
		if r.runInstrs(next.state, next.at, b) {
			fr.at = block.End - 1
			r.leave(next.state, b, &fr.f.Instrs[fr.at])
		}
	}
}

// thin joins the states that wait at one instruction with another, when a block has too many.
func (r *run) thin(next resumption) resumption {
	fr := r.frame
	fr.work = slices.DeleteFunc(fr.work, func(other resumption) bool {
		if other.at == next.at {
			r.join(next.state, other.state, nil, false)
		}
		return other.at == next.at
	})
	r.result.Exhausted = true
	return next
}

// leave runs the terminator of block b.
func (r *run) leave(s *state, b ir.BlockID, in *ir.Instr) {
	fr := r.frame
	if r.steps++; r.isObserved() {
		r.observe(s, in)
	}
	switch out := fr.f.Out(b); in.Op {
	case ir.OpJump, ir.OpInvoke:
		r.follow(s, b, out[0])
	case ir.OpBranch:
		before := s.path
		yes, no := r.decide(s, r.value(s, in.A, 1))
		r.noteSide(yes, before, in.A, out[0].To)
		if r.noteSide(no, before, in.A, out[1].To); fr.caller == nil {
			r.noteNullTest(in, [...]*state{yes, no})
		}
		r.follow(yes, b, out[0])
		r.follow(no, b, out[1])
	case ir.OpSwitch:
		r.switchOn(s, b, in)
	case ir.OpReturn:
		r.moved = r.moved[:0]
		for _, v := range fr.f.List(in) {
			r.moved = append(r.moved, r.trace(r.value(s, v, 64), Event{Kind: Returned}))
		}
		s.regs, s.leftAt, fr.done = append(s.regs[:0], r.moved...), fr.at, append(fr.done, s)
		if r.look.isOn {
			r.noteFailure(s)
		}
	case ir.OpResume:
		r.unwindFrame(s)
	default:
		s.end()
	}
}

// follow moves a state, if there is one, along an edge.
func (r *run) follow(s *state, from ir.BlockID, e ir.Edge) {
	if s == nil {
		return
	}
	fr, start := r.frame, r.frame.f.Blocks[e.To].Start
	isRound := false
	for l := fr.loop; l != nil; l = l.outer {
		if e.To == l.header {
			isRound = true
		} else if e.To >= l.header && e.To < fr.f.Blocks[l.header].LoopEnd {
			continue
		} else if !fr.doomed[e.To] || !fr.hasExit[l.header] {
			l.leavers = append(l.leavers, s.path)
		} else if c := s.path; c != nil && c.grade.isOpaque() && !c.joined && c.time > l.startedAt {
			// It goes on after the loop, when the other side of this branch may no longer be under way.
			s.passedGuard = true
		}
	}
	if e.To <= from && !isRound { // the state stays alive, as one whose fate is not known
		if !slices.Contains(r.result.Cut, fr.sym) {
			r.result.Cut = append(r.result.Cut, fr.sym)
		}
		return
	}
	r.moved = r.moved[:0]
	for v := start; fr.f.Instrs[v].Op == ir.OpPhi; v++ {
		phi := &fr.f.Instrs[v]
		if r.moved = append(r.moved, r.value(s, fr.f.List(phi)[e.Slot], phi.Bits)); r.isObserved() {
			r.observeOperand(s, fr.f.List(phi)[e.Slot])
		}
	}
	if r.isObserved() {
		r.reach.edges[[2]ir.BlockID{from, e.To}] = true
	}
	for i, v := range r.moved {
		s.regs[fr.slot[int(start)+i]] = v
	}
	s.doomed, fr.waiting[e.To] = fr.doomed[e.To], append(fr.waiting[e.To], s)
}

// switchOn sends one state to each block that the value can select.
func (r *run) switchOn(s *state, b ir.BlockID, in *ir.Instr) {
	f := r.frame.f
	v, cases, out := r.value(s, in.A, 64), f.List(in), f.Out(b)
	bits := r.widthOf(in.A)
	r.steps += len(cases) / 4
	if v = r.settle(s, v, bits, maxDepth); v.isConst() {
		r.follow(s, b, out[1+slices.IndexFunc(cases, func(c ir.Value) bool { return f.Const(c).Off == v.off })])
		return
	}
	type target struct {
		edge ir.Edge
		set  ranges
	}
	var sides []target
	var named ranges
	possible := r.possible(s, v, bits, maxDepth)
	for i, c := range cases {
		n := f.Const(c).Off
		if !possible.has(n) {
			continue
		}
		// Cases that share a block stand together.
		if len(sides) == 0 || sides[len(sides)-1].edge.To != out[i+1].To {
			sides = append(sides, target{edge: out[i+1]})
		}
		last := &sides[len(sides)-1]
		last.set, named = last.set.union(only(n)), named.union(only(n))
	}
	if rest := named.complement(bits).intersect(possible); len(rest) > 0 || len(sides) == 0 {
		sides = append(sides, target{out[0], rest})
	}
	if r.steps += len(sides) * len(s.regs) / 4; r.givesUp() {
		return
	}
	if len(sides) == 1 {
		r.follow(s, b, sides[0].edge)
		return
	}
	before := s.path
	for i, t := range r.splitOn(s, len(sides), v) {
		if t.dead = !r.assume(t, v, bits, sides[i].set); !t.dead {
			code := sides[i].edge.To
			if code == out[0].To { // the cases may be all that there are, whatever the default says
				code = 0
			}
			r.noteSide(t, before, in.A, code)
			r.follow(t, b, sides[i].edge)
		}
	}
}
