package ir

import "slices"

// reserveList makes room for n operands, all undefined, and returns where they start.
func (b *Builder) reserveList(n int) int32 {
	start := len(b.f.Lists)
	for range n {
		b.f.Lists = append(b.f.Lists, Undefined)
	}
	return int32(start)
}

// alignPhis rewrites each phi's pairs of block and value as one value per incoming edge.
func (b *Builder) alignPhis() {
	f := &b.f
	b.renum = zeroed(b.renum, len(f.Blocks))
	from := b.renum
	for id, block := range f.Blocks {
		for v := block.Start; v < block.End; v++ {
			in := &f.Instrs[v]
			if in.Op != OpPhi {
				continue
			}
			pairs, preds := f.List(in), b.flow.predsOf(BlockID(id))
			for i := 0; i+1 < len(pairs); i += 2 {
				from[pairs[i]] = pairs[i+1]
			}
			in.Aux, in.Imm = b.reserveList(len(preds)), int32(len(preds))
			for slot, pred := range preds {
				if from[pred] != None {
					f.Lists[int(in.Aux)+slot] = from[pred]
				}
			}
			for i := 0; i+1 < len(pairs); i += 2 {
				from[pairs[i]] = None
			}
		}
	}
}

// simplifyPhis removes the phis that have one operand only, and gives null operands a place.
func (b *Builder) simplifyPhis() {
	for _, id := range b.flow.order {
		b.each(id, func(v Value) {
			if b.f.Instrs[v].Op != OpPhi {
				return
			}
			list := b.f.List(&b.f.Instrs[v])
			only, several := None, false
			for slot := range list {
				if list[slot] = b.resolve(list[slot]); list[slot] == Null {
					list[slot] = b.nullFrom(b.flow.predsOf(id)[slot], id, list)
				}
				if arg := list[slot]; arg != v && arg != only {
					only, several = arg, only != None
				}
			}
			if only != None && !several {
				b.replace(v, only)
			}
		})
	}
}

// nullFrom makes the null that travels along an edge. Compilers convert a pointer with
// "p ? adjust(p) : null". There the null is p's own, and must keep p's cause. So is a null for a null argument.
func (b *Builder) nullFrom(from, to BlockID, others []Value) Value {
	f := &b.f
	null := Instr{Op: OpNull, Bits: 64, Flags: Pointer, Pos: f.Instrs[f.Blocks[from].End-1].Pos}
	tester := from
	if preds := b.flow.predsOf(from); f.Blocks[from].NumEdges == 1 && len(preds) == 1 {
		tester, to = preds[0], from
	}
	if branch := f.Instrs[f.Blocks[tester].End-1]; branch.Op == OpBranch {
		tested, whenNull, ok := f.NullTest(b.resolve(branch.A))
		if out := f.Out(tester); ok && out[0].To != out[1].To && whenNull == (out[0].To == to) && tested > 0 {
			if tested = b.resolve(tested); f.Def(tested).Op == OpParam || slices.ContainsFunc(others, func(v Value) bool { return b.adjusts(v, tested, maxAdjustments) }) {
				null.A = tested
			}
		}
	}
	return b.insert(from, atEnd, null)
}

const maxAdjustments = 6

// adjusts reports whether v may be a pointer after a conversion, which may be done by a call.
func (b *Builder) adjusts(v, pointer Value, depth int) bool {
	v = b.resolve(v)
	if v == pointer || v <= 0 || depth <= 0 {
		return v == pointer
	}
	switch in := b.f.Def(v); in.Op {
	case OpOffset, OpIndex, OpCast:
		return b.adjusts(in.A, pointer, depth-1)
	case OpCall, OpPhi, OpSelect:
		return slices.ContainsFunc(b.f.List(in), func(arg Value) bool { return b.adjusts(arg, pointer, depth-1-2*int(Bool(in.Op == OpCall))) })
	}
	return false
}
