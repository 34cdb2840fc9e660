package symex

import (
	"slices"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// maxTargets bounds the targets of a call that are taken one by one.
const maxTargets = 8

// target returns the function that a pointer is known to hold, or 0.
func (r *Run) target(pointer Value) ir.Sym {
	if callee := r.GlobalOf(pointer); callee != 0 {
		return callee
	}
	if d := r.Facts.Dynamic(ir.Site{Func: r.Frame.Sym, Index: r.Frame.At}); d != nil && len(d.Targets) == 1 && (!d.Unknown || r.isAllocator(d.Targets[0])) {
		return d.Targets[0]
	}
	return 0
}

// isAllocator reports whether a function allocates or frees. A hook that a library's users may set in
// its place must do the same.
func (r *Run) isAllocator(sym ir.Sym) bool {
	m := r.Prog.Symbols[sym].Func.Model
	return m != nil && !r.Prog.Managed && (m.Allocates() || m.Effect == ir.Free)
}

// dispatch runs a call whose target the path does not know. It returns false if the state has ended or has been queued.
func (r *Run) dispatch(s *State, args []Value) bool {
	d := r.Facts.Dynamic(r.Site())
	var bodies []ir.Sym
	for i := 0; d != nil && i < len(d.Targets) && len(bodies) <= maxTargets; i++ {
		if r.Facts.Function(d.Targets[i]) != nil {
			bodies = append(bodies, d.Targets[i])
		}
	}
	isOpen := d == nil || d.Unknown || len(bodies) < len(d.Targets) && len(d.Targets) <= maxTargets
	switch {
	case len(bodies) == 0 && r.isCallersOwn(d):
		result := r.Hooks.Library.CallOverride(s, args)
		r.ReturnUnknown(s, true, false)
		r.SetResult(s, result)
		return true
	case d == nil || len(d.Targets) > maxTargets:
		r.stepOverAll(s, d, args)
	case len(bodies) > 0 && r.isWorthForking(s, isOpen, args):
		r.forkOver(s, bodies, isOpen, args)
		return false
	default:
		for _, callee := range bodies {
			r.StepOver(s, callee, args)
		}
	}
	if isOpen {
		r.Hooks.Library.CallUnknown(s, args)
	}
	if r.ReturnUnknown(s, true, d != nil && len(d.Targets) > 0); isOpen && len(bodies) == 0 {
		r.SupposeSuccess(s, false, 0)
	}
	return true
}

// isCallersOwn reports whether the running call is of a method that the program's users implement.
func (r *Run) isCallersOwn(d *encode.Dynamic) bool {
	call := r.Instr()
	method := r.Frame.Func.Def(call.A)
	return d != nil && d.Unknown && d.Outside && !r.Prog.Managed && call.Flags&ir.Pointer == 0 && method.Op == ir.OpMethod && method.B == ir.None
}

// isWorthForking reports whether the targets of the running call may have more to say than that they write.
func (r *Run) isWorthForking(s *State, isOpen bool, args []Value) bool {
	if r.Exhausted() || r.InLibrary() || r.Depth > maxPartitionDepth || r.Frame.isForked {
		return false
	}
	// The subject of a supposition may be in the memory that an argument refers to.
	return !isOpen && r.Instr().Bits != 0 || r.Reason() != nil && r.Frame.Caller == nil || slices.ContainsFunc(args, func(arg Value) bool { return r.isWatched(s, arg) })
}

// forkOver runs each target of a call on a side of its own, and joins those that return. If the call is open,
// one more side stands for unknown code.
func (r *Run) forkOver(s *State, targets []ir.Sym, isOpen bool, args []Value) {
	fr, at, queued := r.Frame, r.Frame.At, len(r.Frame.work)
	for i, t := range r.SplitCall(s, len(targets)+int(ir.Bool(isOpen)), Lost) {
		fr.At, fr.isForking = at, true
		if i == len(targets) {
			r.Hooks.Library.CallUnknown(t, args)
			r.ReturnUnknown(t, true, true)
		} else if !r.callFunction(t, targets[i], slices.Clone(args)) {
			continue
		}
		r.GoOn(t)
	}
	fr.isForking = false
	r.mergeQueued(queued)
}

// mergeQueued merges the states that the running call has queued, from some position in the queue on.
func (r *Run) mergeQueued(from int) {
	fr := r.Frame
	var returned []*State
	fr.work = append(fr.work[:from], slices.DeleteFunc(fr.work[from:], func(w resumption) bool {
		if w.at == fr.At+1 {
			returned = append(returned, w.State)
		}
		return w.at == fr.At+1
	})...)
	r.Rejoin(returned)
}

// stepOverAll stands in for a call with too many targets, or with none that are known.
func (r *Run) stepOverAll(s *State, d *encode.Dynamic, args []Value) {
	for _, arg := range args {
		r.Escape(s, arg)
		r.NoteTest(arg)
	}
	r.HavocWrites(s, r.Frame.Sym) // which takes in what any of its callees writes
	s.stoppingCallAt = r.Tick()
	r.noteSkippedCall(d)
}
