package ir_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/ir/irtest"
)

func TestBuilderKeepsMeaning(t *testing.T) {
	var b ir.Builder // one for all, as in a front end
	seen := map[string]int{}
	for seed := range uint64(1500) {
		b.KeepNames = seed%4 == 0
		drafts, prog := randomProgram(t, &b, seed)
		top := ir.Sym(len(prog.Symbols) - 1)
		for _, stage := range []string{"finished", "inlined"} {
			if stage == "inlined" {
				ir.InlineLibrary(prog)
			}
			if err := irtest.Check(prog); err != nil {
				t.Fatalf("seed %d, %s: %v", seed, stage, err)
			}
			for world := range uint64(3) {
				if want, got := observe(drafts, true, top, world), observe(prog, false, top, world); !slices.Equal(want, got) {
					t.Fatalf("seed %d, %s:\ngot  %v\nwant %v\n%s", seed, stage, got, want, prog.Format(prog.Symbols[top].Func))
				}
			}
		}
		countFeatures(seen, prog.Symbols[top].Func)
	}
	for _, feature := range []string{"loop", "loop with several entries", "inlined invoke", "inlined phi", "local in memory"} {
		if seen[feature] < 20 {
			t.Errorf("only %d cases have the feature %q", seen[feature], feature)
		}
	}
}

// countFeatures shows that the random functions are worth testing.
func countFeatures(seen map[string]int, f *ir.Func) {
	has := map[string]bool{}
	for id, block := range f.Blocks {
		for _, e := range f.Out(ir.BlockID(id)) {
			if int(e.To) <= id {
				has[[...]string{"loop", "loop with several entries"}[ir.Bool(f.Blocks[e.To].LoopEnd == 0)]] = true
			}
		}
		for _, in := range f.Instrs[block.Start:block.End] {
			name := map[ir.Op]string{ir.OpInvoke: "inlined invoke", ir.OpPhi: "inlined phi", ir.OpAlloc: "local in memory"}[in.Op]
			has[name] = has[name] || f.Places[in.Pos].IsCopy != (in.Op == ir.OpAlloc)
		}
	}
	for feature, ok := range has {
		seen[feature] += int(ir.Bool(ok))
	}
}

// The functions outside a random program. Those in it take a number and an address, and return two numbers.
const (
	ask   = ir.FirstSym + iota // returns numbers
	risk                       // likewise, or throws
	touch                      // reads and writes what it is given
	firstBody
)

// localSize is that of each object which holds numbers.
const localSize = 16

// randomProgram returns one program twice: as it was given to the Builder, and as that finished it.
// Each function calls earlier ones, and all but the last are a library's.
func randomProgram(t *testing.T, b *ir.Builder, seed uint64) (drafts, prog *ir.Program) {
	drafts, prog = ir.NewProgram(), ir.NewProgram()
	for _, name := range []string{"ask", "risk", "touch"} {
		prog.Symbols = append(prog.Symbols, ir.Symbol{Name: name, Func: &ir.Func{NoUnwind: name != "risk"}})
	}
	drafts.Symbols = slices.Clone(prog.Symbols)
	random := rand.New(rand.NewPCG(seed, 1))
	for i, blocks := range []int{1, 1 + random.IntN(3), 1 + random.IntN(3), 2 + random.IntN(10)} {
		f := &ir.Func{Params: make([]ir.Param, 2), Library: i < 3}
		g := &generator{Builder: b, random: random, self: ir.Sym(len(prog.Symbols)), isLibrary: f.Library}
		g.function(blocks)
		draft := *b.Func()
		draft.Instrs, draft.Blocks, draft.Edges = slices.Clone(draft.Instrs), slices.Clone(draft.Blocks), slices.Clone(draft.Edges)
		draft.Lists, draft.Consts = slices.Clone(draft.Lists), slices.Clone(draft.Consts)
		if f.NoUnwind = !g.mayThrow; b.Finish(f) != nil {
			t.Fatalf("seed %d: function %d is refused", seed, i)
		}
		name := fmt.Sprint("f", i)
		drafts.Symbols, prog.Symbols = append(drafts.Symbols, ir.Symbol{Name: name, Func: &draft}), append(prog.Symbols, ir.Symbol{Name: name, Func: f})
	}
	return drafts, prog
}

