package symex

import (
	"slices"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A plan is what is worked out about a function once, to run it fast.
type plan struct {
	Sym     ir.Sym
	Func    *ir.Func
	Aliases *encode.Function

	// Values that are never needed at the same time share a register, so states stay small.
	Slot      []int32
	registers int
	live      [][]int32 // per block that paths meet in: the registers that matter there; nil for all

	candidate      []bool   // per instruction
	isSource       []bool   // per instruction; nil if none is
	meets          []bool   // per block: paths meet there
	fallenInto     []bool   // per block: something other than a branch leads to it
	hasExit        []bool   // per loop header: the loop can be left for a block that is not doomed, unlike one in a cleanup
	doomed         []bool   // per block: it leads only to the end of the program, or to an exception
	lastWords      []bool   // per instruction: a call that ends a side of a branch, or the whole function
	precedesResult []bool   // per instruction: one of those, after which the function returns something for that side
	endsWith       ir.Value // the one of those that ends the function, if any
	weights        []int32  // per block: its instructions, and those of the tiny functions that it calls
	weight         int      // of all blocks
	bigCalls       int      // calls that are too large to be followed for free
}

func (s *Engine) planOf(sym ir.Sym) *plan {
	if p := s.plans[sym].Load(); p != nil {
		return p
	}
	f := s.Prog.Symbols[sym].Func
	p := &plan{Sym: sym, Func: f, Aliases: s.Facts.Function(sym), candidate: make([]bool, len(f.Instrs))}
	for _, access := range s.candidates.In(sym) {
		p.candidate[access.At] = true
	}
	for _, v := range s.candidates.Sources(sym) {
		if p.isSource == nil {
			p.isSource = make([]bool, len(f.Instrs))
		}
		p.isSource[v] = true
	}
	p.findDoomed()
	p.findMeetings()
	p.assignRegisters()
	p.findLastWords()
	p.weigh(s.Facts)
	s.plans[sym].Store(p) // two workers may both get here, with equal plans
	return p
}

func (p *plan) weigh(facts *encode.Facts) {
	f := p.Func
	p.weights = make([]int32, len(f.Blocks))
	for b, block := range f.Blocks {
		p.weights[b] = int32(block.End - block.Start)
		for v := block.Start; v < block.End; v++ {
			if in := &f.Instrs[v]; in.Op != ir.OpCall {
			} else if fn := facts.Function(f.Callee(in)); f.Callee(in) == 0 || fn != nil && fn.Size > tinySize {
				p.bigCalls++
			} else if fn != nil {
				p.weights[b] += int32(fn.Size)
			}
		}
		p.weight += int(p.weights[b])
	}
}

func (p *plan) findDoomed() {
	f := p.Func
	isNormal := make([]bool, len(f.Blocks)) // it is reached without an exception
	isNormal[0] = true
	for b, block := range f.Blocks {
		for i, e := range f.Out(ir.BlockID(b)) {
			isNormal[e.To] = isNormal[e.To] || isNormal[b] && (i == 0 || f.Instrs[block.End-1].Op != ir.OpInvoke)
		}
	}
	p.doomed, p.hasExit = make([]bool, len(f.Blocks)), make([]bool, len(f.Blocks))
	for b := ir.BlockID(len(f.Blocks)) - 1; b >= 0; b-- {
		block := &f.Blocks[b]
		p.doomed[b] = f.Instrs[block.End-1].Op != ir.OpReturn && !slices.ContainsFunc(f.Out(b), func(e ir.Edge) bool { return e.To <= b || !p.doomed[e.To] })
		for inner := b; inner < block.LoopEnd && !p.hasExit[b]; inner++ {
			p.hasExit[b] = slices.ContainsFunc(f.Out(inner), func(e ir.Edge) bool { return e.To < b || e.To >= block.LoopEnd && !p.doomed[e.To] })
		}
		// A loop in a cleanup ends, while any other may be all that the program is for.
		for inner := b; inner < block.LoopEnd && !p.hasExit[b] && !isNormal[b]; inner++ {
			p.doomed[inner] = true
		}
	}
}

// lastUses returns, for each value, the last instruction in the function's order that needs it.
// A value that is used in a loop but made outside is needed to the end of that loop.
func (p *plan) lastUses() []ir.Value {
	f := p.Func
	last := make([]ir.Value, len(f.Instrs))
	var loops []ir.BlockID // around the current block, outermost first
	use := func(v, at ir.Value) {
		if v <= 0 {
			return
		}
		for i := len(loops) - 1; i >= 0 && f.Blocks[loops[i]].Start > v; i-- {
			at = f.Blocks[f.Blocks[loops[i]].LoopEnd-1].End - 1
		}
		last[v] = max(last[v], at)
	}
	for id, block := range f.Blocks {
		b := ir.BlockID(id)
		for len(loops) > 0 && f.Blocks[loops[len(loops)-1]].LoopEnd <= b {
			loops = loops[:len(loops)-1]
		}
		if block.LoopEnd != 0 {
			loops = append(loops, b)
		}
		for v := block.Start; v < block.End; v++ {
			if in := &f.Instrs[v]; in.Op != ir.OpPhi {
				f.Operands(in, func(arg *ir.Value) { use(*arg, v) })
			}
		}
		for _, e := range f.Out(b) {
			for v := f.Blocks[e.To].Start; f.Instrs[v].Op == ir.OpPhi; v++ {
				use(f.List(&f.Instrs[v])[e.Slot], block.End-1)
			}
		}
	}
	return last
}

// findMeetings finds the blocks that paths meet in: by several edges, or by one that leaves a
// loop, which each round may take.
func (p *plan) findMeetings() {
	f := p.Func
	meets, reached := make([]bool, len(f.Blocks)), make([]bool, len(f.Blocks))
	loops := []ir.BlockID{ir.BlockID(len(f.Blocks))} // the ends of those around the current block
	for id, block := range f.Blocks {
		for loops[len(loops)-1] <= ir.BlockID(id) {
			loops = loops[:len(loops)-1]
		}
		if block.LoopEnd != 0 {
			loops = append(loops, block.LoopEnd)
		}
		for _, e := range f.Out(ir.BlockID(id)) {
			meets[e.To], reached[e.To] = reached[e.To] || e.To >= loops[len(loops)-1], true
		}
	}
	p.meets = meets
}

// maxListed bounds the registers that are listed for each block, which is quadratic work.
const maxListed = 500

// assignRegisters is a linear scan. Register 0 takes the values that nothing uses.
func (p *plan) assignRegisters() {
	f, last := p.Func, p.lastUses()
	var dominance ir.Guards
	dominance.Reset(f)
	p.Slot, p.live = make([]int32, len(f.Instrs)), make([][]int32, len(f.Blocks))
	type holder struct {
		v     ir.Value
		block ir.BlockID
		next  int32 // the next register that is freed by the same instruction
	}
	holders, freedBy := []holder{{}}, make([]int32, len(f.Instrs))
	var unused []int32
	for id, block := range f.Blocks {
		b := ir.BlockID(id)
		for v := block.Start; v < block.End; v++ {
			if f.Instrs[v].Op != ir.OpPhi && p.meets[b] && len(holders) <= maxListed && p.live[b] == nil {
				p.live[b] = []int32{}
				for reg, h := range holders {
					if h.v != ir.None && dominance.Dominates(h.block, b) {
						p.live[b] = append(p.live[b], int32(reg))
					}
				}
			}
			if last[v] > v {
				if len(unused) == 0 {
					unused, holders = append(unused, int32(len(holders))), append(holders, holder{})
				}
				reg := unused[len(unused)-1]
				unused, p.Slot[v] = unused[:len(unused)-1], reg
				holders[reg], freedBy[last[v]] = holder{v, b, freedBy[last[v]]}, reg
			}
			for reg := freedBy[v]; reg != 0; reg = holders[reg].next {
				holders[reg].v, unused = ir.None, append(unused, reg)
			}
		}
	}
	p.registers = len(holders)
}
