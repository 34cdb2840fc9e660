package ir

import "slices"

// compact copies what is reachable and used into out, in the final order.
func (b *Builder) compact(out *Func) error {
	f, g := &b.f, &b.flow
	instrs, operands := b.markLive()
	count := None
	for _, id := range g.order {
		// Phis come first, whatever stood between them.
		for _, phis := range [...]bool{true, false} {
			if phis && len(g.predsOf(id)) == 0 {
				continue
			}
			b.each(id, func(v Value) {
				if b.renum[v] == live && (f.Instrs[v].Op == OpPhi) == phis {
					count++
					b.renum[v], b.stack = count, append(b.stack, v)
				}
			})
		}
	}

	out.Instrs = make([]Instr, 1, instrs+1)
	out.Lists = make([]Value, 0, operands)
	out.Blocks = make([]Block, 0, len(g.order))
	out.Edges = make([]Edge, 0, len(g.preds))
	constStart := len(f.Consts)
	f.Consts = append(f.Consts, f.Consts[:2]...)
	valid, start := true, Value(1)
	for _, v := range b.stack {
		in := f.Instrs[v]
		f.Operands(&in, func(arg *Value) {
			switch {
			case *arg > 0:
				*arg = b.renum[*arg]
				valid = valid && *arg > 0 && (*arg < b.renum[v] || in.Op == OpPhi)
			case *arg < Null:
				f.Consts = append(f.Consts, f.Const(*arg))
				*arg = ^Value(len(f.Consts) - 1 - constStart)
			}
		})
		if in.Op.hasList() {
			list := f.List(&in)
			in.Aux, out.Lists = int32(len(out.Lists)), append(out.Lists, list...)
		}
		out.Instrs = append(out.Instrs, in)
		if id := g.order[len(out.Blocks)]; v == f.Blocks[id].End-1 {
			b.copyBlock(out, id, start)
			start = Value(len(out.Instrs))
		}
	}
	out.Consts = slices.Clone(f.Consts[constStart:])
	out.Names, out.Places, out.Classes = slices.Clone(f.Names), slices.Clone(f.Places), slices.Clone(f.Classes)
	if !valid {
		return ErrUseBeforeDef
	}
	return nil
}

func (b *Builder) copyBlock(out *Func, id BlockID, start Value) {
	g := &b.flow
	block := Block{
		Start: start, End: Value(len(out.Instrs)),
		FirstEdge: int32(len(out.Edges)), NumEdges: b.f.Blocks[id].NumEdges,
		Idom: BlockID(g.rank[g.idom[id]] - 1),
	}
	if size := g.loopSize[id]; size > 0 {
		block.LoopEnd = BlockID(len(out.Blocks)) + BlockID(size)
	}
	for _, e := range b.f.Out(id) {
		out.Edges = append(out.Edges, Edge{BlockID(g.rank[e.To] - 1), e.Slot})
	}
	out.Blocks = append(out.Blocks, block)
}

// live marks an instruction in Builder.renum that has no number yet.
const live = -1

// markLive marks the instructions with an effect and all that they use, and resolves their
// operands. It returns how many there are, and how many operands their lists hold.
func (b *Builder) markLive() (instrs, operands int) {
	f := &b.f
	b.renum, b.stack = zeroed(b.renum, len(f.Instrs)), b.stack[:0]
	mark := func(arg *Value) {
		if *arg = b.resolve(*arg); *arg > 0 && b.renum[*arg] != live {
			b.renum[*arg], b.stack = live, append(b.stack, *arg)
		}
	}
	for _, id := range b.flow.order {
		for v := f.Blocks[id].Start; v < f.Blocks[id].End; v++ {
			if f.Instrs[v].hasEffect() {
				b.renum[v], b.stack = live, append(b.stack, v)
			}
		}
	}
	for len(b.stack) > 0 {
		in := &f.Instrs[b.stack[len(b.stack)-1]]
		b.stack = b.stack[:len(b.stack)-1]
		f.Operands(in, mark)
		instrs, operands = instrs+1, operands+len(f.List(in))
	}
	return instrs, operands
}

// dropUses removes each OpUse of what is plainly an object, or has just been used.
func (b *Builder) dropUses(params []Param) {
	f := &b.f
	for _, id := range b.flow.order {
		last := None
		for v := f.Blocks[id].Start; v < f.Blocks[id].End; v++ {
			in := &f.Instrs[v]
			if in.Op != OpUse {
				continue
			}
			root := b.resolve(in.A)
			for hops := 0; f.Def(root).Op == OpOffset && hops < len(f.Instrs); hops++ {
				root = b.resolve(f.Def(root).A)
			}
			if op := f.Def(root).Op; root == last || root.IsConst() || op == OpAlloc || op == OpUnset || op == OpParam && params[root-1].Extent >= max(int64(in.Imm), 1) {
				in.Op = OpNone
			}
			last = root
		}
	}
}
