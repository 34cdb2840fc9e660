package ir_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A machine runs functions, finished or as they were given to a Builder, and records what the world
// outside sees of them. An address is the number of an object, shifted, plus an offset.
type machine struct {
	prog    *ir.Program
	isDraft bool // a phi's list has pairs of a block and a value
	world   *rand.Rand
	objects [][]byte
	events  []string
}

const (
	objectShift = 32
	maxEvents   = 60
	undefined   = 0x5a5a5a5a5a5a5a5a // the random functions never depend on one
)

// An ending is how a call ends.
type ending string

const (
	returned ending = "returned"
	threw    ending = "threw"
	stopped  ending = "stopped"
	faulted  ending = "faulted"
)

// observe returns what a function does in the world with some seed.
func observe(prog *ir.Program, isDraft bool, sym ir.Sym, seed uint64) []string {
	m := &machine{prog: prog, isDraft: isDraft, world: rand.New(rand.NewPCG(seed, 0)), objects: make([][]byte, 1)}
	results, end := m.call(sym, []int64{m.world.Int64N(8), m.allocate(localSize)})
	return append(m.events, fmt.Sprintf("%s %v %x", end, results, m.objects[1]))
}

func (m *machine) allocate(size int64) int64 {
	m.objects = append(m.objects, make([]byte, size))
	return int64(len(m.objects)-1) << objectShift
}

func (m *machine) bytes(address, size int64) []byte {
	return m.objects[address>>objectShift][uint32(address):][:size]
}

func (m *machine) outside(name string, args []int64) ([]int64, ending) {
	if name == "touch" && args[0] != 0 {
		cell := m.bytes(args[0], 1)
		args, cell[0] = []int64{int64(cell[0])}, cell[0]+1
	}
	switch m.events = append(m.events, fmt.Sprint(name, args)); {
	case len(m.events) > maxEvents:
		return nil, stopped
	case name == "risk" && m.world.IntN(4) == 0:
		return nil, threw
	}
	return []int64{m.world.Int64N(4), m.world.Int64N(4)}, returned
}

// A frame is one call of a function with a body.
type frame struct {
	*machine
	f      *ir.Func
	values []int64
}

func (fr *frame) get(v ir.Value) int64 {
	switch {
	case v == ir.Undefined:
		return undefined
	case v.IsConst():
		return fr.f.Const(v).Off
	case fr.f.Def(v).Op == ir.OpCopy:
		return fr.get(fr.f.Def(v).A)
	}
	return fr.values[v]
}

func (fr *frame) list(in *ir.Instr) (values []int64) {
	for _, v := range fr.f.List(in) {
		values = append(values, fr.get(v))
	}
	return values
}

func (m *machine) call(sym ir.Sym, args []int64) ([]int64, ending) {
	f := m.prog.Symbols[sym].Func
	if len(f.Blocks) == 0 {
		return m.outside(m.prog.Symbols[sym].Name, args)
	}
	fr := &frame{m, f, make([]int64, len(f.Instrs))}
	copy(fr.values[1:], args)
	for id := ir.BlockID(0); ; {
		block, edge := f.Blocks[id], 0
		last := f.Def(block.End - 1)
		for v := block.Start; v < block.End-1 && edge == 0; v++ {
			isLastCall := !slices.ContainsFunc(f.Instrs[v+1:block.End], func(in ir.Instr) bool { return in.Op == ir.OpCall })
			if end := fr.execute(v); end == threw && isLastCall && last.Op == ir.OpInvoke {
				edge = 1
			} else if end != returned {
				return nil, end
			}
		}
		switch last.Op {
		case ir.OpReturn:
			return fr.list(last), returned
		case ir.OpResume:
			return nil, threw
		case ir.OpStop:
			return nil, stopped
		case ir.OpBranch:
			edge = int(1 - fr.get(last.A))
		case ir.OpSwitch:
			edge = 1 + slices.Index(fr.list(last), fr.get(last.A))
		}
		id = fr.cross(id, f.Out(id)[edge])
	}
}

// cross sets the phis at the end of an edge, all at once.
func (fr *frame) cross(from ir.BlockID, e ir.Edge) ir.BlockID {
	next, to := slices.Clone(fr.values), fr.f.Blocks[e.To]
	for v := to.Start; v < to.End; v++ {
		if in := fr.f.Def(v); in.Op == ir.OpPhi && !fr.isDraft {
			next[v] = fr.get(fr.f.List(in)[e.Slot])
		} else if in.Op == ir.OpPhi {
			for pair := range slices.Chunk(fr.f.List(in), 2) {
				if pair[0] == ir.Value(from) {
					next[v] = fr.get(pair[1])
				}
			}
		}
	}
	fr.values = next
	return e.To
}

func (fr *frame) execute(v ir.Value) ending {
	in, result := fr.f.Def(v), &fr.values[v]
	if in.Op == ir.OpCopy {
		return returned
	}
	a, b := fr.get(in.A), fr.get(in.B)
	if in.Accesses() && a>>objectShift == 0 {
		return faulted
	}
	switch in.Op {
	case ir.OpNull:
		*result = 0
	case ir.OpAlloc:
		*result = fr.allocate(a)
	case ir.OpOffset:
		*result = a + b
	case ir.OpIndex:
		*result = a + b*int64(in.Imm)
	case ir.OpArith:
		*result, _ = in.Operator().Eval(a, b, uint8(in.Imm), in.Bits)
	case ir.OpSelect:
		*result = fr.list(in)[1-a]
	case ir.OpLoad:
		var n int64
		for i, c := range fr.bytes(a, in.Size()) {
			n |= int64(c) << (8 * i)
		}
		*result = ir.Wrap(n, in.Bits)
	case ir.OpStore:
		for i := range in.Size() {
			fr.bytes(a, in.Size())[i] = byte(b >> (8 * i))
		}
	case ir.OpCall:
		results, end := fr.call(fr.f.Callee(in), fr.list(in))
		copy(fr.values[v:][:fr.f.Results(v)], results)
		return end
	}
	if in.Flags&ir.Volatile != 0 {
		fr.events = append(fr.events, "volatile")
	}
	return returned
}
