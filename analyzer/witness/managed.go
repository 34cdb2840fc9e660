package witness

import "github.com/pegaa/pegaa/frontend/ir"

// callManaged runs what a language with managed memory has built in. It returns false if the state
// does not go on.
func (r *run) callManaged(s *state, c *modelCall) bool {
	switch c.m.Effect {
	case ir.Lookup, ir.Insert, ir.Remove:
		return r.lookUp(s, c)
	case ir.NextSlot:
		r.nextSlot(s, c)
	case ir.CountSlots:
		r.setResult(s, r.countSlots(s, c))
	case ir.Append:
		r.appendTo(s, c)
	case ir.Same:
		equal, ok := r.sameBoxes(s, c.args[0], c.args[1], c.args[2] != number(0), 0)
		if !ok {
			return false
		}
		r.setResult(s, equal)
	case ir.Decode:
		r.decode(s, c)
	case ir.Touch:
	case ir.Recover:
		r.setResult(s, r.recovered(s))
	case ir.IsFollowed:
		followed := true
		for _, arg := range c.args {
			followed = followed && (r.isObject(arg) || !r.gradeIn(s, arg).isOpaque())
		}
		r.setResult(s, number(ir.Bool(followed && !r.exhausted())))
	default:
		return r.callChannel(s, c)
	}
	return true
}

// isRecovered reports whether a function under way would catch a fault.
func (r *run) isRecovered() bool {
	for fr := r.frame; fr != nil && r.prog.Managed; fr = fr.caller {
		in := &fr.f.Instrs[fr.at]
		if recovers := fr.f.Recovers && in.Kind != ir.Unprotected; recovers || r.isThreadEntry(fr) {
			return recovers
		}
	}
	return false
}

func (r *run) recovered(s *state) value {
	if s.handling != nil {
		return s.handling.object
	}
	if r.frame.caller == nil { // whatever has called it may be handling one
		return r.atom(lost, r.prog.PointerBits)
	}
	return value{}
}

// supposeSuccess takes a call that is not followed to succeed, if it has a result that says so. It
// fails on a path of its own, which counts only if the outside world decides that.
func (r *run) supposeSuccess(s *state, isFree bool) {
	fr := r.frame
	last := fr.failureOf(fr.at)
	if last == ir.None || r.exhausted() {
		return
	}
	var failed *state
	if isFree {
		succeeds := r.atom(free, 1)
		r.symbols[succeeds.sym].site, r.symbols[succeeds.sym].succeeds = r.here(), true
		_, failed = r.decide(s, succeeds)
	} else {
		failed = r.split(s, 2, lost)[1]
		failed.isConjured, s.path.sides = true, 2
	}
	failure := r.atom(lost, r.prog.PointerBits)
	r.symbols[failure.sym].notNull = true
	r.set(failed, last, failure)
	r.goOn(failed)
	r.set(s, last, value{})
}

// decode fills an object with data from outside. What it held may stay, so only if that was nothing
// is it known what kinds of box there are.
func (r *run) decode(s *state, c *modelCall) {
	target, size := c.args[0], c.args[1].off
	isEmpty := r.isObject(target)
	for _, held := range r.read(s, target, size) {
		v := held.val
		if held.kind == wordCell && r.isObject(v) && r.symbols[v.sym].size >= ir.SlotsStart && len(r.cellsAt(s, v.sym)) == 1 {
			v = r.cellsAt(s, v.sym)[0].val // a map that has just been made
		}
		isEmpty = isEmpty && (v.isConst() || r.isConstantData(v) || r.symbols[v.sym].holdsDecoded)
	}
	for _, held := range r.read(s, target, size) {
		if r.isObject(held.val) && !r.isConstantData(held.val) && held.kind == wordCell {
			r.forget(s, held.val, vast, lost, 0)
		}
	}
	if !isEmpty {
		r.yield(s)
	}
	if r.decodedAt == 0 {
		r.decodedAt = r.tick()
	}
	contents := r.unknownBytes(lost, size)
	r.symbols[contents.val.sym].holdsDecoded = isEmpty
	r.forget(s, target, size, lost, r.widePlace(c, size))
	r.write(s, target, size, r.widePlace(c, size), contents)
}

// nullOfFailedCast returns null, with its cause, if a pointer is the result of a cast that the path
// has found to fail. Otherwise it returns the pointer.
func (r *run) nullOfFailedCast(s *state, pointer value) value {
	cast := pointer.sym
	if sym := &r.symbols[cast]; sym.kind == loadedSymbol && sym.a.off == r.prog.WordSize() {
		cast = sym.a.sym
	}
	sym := r.symbols[cast]
	if sym.kind != castSymbol || r.settle(s, value{sym: cast}, r.prog.PointerBits, 0) != number(0) {
		return pointer
	}
	null := value{trail: r.note(0, Event{Kind: CastFails, Cast: ir.Cast{To: ir.Sym(sym.tag)}, IsSupposed: true})}
	r.events[null.trail].Site = sym.site
	return null
}

// classifyNull tells the faults apart that all come down to using a null.
func (r *run) classifyNull(e *evidence, null value) {
	if r.frame.f.Instrs[r.frame.at].Flags&ir.Asserted != 0 {
		e.kind, e.private = FailedAssertion, false
	}
	for t := null.trail; t != 0 && e.kind == NullAccess; t = r.events[t].prev {
		if r.events[t].Kind == Wrapped {
			e.kind, e.class = TypedNil, r.events[t].Type
		}
	}
}
