package cxx

import (
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An idioms rewrites the instruction sequences that the ABI prescribes as what they mean.
type idioms struct {
	*abi
	f      *ir.Func
	uses   []int32
	roles  map[ir.Sym]bool // functions whose Role has been worked out
	hasVTT map[ir.Sym]bool // functions that get their vtable pointers from a table

	vtablesByName map[string]ir.Sym
}

func (a *abi) recogniseIdioms() {
	r := idioms{abi: a, roles: map[ir.Sym]bool{}, hasVTT: map[ir.Sym]bool{}}
	r.findVTTs()
	for sym, s := range a.prog.Symbols {
		if s.Func == nil {
			continue
		}
		if r.f = s.Func; r.f.HasBody() {
			r.rewrite()
			r.markTypeStores(ir.Sym(sym))
		}
		if !r.f.HasBody() || !r.f.Library {
			r.role(ir.Sym(sym))
		}
	}
}

func (r *idioms) role(sym ir.Sym) ir.Role {
	s := &r.prog.Symbols[sym]
	if s.Func == nil {
		return ir.Ordinary
	}
	if !r.roles[sym] {
		s.Func.Role, r.roles[sym] = roleOf(s.Name), true
	}
	return s.Func.Role
}

func (r *idioms) rewrite() {
	f := r.f
	r.uses = r.uses[:0]
	for v := range f.Instrs {
		switch in := &f.Instrs[v]; in.Op {
		case ir.OpCall:
			if in.A.IsConst() {
				r.dynamicCast(in)
				r.caughtPointer(ir.Value(v))
				r.standardConstructor(ir.Value(v))
			} else {
				r.virtualCall(ir.Value(v))
			}
		case ir.OpLoad:
			r.specialLoad(in)
		case ir.OpIndex:
			r.adjustment(in)
		case ir.OpReturn:
			// A container may hand out a reference to nothing, as in &v[0]. Only using that is a fault.
			if before := &f.Instrs[v-1]; before.Op == ir.OpUse && (f.Library || f.Def(before.A).Op == ir.OpIndex) {
				*before = ir.Instr{}
			}
		}
	}
	for v := range f.Instrs { // now that virtual calls no longer share the reads of vtable pointers
		if f.Instrs[v].Op == ir.OpArith {
			r.exactCast(ir.Value(v))
		}
	}
	r.referenceCasts()
	if !f.Optimised { // an optimiser may call a base's destructor for one that adds nothing to it
		r.exactDeletes()
	}
}

// caughtPointer finds where a handler for a reference to a pointer steps over the runtime's header
// to the thrown object. A landing gives what the pointer points to, so that address is not known.
func (r *idioms) caughtPointer(v ir.Value) {
	f := r.f
	if call, next := f.Def(v), f.Def(v+1); next.Op == ir.OpOffset && len(f.List(call)) == 1 && next.A == f.List(call)[0] &&
		r.prog.Symbols[f.Callee(call)].Name == "__cxa_begin_catch" {
		r.replace(next, ir.Instr{Op: ir.OpUnknown})
	}
}

// specialLoad marks errno as something that any call may have changed, and the guard of a static
// local as no way of waiting for a thread.
func (r *idioms) specialLoad(in *ir.Instr) {
	if in.A.IsConst() && strings.HasPrefix(r.prog.Symbols[r.f.Const(in.A).Sym].Name, "_ZGV") {
		in.Flags &^= ir.Atomic
	} else if def := r.f.Def(in.A); def.Op == ir.OpCall {
		if name := r.prog.Symbols[r.f.Callee(def)].Name; name == "__errno_location" || name == "__error" {
			in.Flags |= ir.Volatile
		}
	}
}

// dynamicCast rewrites a call of __dynamic_cast(object, from, to, hint).
func (r *idioms) dynamicCast(call *ir.Instr) {
	f := r.f
	args := f.List(call)
	if len(args) != 4 || call.Bits == 0 || r.prog.Symbols[f.Callee(call)].Name != "__dynamic_cast" || !args[1].IsConst() || !args[2].IsConst() {
		return
	}
	if from, to := f.Const(args[1]), f.Const(args[2]); from.IsAddress() && to.IsAddress() {
		r.makeCast(call, args[0], 0, ir.Cast{Kind: ir.CheckedCast, From: from.Sym, To: to.Sym})
	}
}

// referenceCasts marks the casts whose null leads straight to a call of __cxa_bad_cast.
func (r *idioms) referenceCasts() {
	f := r.f
	if len(f.Casts) == 0 {
		return
	}
	for b, block := range f.Blocks {
		branch := f.Def(block.End - 1)
		if branch.Op != ir.OpBranch {
			continue
		}
		result, whenNull, ok := f.NullTest(branch.A)
		if !ok || f.CastBehind(result) == ir.None {
			continue
		}
		failure := f.Blocks[f.Out(ir.BlockID(b))[ir.Bool(!whenNull)].To]
		c := &f.Casts[f.Def(f.CastBehind(result)).Imm]
		c.Throws = c.Throws || slices.ContainsFunc(f.Instrs[failure.Start:failure.End], func(in ir.Instr) bool {
			return in.Op == ir.OpCall && r.prog.Symbols[f.Callee(&in)].Name == "__cxa_bad_cast"
		})
	}
}

func (r *idioms) makeCast(in *ir.Instr, object ir.Value, name int32, c ir.Cast) {
	r.f.Casts = append(r.f.Casts, c)
	r.replace(in, ir.Instr{Op: ir.OpCast, Kind: uint8(c.Kind), A: object, Aux: name, Imm: int32(len(r.f.Casts) - 1)})
}

// vtableRead matches a load from a vtable: *(*object + index + off). It returns the inner load.
func (r *idioms) vtableRead(v ir.Value) (vptr *ir.Instr, index ir.Value, off int64) {
	f := r.f
	load := f.Def(v)
	if load.Op != ir.OpLoad || load.Bits != r.prog.PointerBits {
		return nil, ir.None, 0
	}
	table, off := f.Base(load.A)
	if in := f.Def(table); in.Op == ir.OpIndex && in.Imm == 1 {
		table, index = in.A, in.B
	}
	if vptr = f.Def(table); vptr.Op != ir.OpLoad || off != int64(int32(off)) {
		return nil, ir.None, 0
	}
	return vptr, index, off
}

// virtualCall finds the read of a slot behind a call on an object. Through a pointer to a member
// function, the slot is a variable and is only one of the things that may be called.
func (r *idioms) virtualCall(v ir.Value) {
	f, call := r.f, r.f.Def(v)
	callees, args := []ir.Value{call.A}, f.List(call)
	if phi := f.Def(call.A); phi.Op == ir.OpPhi {
		callees = f.List(phi)
	}
	for _, callee := range callees {
		vptr, index, off := r.vtableRead(callee)
		// The object is the first argument, or follows the room for the result.
		for _, object := range args[:min(2, len(args))] {
			if vptr != nil && f.Same(object, vptr.A) {
				r.replace(f.Def(callee), ir.Instr{Op: ir.OpMethod, A: object, B: index, Imm: int32(off), Aux: vptr.Aux})
				if callee != call.A {
					r.forgetExtent(object, v)
				}
				break
			}
		}
	}
}

// forgetExtent corrects the use of an object before a call through a pointer to a member. Clang
// claims the size of the pointer's class, although the object has been moved to the method's.
func (r *idioms) forgetExtent(object, call ir.Value) {
	for v := call - 1; v > 0 && r.f.Def(v).Op != ir.OpPhi; v-- {
		if use := r.f.Def(v); use.Op == ir.OpUse && use.A == object {
			use.Imm = 1
		}
	}
}

// adjustment finds a pointer that is moved by a distance from its own vtable: to a virtual base,
// to the complete object, or by a virtual thunk.
func (r *idioms) adjustment(in *ir.Instr) {
	if vptr, index, off := r.vtableRead(in.B); in.Imm == 1 && vptr != nil && r.f.Same(vptr.A, in.A) && index == ir.None && off < 0 {
		r.makeCast(in, in.A, vptr.Aux, ir.Cast{Kind: ir.AdjustCast, Selector: off})
	}
}

// useCounts returns how often each instruction of the function is an operand.
func (r *idioms) useCounts() []int32 {
	if f := r.f; len(r.uses) == 0 {
		r.uses = append(r.uses, make([]int32, len(f.Instrs))...)
		for i := range f.Instrs {
			f.Operands(&f.Instrs[i], r.countUse)
		}
	}
	return r.uses
}

func (r *idioms) countUse(v *ir.Value) { r.uses[max(*v, 0)]++ }

// replace overwrites an instruction, and drops the reads of the vtable that only it needed.
func (r *idioms) replace(in *ir.Instr, with ir.Instr) {
	f, uses, dead := r.f, r.useCounts(), []ir.Instr{*in}
	with.Bits, with.Flags, with.Pos = in.Bits, in.Flags&ir.Pointer, in.Pos
	*in = with
	f.Operands(in, r.countUse)
	for i := 0; i < len(dead); i++ {
		f.Operands(&dead[i], func(v *ir.Value) {
			def := f.Def(*v)
			if uses[max(*v, 0)]--; uses[max(*v, 0)] == 0 && (def.Op == ir.OpLoad || def.Op == ir.OpOffset || def.Op == ir.OpIndex) {
				dead, *def = append(dead, *def), ir.Instr{}
			}
		})
	}
}

// findVTTs follows each virtual table table from where it is named into the constructors and
// destructors of bases, which get it as their second argument.
func (r *idioms) findVTTs() {
	isVTT := make([]bool, len(r.prog.Symbols))
	for sym, s := range r.prog.Symbols {
		isVTT[sym] = s.Var != nil && s.Var.ListsTypes
	}
	var work []ir.Sym
	for sym, s := range r.prog.Symbols {
		if s.Func != nil && slices.ContainsFunc(s.Func.Consts, func(c ir.Const) bool { return isVTT[c.Sym] }) {
			work = append(work, ir.Sym(sym))
		}
	}
	for len(work) > 0 {
		sym := work[len(work)-1]
		work = work[:len(work)-1]
		f := r.prog.Symbols[sym].Func
		for i := range f.Instrs {
			call := &f.Instrs[i]
			if call.Op != ir.OpCall || len(f.List(call)) < 2 {
				continue
			}
			table, callee := f.Root(f.List(call)[1]), f.Callee(call)
			if passed := table.IsConst() && isVTT[f.Const(table).Sym] || table == vttParam && r.hasVTT[sym]; passed &&
				!r.hasVTT[callee] && r.prog.Symbols[callee].Func != nil {
				r.hasVTT[callee], work = true, append(work, callee)
			}
		}
	}
}

// The parameters of a constructor or a destructor.
const (
	thisParam ir.Value = 1
	vttParam  ir.Value = 2
)

// markTypeStores flags the stores of vtable pointers, and the calls that construct a base whose
// vtable pointer this function then overwrites.
func (r *idioms) markTypeStores(sym ir.Sym) {
	f := r.f
	type address struct {
		base ir.Value
		off  int64
	}
	var stored map[address]bool
	for v := len(f.Instrs) - 1; v > 0; v-- {
		switch in := &f.Instrs[v]; {
		case in.Op == ir.OpStore && r.isVtablePointer(sym, in.B):
			if in.Flags |= ir.SetsType; stored == nil {
				stored = map[address]bool{}
				r.role(sym)
			}
			base, off := f.Base(in.A)
			stored[address{base, off}] = true
		case in.Op == ir.OpCall && stored != nil && len(f.List(in)) > 0:
			if base, off := f.Base(f.List(in)[0]); stored[address{base, off}] && r.role(f.Callee(in)) == ir.Constructor {
				in.Flags |= ir.BasePart
			}
		}
	}
}

func (r *idioms) isVtablePointer(sym ir.Sym, v ir.Value) bool {
	if v.IsConst() {
		return isVtable(&r.prog.Symbols[r.f.Const(v).Sym])
	}
	load := r.f.Def(v)
	return load.Op == ir.OpLoad && r.f.Root(load.A) == vttParam && r.hasVTT[sym]
}
