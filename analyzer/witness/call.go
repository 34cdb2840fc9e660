package witness

import (
	"slices"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Bounds on following calls. Sizes count the instructions of a function and of its callees.
const (
	tinySize     = 200 // is followed whatever the budget
	tinyBudget   = 3000
	smallSize    = 2000 // is followed even if nothing is known of its arguments
	maxCallDepth = 100
	maxRecursion = 8
	maxTargets   = 8 // of a call whose writes are looked up one by one
)

// call runs a call. It returns false if the state has ended or has been queued.
func (r *run) call(s *state, in *ir.Instr) bool {
	fr := r.frame
	callee := fr.f.Callee(in)
	if callee == 0 {
		pointer := r.value(s, in.A, 64)
		if !r.access(s, pointer, in.A, false) {
			return false
		}
		callee = r.target(pointer)
	}
	list := fr.f.List(in)
	args := make([]value, len(list))
	for i, arg := range list {
		args[i] = r.value(s, arg, 64)
	}
	f := r.prog.Symbols[callee].Func
	switch m := ir.ModelFor(f, len(args)); {
	case f != nil && f.Variadic && m == nil && !r.checkPrinted(s, f, in, args):
		return false
	case in.Flags&ir.Spawns != 0:
		r.spawn(s, callee, args)
	case f == nil:
		r.taint = r.inputsBehind(s, args)
		r.callUnknown(s, in, args)
	case m != nil:
		r.taint = r.inputsBehind(s, args)
		goesOn := r.callModel(s, &modelCall{in: in, args: args, callee: callee, f: f, m: m})
		r.taint = 0
		return goesOn
	case r.horizon > 0 && s.path != nil && s.path.time > r.frame.serial && r.activeCalls(callee) > r.horizon:
		r.isClipped = true
		return false
	case r.worthFollowing(s, callee, args):
		return r.callBody(s, callee, args)
	default:
		r.taint = r.inputsBehind(s, args)
		r.stepOver(s, callee, args)
		r.returnUnknown(s, r.mayThrow(callee), true)
	}
	r.taint = 0
	return true
}

// inputsBehind returns the inputs that some arguments hold, or point straight to.
func (r *run) inputsBehind(s *state, args []value) (inputs uint64) {
	if r.inputs == 0 {
		return 0
	}
	for _, arg := range args {
		inputs |= r.symbols[arg.sym].inputs
		cells := r.cellsAt(s, arg.sym)
		from, to := overlapping(cells, arg.off, arg.off+4*r.prog.WordSize())
		for _, c := range cells[from:to] {
			inputs |= r.symbols[c.val.sym].inputs
		}
	}
	return inputs
}

// target returns the function that a pointer is known to hold, or 0.
func (r *run) target(pointer value) ir.Sym {
	if callee := r.globalOf(pointer); callee != 0 {
		return callee
	}
	if d := r.facts.Dynamic(ir.Site{Func: r.frame.sym, Index: r.frame.at}); d != nil && len(d.Targets) == 1 && (!d.Unknown || r.isAllocator(d.Targets[0])) {
		return d.Targets[0]
	}
	return 0
}

// isAllocator reports whether a function allocates or frees. A hook that a library's users may set in
// its place must do the same.
func (r *run) isAllocator(sym ir.Sym) bool {
	m := r.prog.Symbols[sym].Func.Model
	return m != nil && !r.prog.Managed && (m.Allocates() || m.Effect == ir.Free)
}

// worthFollowing decides whether a call can matter enough to spend steps on.
func (r *run) worthFollowing(s *state, callee ir.Sym, args []value) bool {
	fn, f := r.facts.Function(callee), r.prog.Symbols[callee].Func
	size := len(f.Instrs)
	if fn != nil {
		size = fn.Size
	}
	if r.depth >= maxCallDepth {
		r.result.Exhausted = true
		return false
	}
	if size <= tinySize && fn != nil {
		return true
	}
	if fn != nil && !r.candidates.Below(callee) && fn.Writes == 0 && !fn.MayThrow && !fn.MayStop && r.frame.f.Instrs[r.frame.at].Bits == 0 {
		return false
	}
	known, opaque := r.survey(s, args)
	if opaque && !known && size > smallSize && !r.look.isOn || r.look.isOn && !r.mattersToLook(s, callee, args) {
		return false
	}
	active := r.activeCalls(callee)
	r.hasFreeRounds = r.hasFreeRounds || active > 1 && s.path != nil && s.path.grade == free
	if active > 0 && opaque {
		return false
	}
	if active >= maxRecursion || r.allowance(opaque) < len(f.Instrs)/2 {
		r.result.Exhausted = true
		return false
	}
	return true
}

func (r *run) activeCalls(callee ir.Sym) (n int) {
	for fr := r.frame; fr != nil; fr = fr.caller {
		n += int(ir.Bool(fr.sym == callee))
	}
	return n
}

// survey reports whether the path knows something of any argument, and nothing of any.
func (r *run) survey(s *state, args []value) (known, opaque bool) {
	for _, arg := range args {
		if r.symbols[arg.sym].grade.isOpaque() && r.objectAt(s, arg.sym) == nil {
			opaque = true
		} else if arg.trail != 0 || !arg.isConst() {
			known = true
		}
	}
	return known, opaque
}

// allowance returns how many steps a callee may take, which leaves some for the calls after it.
func (r *run) allowance(opaque bool) int {
	left := max(r.frame.reserve-r.steps, 0)
	if opaque {
		left = max(r.frame.limit-r.steps, 0)
	}
	switch n := r.frame.bigCalls; {
	case n <= 1 && r.frame.loop == nil:
		return left - left/16
	case n <= 3:
		return left - left/4
	case n <= 12:
		return left / 2
	}
	return left / 4
}

// callBody follows a call. It returns false if the state has ended or has been queued.
func (r *run) callBody(s *state, callee ir.Sym, args []value) bool {
	fr, regs, doomed, inFlight := r.frame, s.regs, s.doomed, s.exception
	_, opaque := r.survey(s, args)
	at, allowance := fr.at, r.allowance(opaque)
	if fn := r.facts.Function(callee); fn != nil && fn.Size <= tinySize {
		allowance = max(allowance, tinyBudget)
	}
	r.pass(callee, args)
	// Only a call can get at variadic arguments.
	if f := r.prog.Symbols[callee].Func; f.Variadic && len(args) > len(f.Params) && slices.ContainsFunc(f.Instrs, func(in ir.Instr) bool { return in.Op == ir.OpCall || in.Op == ir.OpUnknown }) {
		for _, extra := range args[len(f.Params):] {
			r.share(s, extra)
		}
	}
	done := r.enter(s, callee, args, ir.Site{Func: fr.sym, Index: at}, r.steps+allowance)
	for i, t := range done {
		results := t.regs
		if t.regs, t.doomed = regs, doomed; i < len(done)-1 {
			t.regs = slices.Clone(regs)
		}
		if !fr.f.Library {
			t.failedCast = 0
		}
		if t.throwing {
			r.unwind(t)
			continue
		}
		t.exception = inFlight // a destructor may have thrown and caught another
		for k := range fr.f.Results(at) {
			if v := at + ir.Value(k); k < len(results) {
				r.set(t, v, results[k])
			} else {
				r.set(t, v, r.atom(lost, fr.f.Instrs[v].Bits))
			}
		}
		if fr.caller == nil {
			r.noteHandled(t, args)
			r.noteResults(t)
		}
		if len(done) == 1 && t == s {
			return true
		}
		r.goOn(t)
	}
	return false
}

// pass adds a call to the trails of its arguments.
func (r *run) pass(callee ir.Sym, args []value) []value {
	for i := range args {
		args[i] = r.trace(args[i], Event{Kind: Passed, Subject: callee, Arg: i})
	}
	return args
}

// stepOver stands in for a call of a function whose body is not followed.
func (r *run) stepOver(s *state, callee ir.Sym, args []value) {
	r.steps += 5
	r.noteSkipped(callee)
	fn := r.facts.Function(callee)
	for _, arg := range args {
		if r.share(s, arg); fn == nil || fn.MayStop || fn.Foreign {
			r.noteTest(arg)
		}
	}
	r.forgetWrites(s, callee)
	if fn == nil || fn.MayStop {
		s.stoppingCallAt = r.tick()
	}
	if fn == nil || fn.MayStop || fn.Foreign {
		r.calledUnknown(s, args)
	}
}

func (r *run) mayThrow(callee ir.Sym) bool {
	fn := r.facts.Function(callee)
	return !r.prog.Symbols[callee].Func.NoUnwind && (fn == nil || fn.MayThrow)
}

// callUnknown stands in for a call whose target the path does not know.
func (r *run) callUnknown(s *state, in *ir.Instr, args []value) {
	d := r.facts.Dynamic(ir.Site{Func: r.frame.sym, Index: r.frame.at})
	foreign := d == nil || d.Unknown
	if c := (&modelCall{in: in, args: args, m: ir.ModelFor(nil, 0)}); foreign && r.isCallersOwn(d, in) {
		c.isOverride = true
		g := r.sourceGrade(s, c)
		result := r.modelResult(s, c, g)
		r.effects(s, c, g)
		r.returnUnknown(s, true, false)
		r.setResult(s, result)
		return
	}
	if d != nil && len(d.Targets) <= maxTargets {
		for _, callee := range d.Targets {
			if r.facts.Function(callee) == nil {
				foreign = true
			} else {
				r.stepOver(s, callee, args)
			}
		}
	} else {
		for _, arg := range args {
			r.share(s, arg)
			r.noteTest(arg)
		}
		r.forgetWrites(s, r.frame.sym) // which takes in what any of its callees writes
		s.stoppingCallAt = r.tick()
		if site := (ir.Site{Func: r.frame.sym, Index: -r.frame.at}); d != nil && !r.noted[site] {
			r.noted[site], r.result.SkippedCalls = true, append(r.result.SkippedCalls, d)
		}
	}
	if foreign {
		r.effects(s, &modelCall{in: in, args: args, m: ir.ModelFor(nil, 0)}, lost)
	}
	r.returnUnknown(s, true, d != nil && len(d.Targets) > 0)
	if foreign && (d == nil || !slices.ContainsFunc(d.Targets, func(sym ir.Sym) bool { return r.facts.Function(sym) != nil })) {
		r.supposeSuccess(s, false)
	}
}

// isCallersOwn reports whether a call runs a method that only the program's users implement.
func (r *run) isCallersOwn(d *encode.Dynamic, call *ir.Instr) bool {
	return d != nil && d.Outside && !r.prog.Managed && call.Flags&ir.Pointer == 0 && r.frame.f.Def(call.A).Op == ir.OpMethod && r.frame.f.Def(call.A).B == ir.None &&
		!slices.ContainsFunc(d.Targets, func(sym ir.Sym) bool { return r.facts.Function(sym) != nil })
}

// returnUnknown gives the running call unknown results, and lets it throw into a handler.
func (r *run) returnUnknown(s *state, mayThrow, isKnown bool) {
	fr := r.frame
	if mayThrow {
		r.maybeThrow(s, isKnown)
	}
	for k := range fr.f.Results(fr.at) {
		v := fr.at + ir.Value(k)
		r.set(s, v, r.atom(lost, fr.f.Instrs[v].Bits))
	}
}
