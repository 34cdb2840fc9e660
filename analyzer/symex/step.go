package symex

import (
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Operand returns an operand. bits is the width to give it if it is undefined.
func (r *Run) Operand(s *State, v ir.Value, bits uint8) Value {
	if v >= 0 {
		if v == ir.None {
			return Value{}
		}
		return s.regs[r.Frame.Slot[v]]
	}
	switch c := r.Frame.Func.Const(v); c.Sym {
	case ir.SymInt, ir.SymNull:
		return Number(c.Off)
	case ir.SymUnknown:
		return r.Atom(Lost, bits)
	default:
		return r.Address(c.Sym, c.Off)
	}
}

func (r *Run) WidthOf(v ir.Value) uint8 {
	if bits := r.Frame.Func.Def(v).Bits; bits != 0 {
		return bits
	}
	return 64
}

func (r *Run) Set(s *State, v ir.Value, to Value) { s.regs[r.Frame.Slot[v]] = to }

// Place returns what the alias facts say of the memory that the running instruction accesses.
func (r *Run) Place() encode.Set { return r.Facts.Accessed(r.Frame.Aliases, r.Frame.At) }

// GoOn queues a state to continue after the running instruction.
func (r *Run) GoOn(s *State) { r.Frame.work = append(r.Frame.work, resumption{s, r.Frame.At + 1}) }

// runInstrs runs block b from an instruction up to its terminator. It returns false if the state
// has ended, or has been queued to go on later.
func (r *Run) runInstrs(s *State, from ir.Value, b ir.BlockID) bool {
	fr := r.Frame
	isWatched := len(r.after) > 0 && fr.Caller == nil && r.partition == nil
	for v := from; ; v++ {
		if fr.isSource != nil {
			r.doubtSources(s, v)
		}
		if isWatched {
			r.callAfter(s, v-1)
		}
		if v >= fr.Func.Blocks[b].End-1 {
			return true
		}
		in := &fr.Func.Instrs[v]
		fr.At = v
		if r.Steps++; r.isObserved() {
			r.observe(s, in)
		}
		var a, result Value
		if in.Op != ir.OpCall {
			a = r.Operand(s, in.A, 64)
		}
		if in.Accesses() && !r.Dereference(s, a, in.A, in.Flags&ir.Volatile != 0) {
			return false
		}
		switch in.Op {
		case ir.OpNull:
			result = r.nullInstr(s, in, a)
		case ir.OpAlloc:
			result = r.allocateSized(s, a)
			sym := &r.Symbols[result.Sym]
			fr.locals, sym.IsLocal, sym.IsBlank, sym.Site = append(fr.locals, result.Sym), true, true, r.Site()
		case ir.OpUnset:
			result = r.Atom(Lost, in.Bits)
			r.Symbols[result.Sym].IsBlank, r.Symbols[result.Sym].Site = true, r.Site()
		case ir.OpOffset:
			if in.Aux != 0 && r.IsObject(a) && !r.muted && !r.Hooks.Field.Fire(s, a) {
				return false
			}
			result = a
			result.Off += fr.Func.Const(in.B).Off
		case ir.OpUse:
			if r.IsObject(a) && !r.muted && !r.Hooks.Use.Fire(s, a) {
				return false
			}
			continue
		case ir.OpIndex:
			if !r.index(s, in, a) {
				return false
			}
			continue
		case ir.OpArith:
			if result = r.arithInstr(s, in, a); s.Dead {
				return false
			}
		case ir.OpLoad:
			result = r.loadInstr(s, in, a)
		case ir.OpStore:
			r.storeInstr(s, in, a)
			continue
		case ir.OpMethod:
			result = r.method(s, in, a)
		case ir.OpCast:
			result = r.CastAs(s, a, fr.Func.Casts[in.Imm], r.placeOfType())
		case ir.OpSelect:
			if !r.Hooks.Depends.Fire(s, a) || !r.choose(s, in, a) {
				return false
			}
			continue
		case ir.OpCall:
			if !r.call(s, in) {
				return false
			}
			continue
		case ir.OpLanding:
			if !r.land(s, in) {
				return false
			}
			continue
		case ir.OpUnknown:
			result = r.unknown(s, in)
		default:
			continue
		}
		if s.marks != nil && r.Reason() != nil {
			result = r.marked(s, result)
		}
		s.regs[fr.Slot[v]] = result
	}
}

func (r *Run) allocateSized(s *State, size Value) Value {
	if size = r.Concretize(s, size, 64, MaxDepth); !size.IsConst() {
		size.Off = 0
	}
	return r.Allocate(size.Off)
}

func (r *Run) nullInstr(s *State, in *ir.Instr, because Value) Value {
	if in.A == ir.None {
		return r.NewNull(s, MadeNull)
	}
	if !because.IsConst() { // it is null only because the path has assumed so
		return Value{}
	}
	return Value{Trace: because.Trace}
}

func (r *Run) arithInstr(s *State, in *ir.Instr, a Value) Value {
	from := uint8(in.Imm)
	b := r.Operand(s, in.B, from)
	if in.Operator().IsTest() && !r.InLibrary() {
		r.NoteTest(a)
		r.NoteTest(b)
	} else if !in.Operator().IsTest() {
		a, b = r.Concretize(s, a, from, 1), r.Concretize(s, b, from, 1)
	}
	if op := in.Operator(); op >= ir.SDiv && op <= ir.URem { // no path goes on from a division by zero
		s.Dead = !r.Assume(s, b, from, Truths[0].Complement(from))
	}
	return r.Arith(s, in.Operator(), a, b, from, in.Bits)
}

func (r *Run) loadInstr(s *State, in *ir.Instr, pointer Value) Value {
	if in.Flags&(ir.Volatile|ir.Atomic) != 0 && r.IsPolling(s) {
		r.Yield(s)
	}
	if in.Flags&(ir.Volatile|ir.Atomic) != 0 && r.HasEscaped(s, pointer.Sym) {
		// A loop that polls what others can write is waiting for another thread.
		if r.inLoop() && (!r.IsMain || s.isAccompanied) && !r.isCounted() && r.mayHit(clobberReach{foreign: true}, r.Place(), WordCell) {
			r.Yield(s)
		}
		if in.Flags&ir.Volatile != 0 {
			return r.Atom(Lost, in.Bits)
		}
	}
	v := r.loadBy(s, pointer, in.Bits, in.Flags, r.Site(), r.Place())
	// Pointers from outside may be the same after all, and then a store may have replaced the null.
	for m := s.marks; m != nil; m = m.earlier {
		if m.sym == v.Sym && r.Records[m.trace].Time < s.storedAt.at(pointer.Off) {
			s.marks = m.earlier
		}
	}
	for _, load := range r.Hooks.Load {
		v = load(s, pointer, v)
	}
	return v
}

// loadBy reads memory for the load at a site, and lets an opaque value remember that.
func (r *Run) loadBy(s *State, pointer Value, bits uint8, flags ir.Flags, site ir.Site, place encode.Set) (v Value) {
	switch {
	case pointer.IsConst() && flags&ir.Safe != 0:
		return Value{Trace: pointer.Trace}
	case flags&ir.Final != 0 && r.ObjectAt(s, pointer.Sym) == nil:
		v = r.FirstValue(pointer, bits, 0)
	default:
		v = r.Load(s, pointer, bits, place)
	}
	if sym := &r.Symbols[v.Sym]; sym.Kind == LoadedSymbol && sym.Grade.IsOpaque() && sym.Site.Func == 0 {
		sym.Site = site
	}
	return v
}

// isCounted reports whether the running load begins an atomic addition, which waits for nothing.
func (r *Run) isCounted() bool {
	f, at := r.Frame.Func, r.Frame.At
	sum := f.Def(at + 1)
	return sum.Op == ir.OpArith && sum.A == at && sum.Operator() <= ir.Sub && f.Def(at+2).Op == ir.OpStore && f.Def(at+2).Flags&ir.Atomic != 0
}

func (r *Run) inLoop() bool { return r.InnermostLoop() != nil }

// InnermostLoop returns the loop that is running, in this function or in a caller, or nil.
func (r *Run) InnermostLoop() *loop {
	for fr := r.Frame; fr != nil; fr = fr.Caller {
		if fr.loop != nil {
			return fr.loop
		}
	}
	return nil
}

func (r *Run) storeInstr(s *State, in *ir.Instr, pointer Value) {
	v, kind := r.Operand(s, in.B, in.Bits), WordCell
	for i := 0; in.Bits == 8 && i < len(r.Hooks.Store); i++ {
		if r.Hooks.Store[i](s, pointer, v) {
			return
		}
	}
	if s.marks != nil && in.Flags&ir.Pointer != 0 && !r.IsObject(pointer) {
		s.storedAt.set(r.Tick(), pointer.Off, r.Frame.Func.Def(in.A).Op == ir.OpOffset && r.Frame.Func.Def(in.A).Aux != 0 && r.Symbols[pointer.Sym].Within == 0)
	}
	if r.Symbols[v.Sym].IsTracked && r.Symbols[v.Sym].Kind == ObjectSymbol && r.partition == nil && !r.IsUsersOwn() {
		r.Symbols[v.Sym].IsEntrusted = true
	}
	if sym := &r.Symbols[v.Sym]; sym.IsLocal && !r.InLibrary() {
		sym.IsHeld, sym.isStored = true, sym.isStored || !r.Frame.Owns(pointer.Sym)
	}
	if in.Flags&ir.SetsType != 0 {
		v.Trace, kind = r.constructed(pointer, v), TypeCell
	} else if in.Flags&ir.Wraps != 0 {
		if v.IsConst() {
			v = r.Extend(v, Event{Kind: Wrapped, Type: r.Records[r.Symbols[pointer.Sym].Created].Type})
		}
	} else if in.Flags&ir.Pointer != 0 || !r.Prog.Managed {
		v = r.Extend(v, Event{Kind: Stored, Subject: r.GlobalOf(pointer)})
	}
	if in.Flags&ir.Final != 0 {
		r.Write(s, pointer, in.Size(), r.Place(), Cell{End: in.Size(), Val: v, Kind: kind, IsFinal: true})
		return
	}
	r.Store(s, pointer, v, in.Size(), kind, r.Place())
}

// maxElements bounds the elements that an index from input is tried with.
const maxElements = 16

// index computes the address of an element. It returns false if that has split the state.
func (r *Run) index(s *State, in *ir.Instr, base Value) bool {
	at, bits, stride := r.Frame.At, r.WidthOf(in.B), int64(in.Imm)
	i := r.Concretize(s, r.Operand(s, in.B, 64), bits, MaxDepth)
	if i.IsConst() || base.IsConst() && base.Trace != 0 { // any element of null is as bad as the first
		base.Off += i.Off * stride * ir.Bool(i.IsConst())
		r.Set(s, at, base)
		return true
	}
	if choices := r.elements(s, base, i, bits, stride); len(choices) > 1 {
		for k, t := range r.Split(s, len(choices), Free) {
			if t.Dead = !r.Assume(t, i, bits, only(choices[k])); !t.Dead {
				r.Set(t, at, Value{base.Sym, base.Trace, base.Off + choices[k]*stride})
				r.GoOn(t)
			}
		}
		return false
	}
	r.Set(s, at, r.Element(s, base, i, stride))
	return true
}

// elements returns the values that input can give an index into a small object, if they are few.
func (r *Run) elements(s *State, base, i Value, bits uint8, stride int64) (choices []int64) {
	size := r.Symbols[base.Sym].Size
	if r.GradeIn(s, i) != Free || size == 0 || stride < minAlignment || r.Exhausted() {
		return nil
	}
	for _, span := range r.Possible(s, i, bits, MaxDepth).Intersect(Between(0, (size-base.Off)/stride-1)) {
		for n := span.Lo; n <= span.Hi; n++ {
			if choices = append(choices, n); len(choices) > maxElements {
				return nil
			}
		}
	}
	return choices
}

// choose runs an OpSelect. It returns false if that has split the state.
func (r *Run) choose(s *State, in *ir.Instr, cond Value) bool {
	at, list := r.Frame.At, r.Frame.Func.List(in)
	x, y := r.Operand(s, list[0], in.Bits), r.Operand(s, list[1], in.Bits)
	isKnown := func(v Value) bool { return v.IsConst() || r.IsObject(v) }
	switch cond = r.Concretize(s, cond, 1, MaxDepth); {
	case cond.IsConst():
		r.Set(s, at, [...]Value{y, x}[cond.Off&1])
	case in.Bits == 1 && (y == Number(0) || x == Number(1)): // how an optimiser writes && and ||
		if y == Number(0) {
			r.Set(s, at, r.Arith(s, ir.And, cond, x, 1, 1))
		} else {
			r.Set(s, at, r.Arith(s, ir.Or, cond, y, 1, 1))
		}
	case r.GradeIn(s, cond) == Free && (isKnown(x) || isKnown(y)) && !r.Exhausted() || r.isWatched(s, x) != r.isWatched(s, y) && !r.InLibrary() && !r.Exhausted():
		defer r.mergeQueued(len(r.Frame.work))
		yes, no := r.Decide(s, cond)
		for i, t := range [...]*State{yes, no} {
			if t != nil {
				r.Set(t, at, [...]Value{x, y}[i])
				r.GoOn(t)
			}
		}
		return false
	default:
		j := joiner{Run: r, into: s, from: s, firstNew: Term(len(r.Symbols))}
		r.Set(s, at, j.values(x, y))
		for _, v := range j.dropped {
			r.Escape(s, v)
		}
	}
	return true
}

func (r *Run) unknown(s *State, in *ir.Instr) Value {
	defer func() { r.taint = 0 }()
	for _, arg := range r.Frame.Func.List(in) {
		v := r.Operand(s, arg, 64)
		r.taint |= r.Symbols[v.Sym].Inputs
		if r.Escape(s, v); in.Flags&ir.Effects != 0 && r.IsObject(v) {
			r.Havoc(s, v, Vast, Lost, r.Facts.PointsTo(r.Frame.Aliases, arg))
		}
	}
	if in.Flags&ir.Effects != 0 {
		r.Yield(s)
		r.CalledUnknown(s, nil)
	}
	if in.Bits == 0 {
		return Value{}
	}
	return r.Atom(Lost, in.Bits)
}
