package witness

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An exception is a thrown object.
type exception struct {
	object value
	class  ir.Sym // its type descriptor; 0 if unknown
	thrown trail  // its last throw; 0 if unknown
}

// handled is a stack of the exceptions whose handlers are running.
type handled struct {
	exception
	outer *handled
	since int32
}

// endCatch leaves a handler. If it frees, the exception's life ends with the last handler that has
// it, unless it is being thrown again or unknown code may have kept it.
func (r *run) endCatch(s *state, frees bool) {
	h := s.handling
	if h == nil {
		return
	}
	s.handling = h.outer
	frees = frees && r.isObject(h.object) && s.unknownCallAt <= h.since && s.exception.object.sym != h.object.sym
	for outer := h.outer; outer != nil; outer = outer.outer {
		frees = frees && r.isObject(outer.object) && outer.object.sym != h.object.sym
	}
	// An exception of unknown origin may be this one, thrown again by a call that was not followed.
	if frees && (s.exception == exception{} || r.isObject(s.exception.object)) {
		r.endLife(s, h.object, Freed)
	}
}

// landingOf returns the edge that an exception from the running call takes, if any.
func (fr *frame) landingOf() (ir.Edge, bool) {
	b := fr.block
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

func (r *run) throw(s *state, e exception) {
	r.share(s, e.object)
	e.thrown = r.note(e.thrown, Event{Kind: Thrown, Subject: e.class})
	if r.events[s.failedCast].Cast.Throws {
		r.events[e.thrown].failedCast, s.failedCast = s.failedCast, 0
	}
	// By the time that nothing catches it, the other sides of the branches that led here may be gone.
	if r.isMain || r.mayTerminate() {
		under, ok := r.weigh(s, evidence{kind: Uncaught, private: true})
		r.events[e.thrown].unsure = !ok || under != nil
	} else {
		r.events[e.thrown].unsure = true
	}
	s.exception, s.threwAt, s.thrown = e, r.tick(), e.thrown
	r.unwind(s)
}

// unwind passes an exception from the running call to a landing, or out of the frame.
func (r *run) unwind(s *state) {
	if e, ok := r.frame.landingOf(); ok {
		s.throwing = false
		r.follow(s, r.frame.block, e)
	} else {
		r.unwindFrame(s)
	}
}

func (r *run) unwindFrame(s *state) {
	fr := r.frame
	switch {
	case fr.f.NoUnwind:
		s.end()
	case fr.caller == nil && r.isMain || r.isThreadEntry(fr):
		r.terminate(s)
	default:
		s.throwing, s.doomed, s.regs, s.leftAt, fr.done = true, true, s.regs[:0], fr.at, append(fr.done, s)
	}
}

// mayTerminate reports whether some call under way lets no exception out.
func (r *run) mayTerminate() bool {
	fr := r.frame
	for fr != nil && !fr.f.NoUnwind && !r.landsInTerminate(fr) {
		fr = fr.caller
	}
	return fr != nil || r.thread != nil
}

// landsInTerminate reports whether an exception from a frame's running call ends the program, as
// one does from a destructor that runs during unwinding.
func (r *run) landsInTerminate(fr *frame) bool {
	e, ok := fr.landingOf()
	if !ok {
		return false
	}
	block := fr.f.Blocks[e.To]
	return r.findCall(fr.f, block.Start, e.To, ir.Terminate) != nil || slices.ContainsFunc(fr.f.Instrs[block.Start:block.End], func(in ir.Instr) bool {
		return in.Op == ir.OpLanding && slices.Contains(fr.f.List(&in), ir.Undefined)
	})
}

// findCall returns the first call with some effect in a block, from an instruction on, or nil.
func (r *run) findCall(f *ir.Func, from ir.Value, b ir.BlockID, effect ir.Effect) *ir.Instr {
	for v := from; v < f.Blocks[b].End; v++ {
		if in := &f.Instrs[v]; in.Op == ir.OpCall {
			if m := ir.ModelFor(r.prog.Symbols[f.Callee(in)].Func, len(f.List(in))); m != nil && m.Effect == effect {
				return in
			}
		}
	}
	return nil
}

// terminate ends a state whose exception no handler will get.
func (r *run) terminate(s *state) {
	if e, thrown := s.exception, &r.events[s.exception.thrown]; e.class != 0 && e.thrown != 0 && !thrown.unsure && thrown.Site.Func != 0 {
		r.judge(s, evidence{kind: Uncaught, site: thrown.Site, trail: e.thrown, since: thrown.time, private: true})
	}
	s.end()
}

// maybeThrow lets a call that is not followed throw, if some handler could go on from that. For a
// handler in a caller, one such throw stands for all. isKnown says that the program itself can throw there.
func (r *run) maybeThrow(s *state, isKnown bool) {
	for fr := r.frame; fr != nil && !r.isAboutToThrow(fr); fr = fr.caller {
		if e, ok := fr.landingOf(); ok && !fr.doomed[e.To] {
			if key := [2]int32{fr.serial, int32(fr.at)}; fr == r.frame || s.threwFor != key {
				s.threwFor = key
				thrower := r.split(s, 2, lost)[1]
				if !isKnown {
					thrower.isConjured, s.path.sides = true, 2
				}
				r.throw(thrower, exception{object: r.atom(lost, r.prog.PointerBits)})
			}
			return
		}
		if fr.f.NoUnwind || r.isThreadEntry(fr) {
			return
		}
	}
}

// isAboutToThrow reports whether a function goes straight from its running call to a throw. Such a
// call builds the exception, and the chance that it fails casts no doubt on the throw.
func (r *run) isAboutToThrow(fr *frame) bool {
	f := fr.f
	for b := fr.block; ; b = f.Out(b)[0].To {
		if throw := r.findCall(f, max(f.Blocks[b].Start, fr.at+1), b, ir.Throw); throw != nil {
			// Within a try block, a call before the exception's allocation may be what the handler is for.
			return fr.doomed[fr.block] || f.List(throw)[0] < fr.at
		}
		if len(f.Out(b)) != 1 && f.Instrs[f.Blocks[b].End-1].Op != ir.OpInvoke || f.Out(b)[0].To <= b || b > fr.block+maxThrowBlocks && !fr.doomed[fr.block] {
			return false
		}
	}
}

// maxThrowBlocks bounds the look ahead for a throw where other code may follow.
const maxThrowBlocks = 16

// land runs an OpLanding. It returns false if the exception passes it by.
func (r *run) land(s *state, in *ir.Instr) bool {
	fr, e := r.frame, s.exception
	object, selector, matched := e.object, number(0), false
	for clauses := fr.f.List(in); len(clauses) > 0; clauses = clauses[1:] {
		clause := clauses[0]
		if matched = clause == ir.Null; matched {
			break
		}
		if end := slices.Index(clauses[1:], ir.Undefined) + 1; clause == ir.Undefined {
			if selector, matched = r.filter(s, clauses[1:max(end, 1)]); matched {
				break
			}
			clauses = clauses[end:]
			continue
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
			object = r.convert(s, object, ir.Cast{Kind: ir.AdjustCast, From: e.class, To: handler})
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

// filter reports whether the exception is of none of the allowed types. One whose type is not
// known is taken to keep the promise.
func (r *run) filter(s *state, allowed []ir.Value) (selector value, stopped bool) {
	if slices.ContainsFunc(allowed, func(t ir.Value) bool {
		return r.prog.Language.Catch(s.exception.class, r.globalOf(r.value(s, t, 64))).Answer != ir.No
	}) {
		return number(0), false
	}
	return number(-1), true
}
