package symex

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Bounds on following calls. Sizes count the instructions of a function and of its callees.
const (
	tinySize      = 200 // is followed whatever the budget
	tinyBudget    = 3000
	smallSize     = 2000 // is followed even if nothing is known of its arguments
	maxCallDepth  = 100
	maxRecursion  = 8
	stepsPerInstr = 4      // that a call is expected to take
	confirmBudget = 30_000 // steps of one run for the calls that confirm latent faults
)

// call runs a call. It returns false if the state has ended or has been queued.
func (r *Run) call(s *State, in *ir.Instr) bool {
	fr := r.Frame
	callee := fr.Func.Callee(in)
	if callee == 0 {
		pointer := r.Operand(s, in.A, 64)
		if !r.Dereference(s, pointer, in.A, false) {
			return false
		}
		callee = r.target(pointer)
	}
	list := fr.Func.List(in)
	args := make([]Value, len(list))
	for i, arg := range list {
		args[i] = r.Operand(s, arg, 64)
	}
	return r.callFunction(s, callee, args)
}

// callFunction runs the running call with some callee, which is 0 if it is not known.
func (r *Run) callFunction(s *State, callee ir.Sym, args []Value) (goesOn bool) {
	f := r.Prog.Symbols[callee].Func
	hasBody := ir.ModelFor(f, len(args)) == nil
	if hasBody && f.Variadic && !r.Hooks.Library.PassVariadic(s, f, args) {
		return false
	}
	if r.Instr().Flags&ir.Spawns != 0 {
		r.spawn(s, callee, args)
		return true
	}
	how := steppedOver
	if hasBody {
		if how = r.treatmentOf(s, callee, args); how <= confirmed {
			return r.callBody(s, callee, args, how)
		}
	}
	r.taint = r.inputsBehind(s, args)
	switch {
	case f == nil:
		goesOn = r.dispatch(s, args)
	case !hasBody:
		goesOn = r.Hooks.Library.Call(s, callee, args)
	case how == summarised:
		r.noteSkipped(callee)
		goesOn = r.Hooks.Summaries.Apply(s, callee, args)
	default:
		r.StepOver(s, callee, args)
		r.ReturnUnknown(s, r.MayThrow(callee), true)
		goesOn = true
	}
	r.taint = 0
	return goesOn
}

// A treatment is how a call of a function with a body is run.
type treatment uint8

const (
	followed  treatment = iota
	confirmed           // followed whatever the budget
	summarised
	steppedOver
)

// treatmentOf decides whether a call can matter enough to spend steps on.
func (r *Run) treatmentOf(s *State, callee ir.Sym, args []Value) treatment {
	fn, f := r.Facts.Function(callee), r.Prog.Symbols[callee].Func
	size := len(f.Instrs)
	if fn != nil {
		size = fn.Size
	}
	switch {
	case r.Depth >= maxCallDepth:
		r.cutShort()
		return steppedOver
	case size <= tinySize && fn != nil:
		return followed
	case fn != nil && !r.candidates.Below(callee) && fn.Writes == 0 && !fn.MayThrow && !fn.MayStop && r.Instr().Bits == 0:
		return steppedOver
	}
	known, opaque := r.survey(s, args)
	active := r.activeCalls(callee)
	isWanted := (!opaque || known || size <= smallSize) && (active == 0 || !opaque)
	isWatched := slices.ContainsFunc(args, func(arg Value) bool { return r.isWatched(s, arg) })
	if r.isSummarising || r.Frame.isForking || r.partition != nil && !r.partition.isExact {
		isWanted = isWanted && isWatched
	}
	isAffordable := active < maxRecursion && r.allowance(opaque) >= stepsPerInstr*r.planOf(callee).weight
	if isWanted && isAffordable && (!opaque || known && (isWatched || f.Library || r.IsEntry)) {
		return followed
	}
	advice := NoSummary
	if r.Hooks.Summaries != nil && fn != nil {
		advice = r.Hooks.Summaries.Advise(s, callee, args)
	}
	switch {
	case advice == Confirm && (active == 0 || active == 1 && r.partition != nil) && (r.confirming < confirmBudget || r.Reason() != nil):
		return confirmed
	case advice != Summarise && isWanted && isAffordable:
		return followed
	case advice != NoSummary:
		return summarised
	case isWanted:
		r.cutShort()
	}
	return steppedOver
}

