package symex_test

import (
	"flag"
	"testing"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/symex/symextest"
	"github.com/pegaa/pegaa/frontend/ir"
)

var (
	programs  = flag.Uint64("programs", 3000, "how many random programs to execute")
	firstSeed = flag.Uint64("seed", 0, "of the first of them")
)

func TestAgainstRunningTheProgram(t *testing.T) {
	var total, found int
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		p := symextest.Generate(seed, false)
		errors, _ := p.Check(t, seed, symex.Budgets{})
		if *programs == 1 {
			t.Log(p.Text)
		}
		for line, isFirst := range p.Faults(nil) {
			if isFirst && line != symextest.Aborted && !p.IsOpaque {
				total, found = total+1, found+int(ir.Bool(errors[line]))
			}
		}
	}
	t.Logf("%d of %d faults that input alone decides are confirmed", found, total)
	if total < int(*programs)/20 || found < total*93/100 {
		t.Errorf("only %d of %d faults are confirmed", found, total)
	}
}
