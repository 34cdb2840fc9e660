package symex

import "github.com/pegaa/pegaa/frontend/ir"

// ReturnUnknown gives the running call unknown results, and lets it throw into a handler.
func (r *Run) ReturnUnknown(s *State, mayThrow, isKnown bool) {
	fr := r.Frame
	if mayThrow {
		r.MaybeThrow(s, isKnown)
	}
	for k := range fr.Func.Results(fr.At) {
		v := fr.At + ir.Value(k)
		r.Set(s, v, r.Atom(Lost, fr.Func.Instrs[v].Bits))
	}
}

// SupposeSuccess takes a call that is not followed to succeed, if it has a result that says so. It
// fails on a path of its own, which counts only if the outside world decides that.
func (r *Run) SupposeSuccess(s *State, isFree bool, nullOnFailure ir.Args) {
	fr := r.Frame
	last := fr.FailureOf(fr.At)
	if last == ir.None || r.Exhausted() {
		return
	}
	var failed *State
	if isFree {
		failed = r.MayFail(s)
	} else {
		failed = r.Split(s, 2, Lost)[1]
		failed.supposesFailure, s.path.sides = true, 2
	}
	failure := r.Atom(Lost, r.Prog.PointerBits)
	r.Symbols[failure.Sym].NotNull = true
	r.Set(failed, last, failure)
	for v := fr.At; isFree && v < last; v++ {
		if nullOnFailure.Has(int(v - fr.At)) {
			null := Value{Trace: r.Note(0, Event{Kind: Fails})}
			r.NoteTest(null) // whatever gets the error may stop the program
			r.Set(failed, v, null)
		}
	}
	r.GoOn(failed)
	r.Set(s, last, Value{})
}

// MayFail lets the outside world decide whether the running call succeeds. It does in s, and fails in the state that is returned.
func (r *Run) MayFail(s *State) *State {
	succeeds := r.Atom(Free, 1)
	r.Symbols[succeeds.Sym].Site, r.Symbols[succeeds.Sym].succeeds = r.Here(), true
	_, failed := r.Decide(s, succeeds)
	return failed
}

// SetResults gives the running call as many of some results as it has.
func (r *Run) SetResults(s *State, results ...Value) {
	for k := range min(len(results), r.Frame.Func.Results(r.Frame.At)) {
		r.Set(s, r.Frame.At+ir.Value(k), results[k])
	}
}

func (r *Run) SetResult(s *State, result Value) {
	if fr := r.Frame; fr.Func.Instrs[fr.At].Bits != 0 {
		r.Set(s, fr.At, result)
	}
}

// UnknownCallee tells apart the functions that calls run, where nothing is known of them.
func UnknownCallee(f *ir.Func, call *ir.Instr) int64 {
	if method := f.Def(call.A); method.Op == ir.OpMethod {
		return -1 - int64(method.Imm)
	}
	return int64(f.Callee(call))
}

func (r *Run) IsConstantData(v Value) bool {
	data := r.Prog.Symbols[r.GlobalOf(v)].Var
	return data != nil && data.Constant
}

// FailureOf returns the result that says whether a call has failed, if its caller ever looks at it.
func (fr *Frame) FailureOf(call ir.Value) ir.Value {
	if last := call + ir.Value(fr.Func.Results(call)) - 1; last >= call && fr.Func.Instrs[last].Flags&ir.Failure != 0 && fr.Slot[last] != 0 {
		return last
	}
	return ir.None
}

// SetAllResults is like SetResults, and gives the call unknown values for any that are missing.
func (r *Run) SetAllResults(s *State, results []Value) {
	fr := r.Frame
	for k := range fr.Func.Results(fr.At) {
		if v := fr.At + ir.Value(k); k < len(results) {
			r.Set(s, v, results[k])
		} else {
			r.Set(s, v, r.Atom(Lost, fr.Func.Instrs[v].Bits))
		}
	}
}
