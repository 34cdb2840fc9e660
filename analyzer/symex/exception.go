package symex

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An Exception is a thrown object.
type Exception struct {
	Object Value
	Class  ir.Sym // its type descriptor; 0 if unknown
	thrown Trace  // its last throw; 0 if unknown
}

// Handled is a stack of the exceptions whose handlers are running.
type Handled struct {
	Exception
	outer *Handled
	since int32
}

// EndCatch leaves a handler. If it frees, the exception's life ends with the last handler that has
// it, unless it is being thrown again or unknown code may have kept it.
func (r *Run) EndCatch(s *State, frees bool) {
	h := s.Handling
	if h == nil {
		return
	}
	s.Handling = h.outer
	frees = frees && r.IsObject(h.Object) && s.unknownCallAt <= h.since && s.Exception.Object.Sym != h.Object.Sym
	for outer := h.outer; outer != nil; outer = outer.outer {
		frees = frees && r.IsObject(outer.Object) && outer.Object.Sym != h.Object.Sym
	}
	// An exception of unknown origin may be this one, thrown again by a call that was not followed.
	if frees && (s.Exception == Exception{} || r.IsObject(s.Exception.Object)) {
		r.EndLife(s, h.Object, Freed)
	}
}

// landingOf returns the edge that an exception from the running call takes, if any.
func (fr *Frame) landingOf() (ir.Edge, bool) {
	b := fr.block
	end := fr.Func.Blocks[b].End - 1
	if fr.Func.Instrs[end].Op != ir.OpInvoke {
		return ir.Edge{}, false
	}
	for v := end - 1; v > fr.At; v-- {
		if fr.Func.Instrs[v].Op == ir.OpCall {
			return ir.Edge{}, false
		}
	}
	return fr.Func.Out(b)[1], true
}

func (r *Run) Throw(s *State, e Exception) {
	r.Escape(s, e.Object)
	e.thrown = r.Note(e.thrown, Event{Kind: Thrown, Subject: e.Class})
	if r.Records[s.failedCast].Cast.Throws {
		r.Records[e.thrown].failedCast, s.failedCast = s.failedCast, 0
	}
	// By the time that nothing catches it, the other sides of the branches that led here may be gone.
	if r.Records[e.thrown].assumed = ThrowIsReached; r.IsMain || r.mayTerminate() {
		v := Violation{IsPrivate: true}
		if _, under := r.branchesOf(s, &v); under == nil {
			r.Records[e.thrown].assumed = r.assumptionsOf(s, &v)
		}
	}
	s.Exception, s.threwAt, s.thrown = e, r.Tick(), e.thrown
	r.unwind(s)
}

// unwind passes an exception from the running call to a landing, or out of the frame.
func (r *Run) unwind(s *State) {
	if e, ok := r.Frame.landingOf(); ok {
		s.throwing = false
		r.follow(s, r.Frame.block, e)
	} else {
		r.unwindFrame(s)
	}
}

func (r *Run) unwindFrame(s *State) {
	fr := r.Frame
	switch {
	case fr.Func.NoUnwind:
		s.End()
	case fr.Caller == nil && r.IsMain || r.isThreadEntry(fr):
		r.Terminate(s)
	default:
		s.throwing, s.doomed, s.regs, s.leftAt, fr.done = true, true, s.regs[:0], fr.At, append(fr.done, s)
	}
}

// mayTerminate reports whether some call under way lets no exception out.
func (r *Run) mayTerminate() bool {
	fr := r.Frame
	for fr != nil && !fr.Func.NoUnwind && !r.landsInTerminate(fr) {
		fr = fr.Caller
	}
	return fr != nil || r.Thread != nil
}

// landsInTerminate reports whether an exception from a frame's running call ends the program, as
// one does from a destructor that runs during unwinding.
func (r *Run) landsInTerminate(fr *Frame) bool {
	e, ok := fr.landingOf()
	if !ok {
		return false
	}
	block := fr.Func.Blocks[e.To]
	return r.findCall(fr.Func, block.Start, e.To, ir.Terminate) != nil || slices.ContainsFunc(fr.Func.Instrs[block.Start:block.End], func(in ir.Instr) bool {
		return in.Op == ir.OpLanding && slices.Contains(fr.Func.List(&in), ir.Undefined)
	})
}

// findCall returns the first call with some effect in a block, from an instruction on, or nil.
func (r *Run) findCall(f *ir.Func, from ir.Value, b ir.BlockID, effect ir.Effect) *ir.Instr {
	for v := from; v < f.Blocks[b].End; v++ {
		if in := &f.Instrs[v]; in.Op == ir.OpCall {
			if m := ir.ModelFor(r.Prog.Symbols[f.Callee(in)].Func, len(f.List(in))); m != nil && m.Effect == effect {
				return in
			}
		}
	}
	return nil
}

// Terminate ends a state whose exception no handler will get.
func (r *Run) Terminate(s *State) {
	if e := s.Exception; e.Class != 0 && e.thrown != 0 {
		r.Hooks.Terminate.Fire(s, e.thrown)
	}
	s.End()
}

