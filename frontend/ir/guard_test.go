package ir_test

import (
	"slices"
	"testing"

	"github.com/pegaa/pegaa/frontend/ir"
)

// reached returns the blocks that the entry leads to by the edges that are open.
func reached(f *ir.Func, isOpen func(from ir.BlockID, edge int) bool) []ir.BlockID {
	found := []ir.BlockID{0}
	for i := 0; i < len(found); i++ {
		for k, e := range f.Out(found[i]) {
			if isOpen(found[i], k) && !slices.Contains(found, e.To) {
				found = append(found, e.To)
			}
		}
	}
	return found
}

func TestGuardsAgainstPaths(t *testing.T) {
	var b ir.Builder
	var guards ir.Guards
	guarded := 0
	for seed := range uint64(1000) {
		_, prog := randomProgram(t, &b, seed)
		f := prog.Symbols[len(prog.Symbols)-1].Func
		guards.Reset(f)
		for a := range ir.BlockID(len(f.Blocks)) {
			around := reached(f, func(from ir.BlockID, _ int) bool { return from != a })
			for b := range ir.BlockID(len(f.Blocks)) {
				if want := a == b || !slices.Contains(around, b); guards.Dominates(a, b) != want {
					t.Fatalf("seed %d: that b%d dominates b%d is %t\n%s", seed, a, b, want, prog.Format(f))
				}
			}
		}
		for v := range ir.Value(len(f.Instrs)) {
			withNull := reached(f, func(from ir.BlockID, edge int) bool {
				branch := f.Def(f.Blocks[from].End - 1)
				test := f.Def(branch.A)
				return branch.Op != ir.OpBranch || test.A != v || test.B != ir.Null || (test.Operator() == ir.Eq) == (edge == 0)
			})
			for b := range ir.BlockID(len(f.Blocks)) {
				if guards.NotNull(v, b) && slices.Contains(withNull, b) {
					t.Fatalf("seed %d: v%d may be null in b%d\n%s", seed, v, b, prog.Format(f))
				}
				guarded += int(ir.Bool(guards.NotNull(v, b)))
			}
		}
	}
	if guarded < 50 {
		t.Errorf("only %d pointers were guarded", guarded)
	}
}
