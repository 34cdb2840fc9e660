package witness

import (
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// value returns an operand. bits is the width to give it if it is undefined.
func (r *run) value(s *state, v ir.Value, bits uint8) value {
	if v >= 0 {
		if v == ir.None {
			return value{}
		}
		return s.regs[r.frame.slot[v]]
	}
	switch c := r.frame.f.Const(v); c.Sym {
	case ir.SymInt, ir.SymNull:
		return number(c.Off)
	case ir.SymUnknown:
		return r.atom(lost, bits)
	default:
		return r.address(c.Sym, c.Off)
	}
}

func (r *run) widthOf(v ir.Value) uint8 {
	if bits := r.frame.f.Def(v).Bits; bits != 0 {
		return bits
	}
	return 64
}

func (r *run) set(s *state, v ir.Value, to value) { s.regs[r.frame.slot[v]] = to }

// place returns what the alias facts say of the memory that the running instruction accesses.
func (r *run) place() encode.Set { return r.facts.Accessed(r.frame.facts, r.frame.at) }

// goOn queues a state to continue after the running instruction.
func (r *run) goOn(s *state) { r.frame.work = append(r.frame.work, resumption{s, r.frame.at + 1}) }

// runInstrs runs block b from an instruction up to its terminator. It returns false if the state
// has ended, or has been queued to go on later.
func (r *run) runInstrs(s *state, from ir.Value, b ir.BlockID) bool {
	fr := r.frame
	for v := from; v < fr.f.Blocks[b].End-1; v++ {
		in := &fr.f.Instrs[v]
		fr.at = v
		if r.steps++; r.isObserved() {
			r.observe(s, in)
		}
		var a, result value
		if in.Op != ir.OpCall {
			a = r.value(s, in.A, 64)
		}
		if in.Accesses() && !r.access(s, a, in.A, in.Flags&ir.Volatile != 0) {
			return false
		}
		switch in.Op {
		case ir.OpNull:
			result = r.null(s, in, a)
		case ir.OpAlloc:
			result = r.allocateSized(s, a)
			fr.locals = append(fr.locals, result.sym)
		case ir.OpOffset:
			if in.Aux != 0 && !r.checkField(s, in, a) {
				return false
			}
			result = a
			result.off += fr.f.Const(in.B).Off
		case ir.OpUse:
			if !r.checkExtent(s, in, a) {
				return false
			}
			continue
		case ir.OpIndex:
			if !r.index(s, in, a) {
				return false
			}
			continue
		case ir.OpArith:
			if result = r.arithInstr(s, in, a); s.dead {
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
			result = r.cast(s, in, a)
		case ir.OpSelect:
			if !r.choose(s, in, a) {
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
		s.regs[fr.slot[v]] = result
	}
	return true
}

func (r *run) allocateSized(s *state, size value) value {
	if size = r.settle(s, size, 64, maxDepth); !size.isConst() {
		size.off = 0
	}
	return r.allocate(size.off)
}

func (r *run) null(s *state, in *ir.Instr, because value) value {
	if in.A == ir.None {
		return r.newNull(s, MadeNull)
	}
	if !because.isConst() { // it is null only because the path has assumed so
		return value{}
	}
	return value{trail: because.trail}
}

func (r *run) arithInstr(s *state, in *ir.Instr, a value) value {
	from := uint8(in.Imm)
	b := r.value(s, in.B, from)
	if in.Operator().IsTest() && !r.inLibrary() {
		r.noteTest(a)
		r.noteTest(b)
	} else if !in.Operator().IsTest() {
		a, b = r.settle(s, a, from, 1), r.settle(s, b, from, 1)
	}
	if op := in.Operator(); op >= ir.SDiv && op <= ir.URem { // no path goes on from a division by zero
		s.dead = !r.assume(s, b, from, truths[0].complement(from))
	}
	return r.arith(s, in.Operator(), a, b, from, in.Bits)
}

func (r *run) loadInstr(s *state, in *ir.Instr, pointer value) value {
	if in.Flags&(ir.Volatile|ir.Atomic) != 0 && r.isPolling(s) {
		r.yield(s)
	}
	if in.Flags&(ir.Volatile|ir.Atomic) != 0 && r.isShared(s, pointer.sym) {
		// A loop that polls what others can write is waiting for another thread.
		if r.inLoop() && (!r.isMain || s.isAccompanied) && !r.isCounted() && r.mayHit(clobberReach{foreign: true}, r.place(), wordCell) {
			r.yield(s)
		}
		if in.Flags&ir.Volatile != 0 {
			return r.atom(lost, in.Bits)
		}
	}
	if pointer.isConst() && in.Flags&ir.Safe != 0 {
		return value{trail: pointer.trail}
	}
	if in.Flags&ir.Final != 0 && r.objectAt(s, pointer.sym) == nil {
		return r.firstValue(pointer, in.Bits, 0)
	}
	v := r.load(s, pointer, in.Bits, r.place())
	if s.found.mayBeSet && v.sym == s.found.sym && !v.isConst() {
		return r.atom(lost, in.Bits)
	}
	if pointer.sym == r.argv.sym && !pointer.isConst() && r.symbols[v.sym].grade == free {
		return r.argument(s, pointer, v)
	}
	return v
}

// isCounted reports whether the running load begins an atomic addition, which waits for nothing.
func (r *run) isCounted() bool {
	f, at := r.frame.f, r.frame.at
	sum := f.Def(at + 1)
	return sum.Op == ir.OpArith && sum.A == at && sum.Operator() <= ir.Sub && f.Def(at+2).Op == ir.OpStore && f.Def(at+2).Flags&ir.Atomic != 0
}

func (r *run) inLoop() bool { return r.innermostLoop() != nil }

// innermostLoop returns the loop that is running, in this function or in a caller, or nil.
func (r *run) innermostLoop() *loop {
	for fr := r.frame; fr != nil; fr = fr.caller {
		if fr.loop != nil {
			return fr.loop
		}
	}
	return nil
}

func (r *run) storeInstr(s *state, in *ir.Instr, pointer value) {
	v, kind := r.value(s, in.B, in.Bits), wordCell
	if in.Bits == 8 && !r.prog.Managed && v.plain() == number(0) && r.truncate(s, pointer) {
		return
	}
	s.found.mayBeSet = s.found.mayBeSet || s.found.at != 0 && in.Flags&ir.Pointer != 0 && !r.isObject(pointer)
	if r.look.hasLifetimes && r.symbols[v.sym].kind == objectSymbol && !r.isUsersOwn() {
		r.symbols[v.sym].isEntrusted = true
	}
	if in.Flags&ir.SetsType != 0 {
		v.trail, kind = r.constructed(pointer, v), typeCell
	} else if in.Flags&ir.Wraps != 0 {
		if v.isConst() {
			v = r.trace(v, Event{Kind: Wrapped, Type: r.events[r.symbols[pointer.sym].made].Type})
		}
	} else if in.Flags&ir.Pointer != 0 || !r.prog.Managed {
		v = r.trace(v, Event{Kind: Stored, Subject: r.globalOf(pointer)})
	}
	if in.Flags&ir.Final != 0 {
		r.write(s, pointer, in.Size(), r.place(), cell{end: in.Size(), val: v, kind: kind, isFinal: true})
		return
	}
	r.store(s, pointer, v, in.Size(), kind, r.place())
}

// maxElements bounds the elements that an index from input is tried with.
const maxElements = 16

// index computes the address of an element. It returns false if that has split the state.
func (r *run) index(s *state, in *ir.Instr, base value) bool {
	at, bits, stride := r.frame.at, r.widthOf(in.B), int64(in.Imm)
	i := r.settle(s, r.value(s, in.B, 64), bits, maxDepth)
	if i.isConst() || base.isConst() && base.trail != 0 { // any element of null is as bad as the first
		base.off += i.off * stride * ir.Bool(i.isConst())
		r.set(s, at, base)
		return true
	}
	if choices := r.elements(s, base, i, bits, stride); len(choices) > 1 {
		for k, t := range r.split(s, len(choices), free) {
			if t.dead = !r.assume(t, i, bits, only(choices[k])); !t.dead {
				r.set(t, at, value{base.sym, base.trail, base.off + choices[k]*stride})
				r.goOn(t)
			}
		}
		return false
	}
	r.set(s, at, r.element(s, base, i, stride))
	return true
}

// elements returns the values that input can give an index into a small object, if they are few.
func (r *run) elements(s *state, base, i value, bits uint8, stride int64) (choices []int64) {
	size := r.symbols[base.sym].size
	if r.gradeIn(s, i) != free || size == 0 || stride < minAlignment || r.exhausted() {
		return nil
	}
	for _, span := range r.possible(s, i, bits, maxDepth).intersect(between(0, (size-base.off)/stride-1)) {
		for n := span.lo; n <= span.hi; n++ {
			if choices = append(choices, n); len(choices) > maxElements {
				return nil
			}
		}
	}
	return choices
}

// choose runs an OpSelect. It returns false if that has split the state.
func (r *run) choose(s *state, in *ir.Instr, cond value) bool {
	at, list := r.frame.at, r.frame.f.List(in)
	x, y := r.value(s, list[0], in.Bits), r.value(s, list[1], in.Bits)
	isKnown := func(v value) bool { return v.isConst() || r.isObject(v) }
	switch cond = r.settle(s, cond, 1, maxDepth); {
	case cond.isConst():
		r.set(s, at, [...]value{y, x}[cond.off&1])
	case in.Bits == 1 && (y == number(0) || x == number(1)): // how an optimiser writes && and ||
		if y == number(0) {
			r.set(s, at, r.arith(s, ir.And, cond, x, 1, 1))
		} else {
			r.set(s, at, r.arith(s, ir.Or, cond, y, 1, 1))
		}
	case r.gradeIn(s, cond) == free && (isKnown(x) || isKnown(y)) && !r.exhausted():
		yes, no := r.decide(s, cond)
		for i, t := range [...]*state{yes, no} {
			if t != nil {
				r.set(t, at, [...]value{x, y}[i])
				r.goOn(t)
			}
		}
		return false
	default:
		j := joiner{run: r, into: s, from: s, firstNew: term(len(r.symbols))}
		r.set(s, at, j.values(x, y))
		for _, v := range j.dropped {
			r.share(s, v)
		}
	}
	return true
}

func (r *run) unknown(s *state, in *ir.Instr) value {
	defer func() { r.taint = 0 }()
	for _, arg := range r.frame.f.List(in) {
		v := r.value(s, arg, 64)
		r.taint |= r.symbols[v.sym].inputs
		if r.share(s, v); in.Flags&ir.Effects != 0 && r.isObject(v) {
			r.forget(s, v, vast, lost, r.facts.PointsTo(r.frame.facts, arg))
		}
	}
	if in.Flags&ir.Effects != 0 {
		r.yield(s)
		r.calledUnknown(s, nil)
	}
	if in.Bits == 0 {
		return value{}
	}
	return r.atom(lost, in.Bits)
}
