package witness

import (
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A modelCall is a call of a function whose body is not in the program.
type modelCall struct {
	in     *ir.Instr
	args   []value
	callee ir.Sym
	f      *ir.Func // nil if the callee is not known
	m      *ir.Model

	isOverride bool         // the first argument is an outside object, whose class supplies the callee
	formats    []conversion // per argument, if it has a format
	touched    []value      // the pointers that it reads text through
}

// placeOf returns what the alias facts say of argument i.
func (r *run) placeOf(c *modelCall, i int) encode.Set {
	if r.frame.facts == nil {
		return 0
	}
	return r.facts.Targets(r.frame.facts, r.frame.f.List(c.in)[i])
}

// callModel runs a modelled call. It returns false if the state does not go on.
func (r *run) callModel(s *state, c *modelCall) bool {
	fr, list := r.frame, r.frame.f.List(c.in)
	if r.steps += 3; c.m.Supply != nil {
		r.useSupply(s, c)
	}
	for i, arg := range c.args {
		if c.m.Derefs(fr.f, list, i) && !r.access(s, arg, list[i], false) {
			return false
		}
	}
	if c.m.Effect == ir.Text {
		return r.callText(s, c)
	}
	if e := c.m.Effect; e >= ir.Lookup && e <= ir.IsFollowed || e >= ir.Push && e <= ir.Select {
		return r.callManaged(s, c)
	}
	if !r.checkReads(s, c) || !r.control(s, c) {
		return false
	}
	result, ok := r.builtin(s, c)
	if !ok {
		g := r.sourceGrade(s, c)
		if g == free {
			r.mayFail(s, c)
		}
		result = r.modelResult(s, c, g)
		r.effects(s, c, g)
	}
	r.returnUnknown(s, c.m.MayThrow && !c.f.NoUnwind, false)
	r.setResult(s, result)
	r.supposeSuccess(s, c.m.MayFail)
	return true
}

// setResults gives the running call as many of some results as it has.
func (r *run) setResults(s *state, results ...value) {
	for k := range min(len(results), r.frame.f.Results(r.frame.at)) {
		r.set(s, r.frame.at+ir.Value(k), results[k])
	}
}

func (r *run) setResult(s *state, result value) {
	if fr := r.frame; fr.f.Instrs[fr.at].Bits != 0 {
		r.set(s, fr.at, result)
	}
}

// control applies the effects on the flow of control. It returns false if the call does not return.
func (r *run) control(s *state, c *modelCall) bool {
	switch c.m.Effect {
	case ir.Exit:
		s.dead = true
	case ir.Assume:
		bits := r.widthOf(r.frame.f.List(c.in)[0])
		s.dead = !r.assume(s, c.args[0], bits, truths[0].complement(bits))
		return !s.dead
	case ir.Terminate:
		r.terminate(s)
	case ir.PureVirtual:
		made := s.lastType
		r.judge(s, evidence{kind: PureVirtualCall, made: made, since: r.events[made].time, class: r.events[made].Type})
		s.end()
	case ir.Free:
		return r.free(s, c)
	case ir.Close:
		return r.close(s, c)
	case ir.Reopen:
		if handle := c.args[1]; r.endedBy(s, handle) != 0 {
			r.own(s, handle.sym).ended = 0
		}
		return true
	case ir.Await:
		return !c.args[1].isConst() || !r.await(s, r.frame.at+1)
	case ir.Reallocate:
		return r.isAlive(s, c.args[0], r.frame.f.List(c.in)[0], DoubleFree)
	case ir.Allocate:
		if s.dead = c.args[0].isConst() && uint64(c.args[0].off) > vast; !s.dead {
			return true
		}
	case ir.Throw:
		if s.dead = r.prog.Managed && !r.isRecovered(); s.dead {
			break
		}
		r.throw(s, exception{object: c.args[0], class: r.globalOf(c.args[1])})
	case ir.Raise:
		r.throw(s, exception{object: r.allocate(0), class: c.m.Raises})
	case ir.Rethrow:
		e := exception{object: r.atom(lost, r.prog.PointerBits)}
		if s.handling != nil {
			e = s.handling.exception
		}
		r.throw(s, e)
	case ir.Relaunch:
		object := r.load(s, c.args[0], r.prog.PointerBits, r.placeOf(c, 0))
		r.throw(s, exception{object: object, class: r.symbols[object.sym].thrownAs})
	case ir.BeginCatch:
		s.handling, s.exception = &handled{s.exception, s.handling, r.clock}, exception{}
		return true
	case ir.EndCatch:
		r.endCatch(s, c.m.Deletes)
		return true
	default:
		return true
	}
	return false
}

// builtin applies the effects that are followed exactly, and reports whether this is one.
func (r *run) builtin(s *state, c *modelCall) (value, bool) {
	args := c.args
	switch c.m.Effect {
	case ir.Allocate:
		return r.allocateHeap(s, args[0]), true
	case ir.AllocZero:
		object := r.allocateHeap(s, r.arith(s, ir.Mul, args[0], args[1], 64, 64))
		r.write(s, object, vast, 0, cell{end: vast, val: r.newNull(s, Zeroed), kind: fillCell})
		return object, true
	case ir.Reallocate:
		if args[1].plain() == number(0) { // it may only free
			r.share(s, args[0])
			return r.atom(lost, r.prog.PointerBits), true
		}
		object := r.allocateHeap(s, args[1])
		r.write(s, object, vast, 0, r.read(s, args[0], vast)...)
		// Programs count on a block staying where it is unless it grows.
		if old := r.symbols[args[0].sym].size; old > 0 && old < r.symbols[object.sym].size {
			r.endLife(s, args[0], Freed)
		} else {
			r.share(s, args[0])
		}
		return object, true
	case ir.Open:
		return r.open(s, c), true
	case ir.OpenPair:
		r.openPair(s, c)
		return value{}, true
	case ir.Lock, ir.Unlock:
		return value{}, r.lock(s, c)
	case ir.Print:
		r.disturb(s, c, 0)
	case ir.CopyText:
		t := r.terminated(s, args[1])
		if n := t.size.off + 1; t.size.isConst() && n < maxText && !r.symbols[t.bytes.sym].grade.isOpaque() {
			r.write(s, args[0], n, r.widePlace(c, n), cell{end: n, val: t.bytes, kind: fillCell})
			return args[0], true
		}
		if r.effects(s, c, lost); r.wholeInput(t) != nil && args[0].off == 0 && r.frame.f.Def(r.frame.f.List(c.in)[0]).Op != ir.OpOffset {
			r.fill(s, args[0], t)
		}
		return args[0], true
	case ir.Classify:
		return r.classify(s, c)
	case ir.Duplicate:
		t := r.unknownText()
		if len(args) == 1 {
			t = r.terminated(s, args[0])
		}
		object := r.allocateHeap(s, number(0))
		r.fill(s, object, t)
		return object, true
	case ir.Free:
		return value{}, true
	case ir.Move, ir.Fill:
		r.bulkWrite(s, c)
		return args[0], true
	case ir.Once:
		return r.arith(s, ir.Eq, r.load(s, args[0], 8, r.placeOf(c, 0)), number(0), 8, 1), true
	case ir.OnceDone:
		r.store(s, args[0], number(1), 1, wordCell, r.placeOf(c, 0))
		return value{}, true
	case ir.Capture:
		object := r.atom(lost, r.prog.PointerBits) // a caller may be handling one
		if s.handling != nil {
			object = s.handling.object
			r.symbols[object.sym].thrownAs = s.handling.class * ir.Sym(ir.Bool(r.isObject(object)))
		}
		r.store(s, args[0], object, r.prog.WordSize(), wordCell, r.placeOf(c, 0))
		return value{}, true
	case ir.BeginCatch:
		return args[0], true
	}
	return value{}, false
}

// bulkWrite runs a memcpy or a memset.
func (r *run) bulkWrite(s *state, c *modelCall) {
	to, from, size := c.args[0], c.args[1], r.settle(s, c.args[2], 64, maxDepth)
	switch {
	case !size.isConst() || uint64(size.off) > vast:
		if c.m.Effect == ir.Move {
			for _, moved := range r.cellsAt(s, from.sym) {
				r.share(s, moved.val)
			}
		}
		r.forget(s, to, vast, lost, 0)
	case size.off == 0:
	case c.m.IsSafe && from.isConst():
		r.write(s, to, size.off, r.widePlace(c, size.off), cell{end: size.off, val: value{trail: from.trail}, kind: fillCell})
	case c.m.Effect == ir.Move:
		cells := r.read(s, from, size.off)
		for i := range cells {
			if cells[i].kind == wordCell && cells[i].val.trail != 0 {
				cells[i].val = r.trace(cells[i].val, Event{Kind: Stored})
			}
		}
		r.write(s, to, size.off, r.widePlace(c, size.off), cells...)
	case from.plain() == number(0):
		r.write(s, to, size.off, r.widePlace(c, size.off), cell{end: size.off, val: r.newNull(s, Zeroed), kind: fillCell})
	default:
		r.write(s, to, size.off, r.widePlace(c, size.off), r.unknownBytes(lost, size.off))
	}
}

// widePlace returns the place of the first argument if size bytes stay within one word of it.
// The alias facts have no set for more.
func (r *run) widePlace(c *modelCall, size int64) encode.Set {
	if size > r.prog.WordSize() {
		return 0
	}
	return r.placeOf(c, 0)
}