// MaybeThrow lets a call that is not followed throw, if some handler could go on from that. For a
// handler in a caller, one such throw stands for all. isKnown says that the program itself can throw there.
func (r *Run) MaybeThrow(s *State, isKnown bool) { r.MaybeThrowAfter(s, isKnown, func(*State) {}) }

// MaybeThrowAfter is like MaybeThrow, for a call that does something else first if it throws.
func (r *Run) MaybeThrowAfter(s *State, isKnown bool, first func(thrower *State)) {
	for fr := r.Frame; fr != nil && !r.isAboutToThrow(fr); fr = fr.Caller {
		if e, ok := fr.landingOf(); ok && !fr.doomed[e.To] {
			if key := [2]int32{fr.Serial, int32(fr.At)}; fr == r.Frame || s.threwFor != key {
				s.threwFor = key
				thrower := r.Split(s, 2, Lost)[1]
				if !isKnown {
					thrower.supposesFailure, s.path.sides = true, 2
				}
				first(thrower)
				r.Throw(thrower, Exception{Object: r.Atom(Lost, r.Prog.PointerBits)})
			}
			return
		}
		if fr.Func.NoUnwind || r.isThreadEntry(fr) {
			return
		}
	}
}

// isAboutToThrow reports whether a function goes straight from its running call to a throw. Such a
// call builds the exception, and the chance that it fails casts no doubt on the throw.
func (r *Run) isAboutToThrow(fr *Frame) bool {
	f := fr.Func
	for b := fr.block; ; b = f.Out(b)[0].To {
		if throw := r.findCall(f, max(f.Blocks[b].Start, fr.At+1), b, ir.Throw); throw != nil {
			// Within a try block, a call before the exception's allocation may be what the handler is for.
			return fr.doomed[fr.block] || f.List(throw)[0] < fr.At
		}
		if len(f.Out(b)) != 1 && f.Instrs[f.Blocks[b].End-1].Op != ir.OpInvoke || f.Out(b)[0].To <= b || b > fr.block+maxThrowBlocks && !fr.doomed[fr.block] {
			return false
		}
	}
}

// maxThrowBlocks bounds the look ahead for a throw where other code may follow.
const maxThrowBlocks = 16

// land runs an OpLanding. It returns false if the exception passes it by.
func (r *Run) land(s *State, in *ir.Instr) bool {
	fr, e := r.Frame, s.Exception
	object, selector, matched := e.Object, Number(0), false
	for clauses := fr.Func.List(in); len(clauses) > 0; clauses = clauses[1:] {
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
		handler := r.GlobalOf(r.Operand(s, clause, 64))
		c := r.Prog.Language.Catch(e.Class, handler)
		if matched = c.Answer != ir.No; c.Answer == ir.Unsure {
			r.Escape(s, object)
			object, selector = r.Atom(Lost, r.Prog.PointerBits), r.Atom(Lost, 32)
		} else if matched {
			if selector = Number(int64(handler)); c.Indirect {
				object = r.Load(s, object, r.Prog.PointerBits, 0)
			}
			object = r.convert(s, object, ir.Cast{Kind: ir.AdjustCast, From: e.Class, To: handler})
		}
		if matched {
			break
		}
	}
	if !matched && in.Flags&ir.Cleanup == 0 {
		r.unwindFrame(s)
		return false
	}
	for k, v := range []Value{object, selector}[:min(2, fr.Func.Results(fr.At))] {
		r.Set(s, fr.At+ir.Value(k), v)
	}
	return true
}

// filter reports whether the exception is of none of the allowed types. One whose type is not
// known is taken to keep the promise.
func (r *Run) filter(s *State, allowed []ir.Value) (selector Value, stopped bool) {
	if slices.ContainsFunc(allowed, func(t ir.Value) bool {
		return r.Prog.Language.Catch(s.Exception.Class, r.GlobalOf(r.Operand(s, t, 64))).Answer != ir.No
	}) {
		return Number(0), false
	}
	return Number(-1), true
}

// IsRecovered reports whether a function under way would catch a fault of a state; or, for nil, of some state.
func (r *Run) IsRecovered(s *State) bool {
	for fr := r.Frame; fr != nil; fr = fr.Caller {
		if recovers := fr.Func.Recovers && (s == nil || s.ProtectedAt > fr.Serial) && fr.Func.Instrs[fr.At].Kind != ir.Unprotected; recovers || r.isThreadEntry(fr) {
			return recovers
		}
	}
	return false
}

// HeedsExceptions reports whether some call under way has a handler, or lets no exception out.
func (r *Run) HeedsExceptions() bool {
	for fr := r.Frame; fr != nil; fr = fr.Caller {
		if e, ok := fr.landingOf(); ok && !fr.doomed[e.To] || fr.Func.NoUnwind {
			return true
		}
	}
	return r.mayTerminate()
}

// BeginCatch starts to handle the exception that has landed.
func (r *Run) BeginCatch(s *State) {
	s.Handling, s.Exception = &Handled{s.Exception, s.Handling, r.Clock}, Exception{}
}

// InFlight returns the last throw of a state, and whether its exception is leaving the function.
func (r *Run) InFlight(s *State) (throw Event, isThrowing bool) {
	return r.Records[s.thrown].Event, s.throwing
}
