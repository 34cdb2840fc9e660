package witness

import "github.com/pegaa/pegaa/frontend/ir"

// An exception is a thrown object.
type exception struct {
	object value
	class  ir.Sym // its type descriptor; 0 if unknown
}

// handled is a stack of the exceptions whose handlers are running.
type handled struct {
	exception
	outer *handled
}

// landingOf returns the edge that an exception from the running call in block b takes, if any.
func (r *run) landingOf(b ir.BlockID) (ir.Edge, bool) {
	fr := r.frame
	end := fr.f.Blocks[b].End - 1
	if fr.f.Instrs[end].Op != ir.OpInvoke {
		return ir.Edge{}, false
	}
	for v := end - 1; v > fr.at; v-- {
		if fr.f.Instrs[v].Op == ir.OpCall {
			return ir.Edge{}, false
		}
	}
	return fr.f.Out(b)[1], true
}

func (r *run) throw(s *state, e exception, b ir.BlockID) {
	s.exception, s.threwAt = e, r.tick()
	r.unwind(s, b)
}

// unwind passes an exception from the running call to a landing, or out of the frame.
func (r *run) unwind(s *state, b ir.BlockID) {
	if e, ok := r.landingOf(b); ok {
		s.throwing = false
		r.follow(s, b, e)
	} else {
		r.unwindFrame(s)
	}
}

func (r *run) unwindFrame(s *state) {
	fr := r.frame
	if s.dead = fr.f.NoUnwind || fr.caller == nil; !s.dead {
		s.throwing, s.doomed, s.regs, fr.done = true, true, s.regs[:0], append(fr.done, s)
	}
}

// maybeThrow lets a call that is not followed throw, if a handler here could go on from that.
func (r *run) maybeThrow(s *state, b ir.BlockID) {
	if e, ok := r.landingOf(b); ok && !r.frame.doomed[e.To] {
		r.throw(r.split(s, 2, lost)[1], exception{object: r.atom(lost, r.prog.PointerBits)}, b)
	}
}

// land runs an OpLanding. It returns false if the exception passes it by.
func (r *run) land(s *state, in *ir.Instr) bool {
	fr, e := r.frame, s.exception
	object, selector, matched := e.object, number(0), false
	for _, clause := range fr.f.List(in) {
		if matched = clause == ir.Null; matched {
			break
		}
		handler := r.globalOf(r.value(s, clause, 64))
		c := r.prog.Language.Catch(e.class, handler)
		if matched = c.Answer != ir.No; c.Answer == ir.Unsure {
			r.share(s, object)
			object, selector = r.atom(lost, r.prog.PointerBits), r.atom(lost, 32)
		} else if matched {
			if selector = number(int64(handler)); c.Indirect {
				object = r.load(s, object, r.prog.PointerBits, 0)
			}
			object.off += c.Delta * ir.Bool(!object.isConst())
		}
		if matched {
			break
		}
	}
	if !matched && in.Flags&ir.Cleanup == 0 {
		r.unwindFrame(s)
		return false
	}
	for k, v := range []value{object, selector}[:min(2, fr.f.Results(fr.at))] {
		r.set(s, fr.at+ir.Value(k), v)
	}
	return true
}
