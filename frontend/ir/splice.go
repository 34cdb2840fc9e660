package ir

import "slices"

// A bodyCopy copies one function's body into the inliner's Builder.
type bodyCopy struct {
	*inliner
	from, out *Func
	call      *callSite // the call that it replaces; nil for the caller itself

	values []Value
	blocks []BlockID
	phis   []Value   // of from; their operands are added last
	edges  []newEdge // each edge of from becomes any number of these
	list   []Value
	to     []BlockID

	endsLoans bool // it calls something that Shifts
}

// A callSite is a call that is being replaced.
type callSite struct {
	pos     Pos
	args    []Value
	unwind  *Edge   // where the call went on an exception, or nil
	after   BlockID // where the returns go, if the callee has several blocks
	returns []Value // each returning block, followed by its results
	results int
}

type newEdge struct {
	Edge
	from BlockID
}

func (c *bodyCopy) start(n *inliner, from, out *Func, call *callSite) {
	c.inliner, c.from, c.out, c.call = n, from, out, call
	c.values, c.blocks = zeroed(c.values, len(from.Instrs)), zeroed(c.blocks, len(from.Blocks))
	c.phis, c.edges = c.phis[:0], c.edges[:0]
	for id := range c.blocks {
		if id > 0 || call == nil {
			c.blocks[id] = n.b.NewBlock()
		}
	}
}

func (c *bodyCopy) value(v Value) Value {
	if v.IsConst() {
		return c.b.Const(c.from.Const(v))
	}
	return c.values[v]
}

func (c *bodyCopy) copyBlocks() {
	for id, block := range c.from.Blocks {
		if id > 0 {
			c.b.Start(c.blocks[id])
		}
		out, exit := c.from.Out(BlockID(id)), c.from.exit(BlockID(id))
		for v := block.Start; v < block.End-1; v++ {
			var unwind *Edge
			if v == exit {
				unwind = &out[1]
			}
			v += c.copyInstr(v, unwind)
		}
		c.copyTerminator(block.End-1, out)
	}
	c.fillPhis()
}

// translate returns an instruction and its list as they are in the new function.
func (c *bodyCopy) translate(v Value) (Instr, []Value) {
	in := c.from.Instrs[v]
	in.A, in.B, c.list = c.value(in.A), c.value(in.B), c.list[:0]
	if in.Op != OpPhi {
		for _, arg := range c.from.List(&in) {
			c.list = append(c.list, c.value(arg))
		}
	}
	switch in.Op {
	case OpCast:
		c.out.Casts = append(c.out.Casts, c.from.Casts[in.Imm])
		in.Imm = int32(len(c.out.Casts) - 1)
	case OpOffset:
		in.Aux = c.b.Class(c.from.Classes[in.Aux])
	case OpAlloc:
		in.Imm = c.b.Class(c.from.Classes[in.Imm])
	}
	if c.call != nil {
		if in.Pos = c.call.pos; in.Op != OpOffset && !in.Op.hasList() {
			in.Aux = 0 // the library's names mean nothing to the user
		}
	}
	return in, c.list
}

// copyAt returns the position for what is copied in place of a call.
func (c *bodyCopy) copyAt(call Pos) Pos {
	place, places := c.b.f.Places[call], &c.b.f.Places
	if place.IsCopy = true; (*places)[len(*places)-1] != place {
		*places = append(*places, place)
	}
	return Pos(len(*places) - 1)
}

// copyInstr copies instruction v, and returns how many after it went with it.
func (c *bodyCopy) copyInstr(v Value, unwind *Edge) Value {
	in, list := c.translate(v)
	switch {
	case in.Op == OpNone:
	case in.Op == OpParam && c.call != nil:
		c.values[v] = c.call.args[v-1]
	case in.Op == OpCall:
		results, contracts := c.from.Results(v), c.contractsOf(&c.from.Instrs[v])
		if len(contracts) > 0 {
			pos := c.copyAt(in.Pos)
			c.markBefore(contracts, list, pos)
			defer func(args []Value) { c.markAfter(contracts, args, c.values[v]*Value(Bool(results == 1)), pos) }(slices.Clone(list))
		}
		if g := c.inlinable(c.from, &c.from.Instrs[v]); g != nil && c.call == nil && c.b.Next() < maxGrown {
			c.splice(g, v, &callSite{pos: c.copyAt(in.Pos), args: list, unwind: unwind, results: results})
		} else {
			c.copyCall(v, in, list, unwind)
		}
		return Value(max(results-1, 0))
	default:
		if c.values[v] = c.b.Emit(in, list...); in.Op == OpPhi {
			c.phis = append(c.phis, v)
		}
	}
	return 0
}

