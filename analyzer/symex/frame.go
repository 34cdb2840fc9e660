package symex

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A Frame is one call of a function, which all the states in it share.
type Frame struct {
	*plan
	Caller   *Frame
	calledAt ir.Site
	userSite ir.Site    // the innermost call from the user's own code
	limit    int        // the step at which its budget runs out
	reserve  int        // the same, but for work on known values
	ownLimit int        // the step up to which its own instructions go on all the same
	funded   ir.BlockID // the first block that has not yet added to that
	depth    int32
	Serial   int32 // tells it from other calls of the same function

	forced      int  // how many joins the bound on states has forced
	isResumed   bool // a partition has started in its middle, perhaps within a loop
	isUnsettled bool
	isForking   bool // the running call is taking its targets one by one
	isForked    bool // it is in one of those

	block   ir.BlockID
	At      ir.Value   // the instruction that is running
	waiting [][]*State // per block
	work    []resumption
	loop    *loop
	locals  []Term
	Output  Value    // the room for its result, if the caller has made that
	done    []*State // that have returned or thrown
	parked  []parked
}

// A resumption is a state that goes on in the middle of a block.
type resumption struct {
	*State
	at ir.Value
}

// enter runs a function. The registers of each state that returns hold its results. Those that the
// function has kept apart come second.
func (r *Run) enter(s *State, sym ir.Sym, args []Value, calledAt ir.Site, limit int) (done, apart []*State) {
	p, fr := r.planOf(sym), &Frame{}
	if n := len(r.spare); n > 0 {
		fr, r.spare = r.spare[n-1], r.spare[:n-1]
	}
	*fr = Frame{
		plan: p, Caller: r.Frame, calledAt: calledAt, userSite: r.Here(), limit: limit, reserve: limit, Serial: r.Tick(), depth: r.Depth + 1,
		isForked: r.Frame != nil && (r.Frame.isForking || r.Frame.isForked),
		waiting:  slices.Grow(fr.waiting[:0], len(p.Func.Blocks))[:len(p.Func.Blocks)], work: fr.work, locals: fr.locals[:0],
	}
	r.Frame, r.Depth, r.Steps = fr, r.Depth+1, r.Steps+4+(p.registers+len(p.Func.Blocks))/16

	s.regs = make([]Value, p.registers)
	for i := range p.Func.Params {
		if i < len(args) {
			s.regs[p.Slot[i+1]] = args[i]
		} else {
			s.regs[p.Slot[i+1]] = r.Atom(Lost, p.Func.Instrs[i+1].Bits)
		}
	}
	if p.Func.Param(0).Output && len(args) > 0 {
		fr.Output = args[0]
	}
	r.runBlock(0, []*State{s})
	r.runBlocks(1, ir.BlockID(len(p.Func.Blocks)))
	done = r.finish()
	apart = r.runPartitions()
	r.Frame, r.Depth, r.spare = fr.Caller, r.Depth-1, append(r.spare, fr)
	return done, apart
}

// finish merges the states that have left the running function.
func (r *Run) finish() []*State {
	fr := r.Frame
	for _, s := range fr.done {
		for _, local := range fr.locals {
			r.leaveScope(s, local)
		}
	}
	done := fr.done
	if r.givesUp() {
		done = nil
	} else if len(done) > 1 {
		done = r.merge(done, junction{block: exit})
	}
	for i := 0; fr.Caller == nil && !r.isSummarising && i < len(done); i++ {
		fr.At = done[i].leftAt
		r.leaveRun(done[i])
	}
	return done
}

// Here returns the instruction that is running or, inside a library, the user's call into it.
func (r *Run) Here() ir.Site {
	switch fr := r.Frame; {
	case fr == nil:
		return ir.Site{}
	case fr.Func.Library:
		return fr.userSite
	default:
		return ir.Site{Func: fr.Sym, Index: fr.At}
	}
}

func (fr *Frame) take(b ir.BlockID) []*State {
	states := fr.waiting[b]
	fr.waiting[b] = nil
	return states
}

