package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A body is one function, indexed by what it tests, stores and dereferences.
type body struct {
	*shape
	sym    ir.Sym
	isLive []bool     // per block: no constant condition rules it out
	stopAt []ir.Value // per block: its call of a function that has no way to return, if any
	block  []ir.BlockID
	// Values that are written alike have one name, whatever has happened to memory in between.
	name     []ir.Value
	tests    map[ir.Value][]ir.Value // by name: where it is compared with null
	stores   map[ir.Value][]ir.Value // by the name of the address
	users    map[ir.Value][]ir.Value // of each status, and of each slot of a map
	decoders []ir.Value              // the calls that decode input
	filledBy map[ir.Value]ir.Value   // for a variable: the first call that gets it first
}

type nameKey struct {
	op   ir.Op
	a, b ir.Value
	n    int64
}

func (c *survey) bodyOf(sym ir.Sym) *body {
	if b := c.bodies[sym]; b != nil {
		return b
	}
	f := c.Prog.Symbols[sym].Func
	b := &body{
		shape: newShape(f), sym: sym, isLive: make([]bool, len(f.Blocks)), stopAt: make([]ir.Value, len(f.Blocks)), block: make([]ir.BlockID, len(f.Instrs)), name: make([]ir.Value, len(f.Instrs)),
		tests: map[ir.Value][]ir.Value{}, stores: map[ir.Value][]ir.Value{}, users: map[ir.Value][]ir.Value{}, filledBy: map[ir.Value]ir.Value{},
	}
	c.bodies[sym], b.isLive[0] = b, true
	names := map[nameKey]ir.Value{}
	for id, block := range f.Blocks {
		for v := block.Start; v < block.End; v++ {
			if b.block[v], b.name[v] = ir.BlockID(id), v; b.isLive[id] && b.stopAt[id] == ir.None {
				b.name[v] = c.nameOf(b, v, names)
				c.index(b, v)
			}
		}
		for i, e := range f.Out(ir.BlockID(id)) {
			b.isLive[e.To] = b.isLive[e.To] || b.mayTake(ir.BlockID(id), i)
		}
	}
	return b
}

func (b *body) mayTake(from ir.BlockID, edge int) bool {
	branch := b.terminator(from)
	n, isConst := b.f.Int(branch.A)
	return b.isLive[from] && (b.stopAt[from] == ir.None || branch.Op == ir.OpInvoke && edge == 1) && (branch.Op != ir.OpBranch || !isConst || (n != 0) == (edge == 0))
}

func (b *body) nameAt(v ir.Value) ir.Value {
	if v > 0 {
		return b.name[v]
	}
	return v
}

func (c *survey) nameOf(b *body, v ir.Value, names map[nameKey]ir.Value) ir.Value {
	intern := func(key nameKey, fresh ir.Value) ir.Value {
		if _, ok := names[key]; !ok {
			names[key] = fresh
		}
		return names[key]
	}
	operand := func(v ir.Value) ir.Value {
		if v < 0 {
			k := b.f.Const(v)
			return intern(nameKey{a: ir.Value(k.Sym), n: k.Off}, v)
		}
		return b.name[v]
	}
	switch in := b.f.Def(v); in.Op {
	case ir.OpOffset:
		base, off := b.f.Base(v)
		if off == 0 {
			return operand(base)
		}
		return intern(nameKey{op: in.Op, a: operand(base), n: off}, v)
	case ir.OpLoad, ir.OpIndex, ir.OpMethod:
		if call := b.filledBy[b.nameAt(in.A)]; in.Op == ir.OpLoad && call > 0 && c.fillsOutput(b.f.Callee(b.f.Def(call))) { // a smart pointer is returned in memory
			return intern(nameKey{op: ir.OpResult, a: b.name[call]}, v)
		}
		return intern(nameKey{in.Op, operand(in.A), operand(in.B), int64(in.Imm)}, v)
	case ir.OpArith:
		return intern(nameKey{in.Op, operand(in.A), operand(in.B), int64(in.Kind)}, v)
	case ir.OpCast:
		return intern(nameKey{op: in.Op, a: operand(in.A), n: int64(b.f.Casts[in.Imm].To)}, v)
	case ir.OpResult:
		return intern(nameKey{op: in.Op, a: b.name[v-1]}, v)
	case ir.OpCall:
		name := operand(in.A)
		for i, arg := range b.f.List(in) {
			if c.modelOf(b.f, in).Allocates() {
				return v
			} else if i == 0 && c.fillsOutput(b.f.Callee(in)) {
				continue
			}
			name = intern(nameKey{in.Op, name, operand(arg), int64(i)}, v+ir.Value(len(b.name)*(len(b.f.List(in))-1-i)))
		}
		return intern(nameKey{op: in.Op, a: name, n: -1}, v)
	}
	return v
}