func (c *bodyCopy) copyCall(v Value, in Instr, list []Value, unwind *Edge) {
	c.values[v] = c.b.Emit(in, list...)
	for i := 1; i < c.from.Results(v); i++ {
		result, _ := c.translate(v + Value(i))
		c.values[v+Value(i)] = c.b.Emit(result)
	}
	if c.call != nil {
		unwind = c.call.unwind
	}
	if callee := c.prog.Symbols[c.from.Callee(&c.from.Instrs[v])].Func; unwind != nil && (callee == nil || !callee.NoUnwind) {
		caller, next := &c.copies[0], c.b.NewBlock()
		caller.edges = append(caller.edges, newEdge{*unwind, c.b.current})
		c.b.End(Instr{Op: OpInvoke, Pos: in.Pos}, []BlockID{next, caller.blocks[unwind.To]})
		c.b.Start(next)
	}
}

// splice copies g in place of the call v.
func (c *bodyCopy) splice(g *Func, v Value, call *callSite) {
	callee := &c.copies[1]
	if g.NoUnwind {
		call.unwind = nil
	}
	straight := len(g.Blocks) == 1 && g.Instrs[len(g.Instrs)-1].Op == OpReturn
	if !straight {
		call.after = c.b.NewBlock()
	}
	callee.start(c.inliner, g, c.out, call)
	if callee.copyBlocks(); !straight {
		c.b.Start(call.after)
	}
	if len(call.returns) == 1+call.results { // a phi would keep a variable whose address is returned from being promoted
		copy(c.values[v:][:call.results], call.returns[1:])
		return
	}
	for i := range call.results {
		c.list = c.list[:0]
		for at := 0; at < len(call.returns); at += call.results + 1 {
			c.list = append(c.list, call.returns[at], call.returns[at+1+i])
		}
		result := c.from.Instrs[v+Value(i)]
		c.values[v+Value(i)] = c.b.Emit(Instr{Op: OpPhi, Bits: result.Bits, Flags: result.Flags & (Pointer | Float), Pos: call.pos}, c.list...)
	}
}

func (c *bodyCopy) copyTerminator(v Value, out []Edge) {
	in, list := c.translate(v)
	switch {
	case in.Op == OpInvoke: // copyCall has dealt with the exception
		in.Op, out = OpJump, out[:1]
	case in.Op == OpReturn && c.call != nil:
		call := c.call
		call.returns = append(call.returns, Value(c.b.current))
		for i := range call.results {
			call.returns = append(call.returns, Undefined)
			if i < len(list) {
				call.returns[len(call.returns)-1] = list[i]
			}
		}
		if call.after != 0 {
			c.b.End(Instr{Op: OpJump, Pos: in.Pos}, []BlockID{call.after})
		}
		return
	}
	c.to = c.to[:0]
	for _, e := range out {
		c.to, c.edges = append(c.to, c.blocks[e.To]), append(c.edges, newEdge{e, c.b.current})
	}
	c.b.End(in, c.to, list...)
}

// fillPhis gives each phi one pair of block and value for each new edge into its block.
func (c *bodyCopy) fillPhis() {
	if len(c.phis) == 0 {
		return
	}
	f, each := &c.b.f, func(visit func(phi *Instr, from BlockID, v Value)) {
		for _, e := range c.edges {
			for v := c.from.Blocks[e.To].Start; c.from.Instrs[v].Op == OpPhi; v++ {
				visit(&c.b.f.Instrs[c.values[v]], e.from, c.from.List(&c.from.Instrs[v])[e.Slot])
			}
		}
	}
	each(func(phi *Instr, _ BlockID, _ Value) { phi.Imm += 2 })
	for _, v := range c.phis {
		phi := &f.Instrs[c.values[v]]
		phi.Aux, phi.Imm = c.b.reserveList(int(phi.Imm)), 0
	}
	each(func(phi *Instr, from BlockID, v Value) {
		f.Lists[phi.Aux+phi.Imm], f.Lists[phi.Aux+phi.Imm+1] = Value(from), c.value(v)
		phi.Imm += 2
	})
}
