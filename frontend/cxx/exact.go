package cxx

import (
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// exactCast finds the comparison with a vtable that an optimising clang, from version 17, writes
// for a dynamic_cast to a final class. The read of the vtable pointer becomes the cast.
func (r *idioms) exactCast(v ir.Value) {
	f := r.f
	test := f.Def(v)
	if test.Operator() != ir.Eq && test.Operator() != ir.Ne || !test.B.IsConst() {
		return
	}
	vptr, load := f.Const(test.B), f.Def(test.A)
	if !isVtable(&r.prog.Symbols[vptr.Sym]) || load.Op != ir.OpLoad || r.useCounts()[test.A] != 1 {
		return
	}
	r.makeCast(load, load.A, load.Aux, ir.Cast{Kind: ir.CheckedCast, To: vptr.Sym, Selector: vptr.Off})
	test.B = ir.Null
	if test.Kind = uint8(ir.Eq + ir.Ne - test.Operator()); test.Operator() == ir.Ne {
		r.passResultOn(v, test.A, vptr)
	}
}

// passResultOn puts a cast in the place of a choice between its object and null, so that a null
// which is used can be traced to the cast.
func (r *idioms) passResultOn(test, cast ir.Value, vptr ir.Const) {
	f := r.f
	object, start := f.Base(f.Def(cast).A)
	isResult := func(v ir.Value) bool {
		base, off := f.Base(v)
		return base == object && ir.Const{Off: off - start} == r.number(vptr.Sym, vptr.Off-2*r.word)
	}
	for v := test + 1; int(v) < len(f.Instrs); v++ {
		if in := f.Def(v); in.Op == ir.OpSelect && in.A == test && isResult(f.List(in)[0]) && f.Def(f.List(in)[1]).Op == ir.OpNull {
			f.List(in)[1] = cast
			r.uses[cast]++
		}
	}
	// Unoptimised, the comparison branches to a phi or to a block that only supplies its null.
	b := ir.BlockID(slices.IndexFunc(f.Blocks, func(b ir.Block) bool { return test < b.End }))
	branch := f.Def(f.Blocks[b].End - 1)
	if branch.Op != ir.OpBranch || branch.A != test {
		return
	}
	match, other := f.Out(b)[0], f.Out(b)[1].To
	phi, null := f.Def(f.Blocks[match.To].Start), f.Def(f.Blocks[other].Start)
	if phi.Op != ir.OpPhi || f.Def(f.Blocks[match.To].Start+1).Op == ir.OpPhi || !isResult(f.List(phi)[match.Slot]) ||
		null.Op != ir.OpNull || f.Blocks[other].End != f.Blocks[other].Start+2 || len(f.Out(other)) != 1 || f.Out(other)[0].To != match.To {
		return
	}
	f.List(phi)[match.Slot], branch.A = cast, r.constant(ir.Const{Off: 1})
	r.uses[cast]++
	if operand, _, ok := f.NullTest(f.Def(f.Blocks[f.Blocks[other].Idom].End - 1).A); ok && f.Blocks[other].Idom != b {
		null.A = operand
	}
}

// exactDeletes finds the delete-expressions that call a destructor directly, and so are for just
// its class. It gives the use of the object before that call the vtable that it must have.
func (r *idioms) exactDeletes() {
	f := r.f
	for v := range f.Instrs {
		free := &f.Instrs[v]
		if name := r.prog.Symbols[f.Callee(free)].Name; free.Op == ir.OpCall && free.Imm > 0 && strings.HasPrefix(name, "_Zd") {
			r.exactDelete(ir.Value(v), strings.HasPrefix(name, "_Zda"))
		}
	}
}

// maxDeleteLength bounds the instructions from the destructor's call to that of operator delete.
const maxDeleteLength = 16

func (r *idioms) exactDelete(free ir.Value, isArray bool) {
	f := r.f
	freed := f.List(f.Def(free))[0]
	for v := free - 1; v > max(free-maxDeleteLength, 1); v-- {
		call, use := f.Def(v), f.Def(v-1)
		if call.Op != ir.OpCall || call.Imm != 1 || use.Op != ir.OpUse || use.A != f.List(call)[0] || r.role(f.Callee(call)) != ir.Destructor {
			continue
		}
		// The elements of an array are destroyed in a loop that starts at its end.
		element := f.Def(f.Root(use.A))
		if use.A == freed || isArray && element.Op == ir.OpPhi && slices.ContainsFunc(f.List(element), func(end ir.Value) bool { return f.Root(end) == f.Root(freed) }) {
			name := r.Name(f.Callee(call))
			if vtable := r.vtableNamed(name[:max(strings.LastIndex(name, "::~"), 0)]); vtable != 0 {
				use.B = r.constant(ir.Const{Sym: vtable})
			}
		}
	}
}

// vtableNamed returns a vtable of the class with a source name, or 0.
func (r *idioms) vtableNamed(class string) ir.Sym {
	if r.vtablesByName == nil {
		r.vtablesByName = map[string]ir.Sym{}
		for sym := range ir.Sym(len(r.prog.Symbols)) {
			if owner := r.owners[sym]; owner != nil {
				r.vtablesByName[owner.name()] = sym
			}
		}
	}
	return r.vtablesByName[class]
}

func (r *idioms) constant(c ir.Const) ir.Value {
	r.f.Consts = append(slices.Clip(r.f.Consts), c)
	return ^ir.Value(len(r.f.Consts) - 1)
}