// isWatched reports whether a value is a null with a cause, or an object whose lifetime the user looks after.
func (r *Run) isWatched(s *State, v Value) bool {
	if v = r.marked(s, v); !r.partition.concerns(r, v) {
		return false
	}
	return v.IsConst() && r.Records[v.Trace].Cause != 0 || r.Symbols[v.Sym].IsTracked
}

func (r *Run) activeCalls(callee ir.Sym) (n int) {
	for fr := r.Frame; fr != nil; fr = fr.Caller {
		n += int(ir.Bool(fr.Sym == callee))
	}
	return n
}

// survey reports whether the path knows something of any argument, and nothing of any.
func (r *Run) survey(s *State, args []Value) (known, opaque bool) {
	for _, arg := range args {
		if r.Symbols[arg.Sym].Grade.IsOpaque() && r.ObjectAt(s, arg.Sym) == nil {
			opaque = true
		} else if arg.Trace != 0 || !arg.IsConst() {
			known = true
		}
	}
	return known, opaque
}

// callBody follows a call. It returns false if the state has ended or has been queued.
func (r *Run) callBody(s *State, callee ir.Sym, args []Value, how treatment) bool {
	fr, regs, doomed, inFlight := r.Frame, s.regs, s.doomed, s.Exception
	_, opaque := r.survey(s, args)
	at, allowance := fr.At, r.allowance(opaque)
	fn := r.Facts.Function(callee)
	isTiny := fn != nil && fn.Size <= tinySize
	if how == confirmed && r.partition != nil {
		r.lastStep += tinyBudget
	}
	if isTiny || how == confirmed {
		allowance = max(allowance, tinyBudget)
	}
	r.pass(callee, args)
	// Only a call can get at variadic arguments.
	if f := r.Prog.Symbols[callee].Func; f.Variadic && len(args) > len(f.Params) && slices.ContainsFunc(f.Instrs, func(in ir.Instr) bool { return in.Op == ir.OpCall || in.Op == ir.OpUnknown }) {
		for _, extra := range args[len(f.Params):] {
			r.Escape(s, extra)
		}
	}
	before, confirming := r.Steps, r.confirming
	done, apart := r.enter(s, callee, args, ir.Site{Func: fr.Sym, Index: at}, r.Steps+allowance)
	if how == confirmed {
		r.confirming = confirming + r.Steps - before
	}
	if !isTiny {
		fr.ownLimit += r.Steps - before
	}
	comeBack := func(t *State, regs []Value) {
		results := t.regs
		if t.regs, t.doomed = regs, doomed; !fr.Func.Library {
			t.failedCast = 0
		}
		if !t.throwing {
			t.Exception = inFlight // a destructor may have thrown and caught another
			r.SetAllResults(t, results)
		}
	}
	for _, t := range apart {
		comeBack(t, slices.Clone(regs))
		r.park(t, junction{block: fr.block, at: at + 1})
	}
	for i, t := range done {
		if i < len(done)-1 {
			comeBack(t, slices.Clone(regs))
		} else {
			comeBack(t, regs)
		}
		if t.throwing {
			r.unwind(t)
		} else if len(done) == 1 && t == s {
			return true
		} else {
			r.GoOn(t)
		}
	}
	return false
}

// pass adds a call to the trails of its arguments.
func (r *Run) pass(callee ir.Sym, args []Value) []Value {
	for i := range args {
		args[i] = r.Extend(args[i], Event{Kind: Passed, Subject: callee, Arg: i})
	}
	return args
}