// runBlocks runs the blocks from one up to another, each with the states that wait for it.
func (r *Run) runBlocks(from, to ir.BlockID) {
	fr := r.Frame
	for b := from; b < to; b++ {
		if len(fr.waiting[b]) == 0 {
			continue
		}
		states := fr.take(b)
		if r.givesUp() {
			continue
		}
		if len(states) > 1 && fr.meets[b] {
			states = r.merge(states, junction{block: b, live: fr.live[b]})
		}
		end := fr.Func.Blocks[b].LoopEnd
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
func (r *Run) runBlock(b ir.BlockID, states []*State) {
	fr := r.Frame
	block := &fr.Func.Blocks[b]
	fr.block = b
	r.fundBlock(b)
	for _, s := range states {
		fr.work = append(fr.work, resumption{s, block.Start})
	}
	// States that an instruction has split go on side by side, so that they can be merged.
	for len(fr.work) > 0 {
		next := fr.work[0]
		fr.work = slices.Delete(fr.work, 0, 1)
		if len(fr.work) > 2*maxStates {
			next = r.thin(next)
		}
		if r.runInstrs(next.State, next.at, b) {
			fr.At = block.End - 1
			r.leave(next.State, b, &fr.Func.Instrs[fr.At])
		}
	}
}

// thin joins the states that wait at one instruction with another, when a block has too many.
func (r *Run) thin(next resumption) resumption {
	fr := r.Frame
	fr.work = slices.DeleteFunc(fr.work, func(other resumption) bool {
		if other.at == next.at {
			r.keepApart(next.State, other.State, junction{block: fr.block, at: next.at})
			r.join(next.State, other.State, nil, false)
		}
		return other.at == next.at
	})
	r.cutShort()
	return next
}

// leave runs the terminator of block b.
func (r *Run) leave(s *State, b ir.BlockID, in *ir.Instr) {
	fr := r.Frame
	if r.Steps++; r.isObserved() {
		r.observe(s, in)
	}
	if (in.Op == ir.OpBranch || in.Op == ir.OpSwitch) && in.A > 0 && !r.Hooks.Depends.Fire(s, r.Operand(s, in.A, 64)) {
		return
	}
	switch out := fr.Func.Out(b); in.Op {
	case ir.OpJump, ir.OpInvoke:
		r.follow(s, b, out[0])
	case ir.OpBranch:
		r.branchOn(s, b, in)
	case ir.OpSwitch:
		r.switchOn(s, b, in)
	case ir.OpReturn:
		r.moved = r.moved[:0]
		for _, v := range fr.Func.List(in) {
			r.moved = append(r.moved, r.Extend(r.Operand(s, v, 64), Event{Kind: Returned, Call: fr.calledAt}))
		}
		if !r.Hooks.Return.Fire(s, r.moved) {
			return
		}
		s.regs, s.leftAt, fr.done = append(s.regs[:0], r.moved...), fr.At, append(fr.done, s)
	case ir.OpResume:
		r.unwindFrame(s)
	default:
		s.End()
	}
}

// follow moves a state, if there is one, along an edge.
func (r *Run) follow(s *State, from ir.BlockID, e ir.Edge) {
	if s == nil {
		return
	}
	fr, start := r.Frame, r.Frame.Func.Blocks[e.To].Start
	isRound := false
	for l := fr.loop; l != nil; l = l.outer {
		if e.To == l.header {
			isRound = true
		} else if e.To >= l.header && e.To < fr.Func.Blocks[l.header].LoopEnd {
			continue
		} else if !fr.doomed[e.To] || !fr.hasExit[l.header] {
			l.leavers = append(l.leavers, s.path)
		} else if c := s.path; c != nil && c.grade.IsOpaque() && !c.joined && c.time > l.startedAt {
			// It goes on after the loop, when the other side of this branch may no longer be under way.
			s.guard = stoppingGuard
		}
	}
	if e.To <= from && !isRound && !fr.isResumed { // the state stays alive, as one whose fate is not known
		r.noteCut()
		return
	}
	r.moved = r.moved[:0]
	for v := start; fr.Func.Instrs[v].Op == ir.OpPhi; v++ {
		phi := &fr.Func.Instrs[v]
		if r.moved = append(r.moved, r.Operand(s, fr.Func.List(phi)[e.Slot], phi.Bits)); r.isObserved() {
			r.observeOperand(s, fr.Func.List(phi)[e.Slot])
		}
	}
	if r.isObserved() {
		r.reach.edges[[2]ir.BlockID{from, e.To}] = true
	}
	for i, v := range r.moved {
		s.regs[fr.Slot[int(start)+i]] = v
	}
	s.doomed, fr.waiting[e.To] = fr.doomed[e.To], append(fr.waiting[e.To], s)
}

// switchOn sends one state to each block that the value can select.
func (r *Run) switchOn(s *State, b ir.BlockID, in *ir.Instr) {
	f := r.Frame.Func
	v, cases, out := r.Operand(s, in.A, 64), f.List(in), f.Out(b)
	bits := r.WidthOf(in.A)
	r.Steps += len(cases) / 4
	if v = r.Concretize(s, v, bits, MaxDepth); v.IsConst() {
		r.follow(s, b, out[1+slices.IndexFunc(cases, func(c ir.Value) bool { return f.Const(c).Off == v.Off })])
		return
	}
	type target struct {
		edge ir.Edge
		set  Ranges
	}
	var sides []target
	var named Ranges
	possible := r.Possible(s, v, bits, MaxDepth)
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
	if rest := named.Complement(bits).Intersect(possible); len(rest) > 0 || len(sides) == 0 {
		sides = append(sides, target{out[0], rest})
	}
	if r.Steps += len(sides) * len(s.regs) / 4; r.givesUp() {
		return
	}
	if len(sides) == 1 {
		r.follow(s, b, sides[0].edge)
		return
	}
	before := s.path
	for i, t := range r.splitOn(s, len(sides), v) {
		if t.Dead = !r.Assume(t, v, bits, sides[i].set); !t.Dead {
			code := sides[i].edge.To
			if code == out[0].To { // the cases may be all that there are, whatever the default says
				code = 0
			}
			r.noteSide(t, before, in.A, b, code)
			r.follow(t, b, sides[i].edge)
		}
	}
}
