package encode_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/pegaa/pegaa/encode"
)

var programs = flag.Uint64("programs", 150, "how many random programs of each kind to solve")

// disagreement returns something that happened when a program ran, and that its facts rule out.
func disagreement(m *machine, s solved) error {
	sets := s.seen("main")
	if len(sets) != len(m.seen) {
		return fmt.Errorf("%d of %d calls of see are left", len(sets), len(m.seen))
	}
	for i, a := range m.seen {
		if a.writer != "" && !s.Overlap(s.Function(s.symbol(a.writer)).Writes, sets[i]) {
			return fmt.Errorf("%s wrote to pointer %d", a.writer, i)
		}
		for j, b := range m.seen[:i+1] {
			if a.function == b.function && a.object == b.object && a.word == b.word && !s.Overlap(sets[i], sets[j]) {
				return fmt.Errorf("pointers %d and %d were equal", j, i)
			}
		}
	}
	for i, site := range s.calls("main", "") {
		if !slices.Contains(s.Dynamic(site).Targets, s.symbol(m.called[i])) {
			return fmt.Errorf("indirect call %d ran %s", i, m.called[i])
		}
	}
	return nil
}

var modes = map[string]mode{"well typed": wellTyped, "two kinds": twoKinds, "headers": headers, "unions": unions}

func TestFactsHoldWhenTheProgramRuns(t *testing.T) {
	for name, mode := range modes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range *programs {
				m := newMachine(seed, mode)
				if err := disagreement(m, solve(t, m.text())); err != nil {
					t.Fatalf("seed %d: the facts rule out that %v:\n%s", seed, err, m.text())
				}
			}
		})
	}
}

func TestFactsHoldWhenObjectsAreMerged(t *testing.T) {
	for name, mode := range modes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			merged := uint64(0)
			for seed := range *programs {
				m := newMachine(seed, mode)
				prog := lift(t, m.text())
				facts, err := encode.SolveWithin(t.Context(), prog, int(seed%100), int(1+seed%5))
				if err != nil {
					t.Fatal(err)
				}
				if err := disagreement(m, solved{facts, prog}); err != nil {
					t.Fatalf("seed %d: the facts rule out that %v:\n%s", seed, err, m.text())
				}
				if facts.Coarse() {
					merged++
				}
			}
			if merged < *programs/2 {
				t.Errorf("only %d programs had objects merged", merged)
			}
		})
	}
}