func (c *survey) index(b *body, v ir.Value) {
	f, in := b.f, b.f.Def(v)
	if tested, _, ok := f.NullTest(v); ok && tested > 0 {
		b.tests[b.name[tested]] = append(b.tests[b.name[tested]], v)
	}
	switch args := f.List(in); {
	case in.Op == ir.OpCall && in.Flags&ir.Spawns == 0 && neverReturns(c.Prog.Symbols[f.Callee(in)].Func):
		b.stopAt[b.block[v]] = v
	case c.Prog.Managed && c.decodesInput(f, in):
		b.decoders = append(b.decoders, v)
	case in.Op == ir.OpStore:
		b.stores[b.nameAt(in.A)] = append(b.stores[b.nameAt(in.A)], v)
	case in.Op == ir.OpLoad && in.Bits <= 8 && c.modelOf(f, f.Def(in.A)).Effect == ir.Lookup:
		b.users[v] = nil
	case in.Op == ir.OpCall && len(args) > 0 && f.Def(args[0]).Op == ir.OpAlloc && b.filledBy[args[0]] == 0:
		if b.filledBy[args[0]] = v; in.Bits != 0 || len(b.stores[args[0]]) > 0 {
			b.filledBy[args[0]] = -1
		}
	case in.Op == ir.OpResult && (in.Flags&ir.Pointer != 0 || in.Bits == 1) && f.Def(v+1).Op != ir.OpResult:
		b.users[v] = nil
	}
	f.Operands(in, func(operand *ir.Value) {
		if users, ok := b.users[*operand]; ok {
			b.users[*operand] = append(users, v)
			if def := f.Def(*operand); def.Op == ir.OpLoad && len(users) == 0 { // whether the slot is in use
				b.tests[b.name[def.A]] = append(b.tests[b.name[def.A]], v)
			}
		}
	})
}

func neverReturns(f *ir.Func) bool {
	return f != nil && f.HasBody() && !slices.ContainsFunc(f.Blocks, func(block ir.Block) bool { return f.Def(block.End-1).Op == ir.OpReturn })
}

// precedes reports whether one instruction runs before another, on every path to that.
func (b *body) precedes(first, then ir.Value) bool {
	return first < then && b.Dominates(b.block[first], b.block[then])
}

func (b *body) anyPrecedes(firsts []ir.Value, then ir.Value) bool {
	return slices.ContainsFunc(firsts, func(first ir.Value) bool { return b.precedes(first, then) })
}

// branchOn returns what the branch that ends a block tests, without any negation, and whether that holds along an edge.
func (b *body) branchOn(from ir.BlockID, edge int) (cond ir.Value, holds bool) {
	if b.terminator(from).Op != ir.OpBranch {
		return ir.None, false
	}
	cond, isNegated := unnegated(b.f, b.terminator(from).A)
	return cond, (edge == 0) != isNegated
}

// unnegated returns a condition without the negations around it, and whether their number is odd.
func unnegated(f *ir.Func, cond ir.Value) (_ ir.Value, isNegated bool) {
	for in := f.Def(cond); in.Op == ir.OpArith && in.Operator() == ir.Xor && in.B.IsConst(); in = f.Def(cond) {
		cond, isNegated = in.A, !isNegated
	}
	return cond, isNegated
}

// eachLive visits the instructions that can run.
func (b *body) eachLive(visit func(ir.Value, *ir.Instr)) {
	for id, block := range b.f.Blocks {
		for v := block.Start; v < block.End && b.isLive[id] && (b.stopAt[id] == ir.None || v <= b.stopAt[id]); v++ {
			visit(v, &b.f.Instrs[v])
		}
	}
}