// A generator writes a function with any flow of control, and gives its blocks in any order.
type generator struct {
	*ir.Builder
	random              *rand.Rand
	self                ir.Sym
	isLibrary, mayThrow bool

	blocks   []plan
	locals   []ir.Value // of localSize bytes
	holder   ir.Value   // a local that holds an address
	numbers  []ir.Value // that the current block may use
	pointers []ir.Value // likewise; they may be null
}

// A plan is a block before it has instructions.
type plan struct {
	end       ir.Op
	targets   []ir.BlockID
	isLanding bool
	number    ir.Value // stands for one that it has before its last call
}

func pick[T any](r *rand.Rand, among ...T) T { return among[r.IntN(len(among))] }

func (g *generator) function(blocks int) {
	g.Reset(ir.Place{Scope: &ir.Scope{}})
	g.planBlocks(blocks)
	g.Start(0)
	number, address := g.Emit(ir.Instr{Op: ir.OpParam, Bits: 64}), g.Emit(ir.Instr{Op: ir.OpParam, Bits: 64, Flags: ir.Pointer})
	for id := range g.blocks {
		g.blocks[id].number = g.Forward()
	}
	for range 1 + g.random.IntN(3) {
		local := g.Emit(ir.Instr{Op: ir.OpAlloc, Bits: 64, Flags: ir.Pointer, A: g.Int(localSize), Aux: g.Name("local")})
		g.locals = append(g.locals, local)
		g.Emit(ir.Instr{Op: ir.OpStore, Bits: 64, A: local, B: number})
		g.Emit(ir.Instr{Op: ir.OpStore, Bits: 64, A: g.offset(local, 8), B: g.Int(g.random.Int64N(4))})
	}
	g.holder = g.Emit(ir.Instr{Op: ir.OpAlloc, Bits: 64, Flags: ir.Pointer, A: g.Int(8), Aux: g.Name("holder")})
	g.Emit(ir.Instr{Op: ir.OpStore, Bits: 64, Flags: ir.Pointer, A: g.holder, B: address})
	order := g.random.Perm(blocks)
	for _, id := range slices.Insert(slices.DeleteFunc(order, func(id int) bool { return id == 0 }), 0, 0) {
		g.numbers, g.pointers = []ir.Value{number}, []ir.Value{address}
		g.block(ir.BlockID(id))
	}
}

func (g *generator) planBlocks(n int) {
	var plain, landings []ir.BlockID
	for id := range n {
		g.blocks = append(g.blocks, plan{isLanding: id > 1 && !g.isLibrary && g.random.IntN(4) == 0})
		if id := g.NewBlock(); g.blocks[id].isLanding {
			landings = append(landings, id)
		} else if id > 0 {
			plain = append(plain, id)
		}
	}
	for id := range g.blocks {
		p := &g.blocks[id]
		switch p.end = pick(g.random, ir.OpJump, ir.OpBranch, ir.OpBranch, ir.OpBranch, ir.OpSwitch, ir.OpInvoke, ir.OpInvoke, ir.OpReturn); {
		case p.isLanding && g.random.IntN(3) == 0:
			p.end = ir.OpResume
		case g.random.IntN(40) == 0:
			p.end = ir.OpStop
		case plain == nil || p.end == ir.OpInvoke && landings == nil:
			p.end = ir.OpReturn
		}
		for range map[ir.Op]int{ir.OpJump: 1, ir.OpInvoke: 1, ir.OpBranch: 2, ir.OpSwitch: 3}[p.end] {
			p.targets = append(p.targets, pick(g.random, plain...))
		}
		if p.end == ir.OpInvoke {
			p.targets = append(p.targets, pick(g.random, landings...))
		}
	}
}

