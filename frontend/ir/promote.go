package ir

// A promoter turns local variables into SSA values. Each separately accessed piece of an
// OpAlloc is one variable, provided that the address goes nowhere else and no pieces overlap.
type promoter struct {
	b *Builder

	address []address // per instruction: where in which OpAlloc it points
	pieces  []int32   // per OpAlloc: its first variable; escaped if it cannot be promoted
	name    []int32   // per instruction: the source variable that it was read from
	vars    []variable
	stores  []link

	frontier  []int32 // per block: its first link in frontiers
	frontiers []link
	placed    []int32 // per block: the last variable that got a phi there
	child     []BlockID
	sibling   []BlockID
	undo      []link
	visits    []visit
}

type address struct {
	alloc Value
	off   int32
}

type variable struct {
	address
	bits     uint8
	flags    Flags
	crosses  bool    // it is read in a block that did not write it first
	next     int32   // the next variable of the same OpAlloc
	stores   int32   // its first link in promoter.stores
	storedIn BlockID // the last block seen to write it
	value    Value   // while renaming
}

// A link is an element of a singly linked list that is kept in a slice. Index 0 ends a list.
type link struct{ item, next int32 }

type visit struct {
	block BlockID
	undo  int // when not negative, leave the block: go back to this length of the undo log
}

const (
	escaped   = -1
	maxPieces = 32
)

func (p *promoter) run(b *Builder) {
	p.b = b
	n := len(b.f.Instrs)
	p.address, p.pieces, p.name = zeroed(p.address, n), zeroed(p.pieces, n), zeroed(p.name, n)
	p.vars, p.stores = append(p.vars[:0], variable{}), append(p.stores[:0], link{})
	p.findVariables()
	if len(p.vars) > 1 {
		p.placePhis()
		p.rename()
	}
	for _, v := range p.vars[1:] {
		if alloc := &b.f.Instrs[v.alloc]; alloc.Aux != 0 && p.pieces[v.alloc] != escaped {
			*alloc = Instr{Op: OpUnset, Bits: alloc.Bits, Aux: alloc.Aux, Pos: alloc.Pos}
		}
	}
}

func (p *promoter) findVariables() {
	f := &p.b.f
	for _, id := range p.b.flow.order {
		for v := f.Blocks[id].Start; v < f.Blocks[id].End; v++ {
			p.classify(id, v)
		}
	}
	// A phi's operand may be defined after it, so phis come last.
	for v := range f.Instrs {
		if in := &f.Instrs[v]; in.Op == OpPhi {
			for _, arg := range f.List(in) {
				p.escape(arg)
			}
		}
	}
}

func (p *promoter) classify(id BlockID, v Value) {
	f := &p.b.f
	in := &f.Instrs[v]
	if in.Op == OpNone || in.Op == OpPhi {
		return
	}
	in.A, in.B = p.b.resolve(in.A), p.b.resolve(in.B)
	at := p.address[max(in.A, 0)]
	switch in.Op {
	case OpAlloc:
		p.address[v] = address{alloc: v}
	case OpOffset:
		if off := int64(at.off) + f.Const(in.B).Off; off == int64(int32(off)) {
			p.address[v] = address{at.alloc, int32(off)}
		} else {
			p.escape(in.A)
		}
		p.name[v] = p.name[max(in.A, 0)]
	case OpLoad, OpStore:
		p.escape(in.B)
		if at.alloc != None {
			p.access(id, in, at)
			if size, _ := f.Int(f.Instrs[at.alloc].A); size == in.Size() && f.Instrs[at.alloc].Imm == 0 {
				p.name[v] = f.Instrs[at.alloc].Aux
			}
		}
		in.Aux = max(in.Aux, p.name[max(in.A, 0)])
	case OpUse:
		in.Aux = max(in.Aux, p.name[max(in.A, 0)])
	default:
		if in.Op == OpIndex {
			p.name[v] = p.name[max(in.A, 0)]
		}
		f.Operands(in, func(arg *Value) { p.escape(*arg) })
	}
}

func (p *promoter) escape(v Value) {
	if v = p.b.resolve(v); v > 0 {
		p.pieces[p.address[v].alloc] = escaped
	}
}

// access records a load or a store of the piece at.
func (p *promoter) access(id BlockID, in *Instr, at address) {
	i := p.variableAt(at, in.Size())
	if i == escaped || in.Flags&Volatile != 0 {
		p.pieces[at.alloc] = escaped
		return
	}
	if i == 0 {
		i = int32(len(p.vars))
		p.vars = append(p.vars, variable{
			address: at, bits: in.Bits, flags: in.Flags & (Pointer | Float),
			next: p.pieces[at.alloc], storedIn: -1, value: Undefined,
		})
		if p.pieces[at.alloc] = i; p.b.f.Instrs[at.alloc].Aux != 0 { // the OpAlloc of a variable in the source becomes its first value
			p.vars[i].value = at.alloc
		}
	}
	switch v := &p.vars[i]; {
	case v.storedIn == id:
	case in.Op == OpLoad:
		v.crosses = true
	default:
		p.stores = append(p.stores, link{int32(id), v.stores})
		v.stores, v.storedIn = int32(len(p.stores)-1), id
	}
}

