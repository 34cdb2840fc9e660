package ir_test

import (
	"slices"
	"testing"

	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/ir/irtest"
)

// A checker that passed everything would make the other tests worthless.
func TestCheckerNoticesDamage(t *testing.T) {
	first := func(op ir.Op, damage func(v ir.Value, in *ir.Instr)) func(*ir.Func) bool {
		return func(f *ir.Func) bool {
			v := slices.IndexFunc(f.Instrs, func(in ir.Instr) bool { return in.Op == op })
			if v >= 0 {
				damage(ir.Value(v), &f.Instrs[v])
			}
			return v >= 0
		}
	}
	last := func(f *ir.Func) *ir.Block { return &f.Blocks[len(f.Blocks)-1] }
	var b ir.Builder
	for name, damage := range map[string]func(*ir.Func) bool{
		"a use of itself":      first(ir.OpArith, func(v ir.Value, in *ir.Instr) { in.A = v }),
		"a missing constant":   first(ir.OpArith, func(_ ir.Value, in *ir.Instr) { in.A = -1000 }),
		"a missing place":      first(ir.OpCall, func(_ ir.Value, in *ir.Instr) { in.Pos = 1000 }),
		"a null without place": first(ir.OpStore, func(_ ir.Value, in *ir.Instr) { in.B = ir.Null }),
		"a short phi":          first(ir.OpPhi, func(_ ir.Value, in *ir.Instr) { in.Imm-- }),
		"the wrong terminator": first(ir.OpBranch, func(_ ir.Value, in *ir.Instr) { in.Op = ir.OpJump }),
		"an early terminator":  first(ir.OpCall, func(_ ir.Value, in *ir.Instr) { in.Op = ir.OpStop }),
		"the wrong dominator":  func(f *ir.Func) bool { last(f).Idom++; return true },
		"a loop that is none":  func(f *ir.Func) bool { f.Blocks[0].LoopEnd = 1; return true },
		"a stray instruction":  func(f *ir.Func) bool { f.Instrs = append(f.Instrs, ir.Instr{}); return true },
		"an edge's wrong slot": func(f *ir.Func) bool {
			for i := range f.Edges {
				f.Edges[i].Slot++
			}
			return len(f.Edges) > 0
		},
	} {
		tried := 0
		for seed := range uint64(100) {
			if _, prog := randomProgram(t, &b, seed); damage(prog.Symbols[len(prog.Symbols)-1].Func) {
				if tried++; irtest.Check(prog) == nil {
					t.Errorf("seed %d: %s goes unnoticed", seed, name)
				}
			}
		}
		if tried < 10 {
			t.Errorf("%s was tried only %d times", name, tried)
		}
	}
}