// reaches reports whether a path from the entry gets to a block while it avoids another.
func (g *generator) reaches(to, avoided ir.BlockID) bool {
	found := []ir.BlockID{0}
	for i := 0; i < len(found) && avoided != 0; i++ {
		for _, next := range g.blocks[found[i]].targets {
			if next != avoided && !slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	return slices.Contains(found, to)
}

func (g *generator) block(id ir.BlockID) {
	p := g.blocks[id]
	if id > 0 {
		g.Start(id)
		g.enter(id)
	}
	if p.isLanding {
		g.Emit(ir.Instr{Op: ir.OpLanding, Bits: 64, Flags: ir.Pointer | ir.Cleanup})
	}
	for range g.random.IntN(8 - 4*int(ir.Bool(g.isLibrary))) {
		g.statement()
	}
	g.Define(p.number, pick(g.random, g.numbers...))
	if slices.ContainsFunc(p.targets, func(to ir.BlockID) bool { return to <= id }) {
		g.call(ask) // so that each loop ends, with the events
	}
	switch end := (ir.Instr{Op: p.end}); p.end {
	case ir.OpBranch:
		end.A = g.test()
		g.End(end, p.targets)
	case ir.OpSwitch:
		end.A = g.number()
		g.End(end, p.targets, g.Int(1), g.Int(2))
	case ir.OpReturn:
		g.End(end, nil, g.number(), g.number())
	case ir.OpInvoke:
		g.callAny()
		fallthrough
	default:
		g.End(end, p.targets)
	}
}

// enter gives a block the values of its dominators, and two phis.
func (g *generator) enter(id ir.BlockID) {
	var numbers, pointers []ir.Value
	for i, from := range g.blocks {
		if other := ir.BlockID(i); other != id && !g.reaches(id, other) && g.reaches(id, -1) {
			g.numbers = append(g.numbers, from.number)
		}
		if slices.Contains(from.targets, id) {
			numbers = append(numbers, ir.Value(i), pick(g.random, from.number, from.number, g.Int(g.random.Int64N(4))))
			pointers = append(pointers, ir.Value(i), g.pointer())
		}
	}
	g.numbers = append(g.numbers, g.Emit(ir.Instr{Op: ir.OpPhi, Bits: 64}, numbers...))
	g.pointers = append(g.pointers, g.Emit(ir.Instr{Op: ir.OpPhi, Bits: 64, Flags: ir.Pointer}, pointers...))
}

// number prefers the latest values, so that most are used.
func (g *generator) number() ir.Value {
	return pick(g.random, g.numbers[len(g.numbers)-1], pick(g.random, g.numbers...), pick(g.random, g.numbers...), g.Int(g.random.Int64N(4)))
}

// pointer seldom lets a local escape, or is null.
func (g *generator) pointer() ir.Value {
	if g.random.IntN(8) == 0 {
		return pick(g.random, pick(g.random, g.locals...), ir.Null)
	}
	return pick(g.random, g.pointers...)
}

func (g *generator) offset(base ir.Value, n int64) ir.Value {
	return g.Emit(ir.Instr{Op: ir.OpOffset, Bits: 64, Flags: ir.Pointer, A: base, B: g.Int(n)})
}

func (g *generator) arith(op ir.Operator, a, b ir.Value, from, to uint8) ir.Value {
	return g.Emit(ir.Instr{Op: ir.OpArith, Kind: uint8(op), Bits: to, A: a, B: b, Imm: int32(from)})
}

func (g *generator) resize(v ir.Value, from, to uint8) ir.Value {
	if from == to {
		return v
	}
	return g.arith([...]ir.Operator{ir.SExt, ir.Trunc}[ir.Bool(to < from)], v, ir.None, from, to)
}

func (g *generator) test() ir.Value {
	if g.random.IntN(4) == 0 {
		return g.arith(pick(g.random, ir.Eq, ir.Ne), pick(g.random, g.pointers...), ir.Null, 64, 1)
	}
	return g.arith(pick(g.random, ir.SLt, ir.Ne), g.number(), g.number(), 64, 1)
}

// access returns a load or a store, mostly of a whole word of a local.
func (g *generator) access(op ir.Op) ir.Instr {
	in := ir.Instr{Op: op, Bits: 64, A: pick(g.random, g.locals...)}
	switch g.random.IntN(30) {
	case 0:
		in.Flags = ir.Volatile
	case 1:
		in.Bits, in.A = 32, g.offset(in.A, 4*g.random.Int64N(4))
	case 2:
		in.A = g.Emit(ir.Instr{Op: ir.OpIndex, Bits: 64, Flags: ir.Pointer, A: in.A, B: g.arith(ir.And, g.number(), g.Int(1), 64, 64), Imm: 8})
	case 3, 4, 5, 6:
		in.A = g.pointer()
	default:
		in.A = pick(g.random, in.A, g.offset(g.offset(in.A, 12), -4))
	}
	return in
}

func (g *generator) statement() {
	switch g.random.IntN(12) {
	case 0, 1, 2:
		load := g.access(ir.OpLoad)
		g.numbers = append(g.numbers, g.resize(g.Emit(load), load.Bits, 64))
	case 3, 4, 5:
		store := g.access(ir.OpStore)
		store.B = g.resize(g.number(), 64, store.Bits)
		g.Emit(store)
	case 6:
		g.numbers = append(g.numbers, g.arith(pick(g.random, ir.Add, ir.Xor), g.number(), g.number(), 64, 64))
	case 7:
		g.numbers = append(g.numbers, g.Emit(ir.Instr{Op: ir.OpSelect, Bits: 64, A: g.test()}, g.number(), g.number()))
	case 8:
		g.Emit(ir.Instr{Op: ir.OpStore, Bits: 64, Flags: ir.Pointer, A: g.holder, B: g.pointer()})
	case 9:
		g.pointers = append(g.pointers, g.Emit(ir.Instr{Op: ir.OpLoad, Bits: 64, Flags: ir.Pointer, A: g.holder}))
		g.Emit(ir.Instr{Op: ir.OpUse, A: g.offset(g.pointer(), 8), Imm: 8})
	default:
		g.callAny()
	}
}

func (g *generator) callAny() {
	callee := ask + ir.Sym(g.random.IntN(int(g.self-ask)))
	g.mayThrow = g.mayThrow || callee == risk || callee >= firstBody
	g.call(callee)
}

func (g *generator) call(callee ir.Sym) {
	args := []ir.Value{g.number()}
	if callee == touch {
		args[0] = g.pointer()
	} else if callee >= firstBody {
		args = append(args, g.pointer())
	}
	first := g.Emit(ir.Instr{Op: ir.OpCall, Bits: 64, A: g.Const(ir.Const{Sym: callee})}, args...)
	g.numbers = append(g.numbers, first, g.Emit(ir.Instr{Op: ir.OpResult, Bits: 64}))
}

func TestLocalsBecomeValues(t *testing.T) {
	g, f := &generator{Builder: &ir.Builder{}}, &ir.Func{Params: make([]ir.Param, 1)}
	g.Reset(ir.Place{Scope: &ir.Scope{}})
	entry, loop, end := g.NewBlock(), g.NewBlock(), g.NewBlock()
	g.Start(entry)
	limit := g.Emit(ir.Instr{Op: ir.OpParam, Bits: 64})
	field := g.offset(g.Emit(ir.Instr{Op: ir.OpAlloc, Bits: 64, Flags: ir.Pointer, A: g.Int(localSize)}), 8)
	load := ir.Instr{Op: ir.OpLoad, Bits: 64, A: field}
	g.Emit(ir.Instr{Op: ir.OpStore, Bits: 64, A: field, B: g.Int(0)})
	g.End(ir.Instr{Op: ir.OpJump}, []ir.BlockID{loop})
	g.Start(loop)
	g.Emit(ir.Instr{Op: ir.OpStore, Bits: 64, A: field, B: g.arith(ir.Add, g.Emit(load), g.Int(1), 64, 64)})
	g.End(ir.Instr{Op: ir.OpBranch, A: g.arith(ir.SLt, g.Emit(load), limit, 64, 1)}, []ir.BlockID{loop, end})
	g.Start(end)
	g.End(ir.Instr{Op: ir.OpReturn}, nil, g.Emit(load))
	const want = "b0:\n  v1 = param\n  jump b1\nb1:\n  v3 = phi 0 v4\n  v4 = add v3 1\n  v5 = slt v4 v1\n  branch v5 b1 b2\nb2:\n  return v4\n"
	if err := g.Finish(f); err != nil || ir.NewProgram().Format(f) != want {
		t.Errorf("got %v and\n%s", err, ir.NewProgram().Format(f))
	}
}