// variableAt returns the variable that is exactly these bytes, 0 if none touches them, or escaped.
func (p *promoter) variableAt(at address, size int64) int32 {
	i := p.pieces[at.alloc]
	for n := 0; i > 0; i, n = p.vars[i].next, n+1 {
		v := &p.vars[i]
		vsize := (int64(v.bits) + 7) / 8
		if v.off == at.off && vsize == size {
			return i
		}
		if n == maxPieces || int64(v.off) < int64(at.off)+size && int64(at.off) < int64(v.off)+vsize {
			return escaped
		}
	}
	return i
}

// placePhis gives each variable a phi on the iterated dominance frontier of its stores.
func (p *promoter) placePhis() {
	b, g := p.b, &p.b.flow
	p.findFrontiers()
	p.placed = zeroed(p.placed, len(b.f.Blocks))
	for i := range p.vars {
		v := &p.vars[i]
		if !v.crosses || p.pieces[v.alloc] == escaped {
			continue
		}
		work := g.stack[:0]
		for s := v.stores; s != 0; s = p.stores[s].next {
			work = append(work, BlockID(p.stores[s].item))
		}
		for len(work) > 0 {
			from := work[len(work)-1]
			work = work[:len(work)-1]
			for l := p.frontier[from]; l != 0; l = p.frontiers[l].next {
				id := BlockID(p.frontiers[l].item)
				if p.placed[id] == int32(i) {
					continue
				}
				p.placed[id], work = int32(i), append(work, id)
				b.insert(id, atStart, Instr{
					Op: OpPhi, Bits: v.bits, Flags: v.flags, Pos: b.f.Instrs[b.f.Blocks[id].Start].Pos,
					Aux: b.reserveList(len(g.predsOf(id))), Imm: int32(len(g.predsOf(id))),
				})
				p.name = append(p.name, int32(i)) // an inserted phi has no name, so its variable goes here
			}
		}
		g.stack = work
	}
}

func (p *promoter) findFrontiers() {
	g := &p.b.flow
	p.frontier, p.frontiers = zeroed(p.frontier, len(g.rank)), append(p.frontiers[:0], link{})
	for _, id := range g.order {
		for _, at := range g.predsOf(id) {
			for ; at != g.idom[id] && at != 0; at = g.idom[at] {
				if head := p.frontier[at]; head != 0 && p.frontiers[head].item == int32(id) {
					break
				}
				p.frontiers = append(p.frontiers, link{int32(id), p.frontier[at]})
				p.frontier[at] = int32(len(p.frontiers) - 1)
			}
		}
	}
}

// rename walks the dominator tree, keeping the current value of each variable.
func (p *promoter) rename() {
	g := &p.b.flow
	p.child, p.sibling = zeroed(p.child, len(g.rank)), zeroed(p.sibling, len(g.rank))
	for _, id := range g.order[1:] {
		p.sibling[id], p.child[g.idom[id]] = p.child[g.idom[id]], id
	}
	p.undo, p.visits = p.undo[:0], append(p.visits[:0], visit{0, -1})
	for len(p.visits) > 0 {
		top := p.visits[len(p.visits)-1]
		p.visits = p.visits[:len(p.visits)-1]
		if top.undo >= 0 {
			for i := len(p.undo) - 1; i >= top.undo; i-- {
				p.vars[p.undo[i].item].value = Value(p.undo[i].next)
			}
			p.undo = p.undo[:top.undo]
			continue
		}
		p.visits = append(p.visits, visit{top.block, len(p.undo)})
		p.renameBlock(top.block)
		for c := p.child[top.block]; c != 0; c = p.sibling[c] {
			p.visits = append(p.visits, visit{c, -1})
		}
	}
}

func (p *promoter) renameBlock(id BlockID) {
	b, f := p.b, &p.b.f
	for phi := b.extra[2*id+atStart]; phi != None; phi = b.next[phi] {
		p.assign(p.name[phi], phi)
	}
	for v := f.Blocks[id].Start; v < f.Blocks[id].End; v++ {
		in := &f.Instrs[v]
		if in.Op != OpLoad && in.Op != OpStore || in.A <= 0 || int(in.A) >= len(p.address) {
			continue
		}
		at := p.address[in.A]
		if at.alloc == None || p.pieces[at.alloc] == escaped {
			continue
		}
		i := p.variableAt(at, in.Size())
		switch {
		case i <= 0:
		case in.Op == OpLoad:
			b.replace(v, p.vars[i].value)
		case f.Instrs[at.alloc].Flags&Reference != 0: // binding a reference uses what it refers to
			p.assign(i, in.B)
			*in = Instr{Op: OpUse, A: in.B, Aux: p.name[max(in.B, 0)], Pos: in.Pos}
		default:
			p.assign(i, in.B)
			in.Op = OpNone
		}
		if name := f.Instrs[at.alloc].Aux; b.KeepNames && name != 0 && in.Op == OpNone {
			*in = Instr{Op: OpName, A: p.vars[i].value, Aux: name, Imm: at.off, Pos: in.Pos}
		}
	}
	for _, e := range f.Out(id) {
		for phi := b.extra[2*e.To+atStart]; phi != None; phi = b.next[phi] {
			f.Lists[f.Instrs[phi].Aux+e.Slot] = p.vars[p.name[phi]].value
		}
	}
}

func (p *promoter) assign(i int32, v Value) {
	p.undo = append(p.undo, link{i, int32(p.vars[i].value)})
	p.vars[i].value = v
}
