package witness_test

import (
	"flag"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/analyzer/suspect"
	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/cxx"
	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/llvm"
)

var programs = flag.Uint64("programs", 3000, "how many random programs to search")

func search(t *testing.T, text string) (*ir.Program, witness.Result) {
	t.Helper()
	prog, err := llvm.Read(t.Context(), []llvm.Source{{Path: "random.ll", Open: func() (io.ReadCloser, int64, error) {
		return io.NopCloser(strings.NewReader(text)), 0, nil
	}}})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	cxx.Bind(prog)
	facts, err := encode.Solve(t.Context(), prog, encode.Options{})
	if err != nil {
		t.Fatal(err)
	}
	entry := slices.IndexFunc(prog.Symbols, func(s ir.Symbol) bool { return s.Name == "entry" })
	return prog, witness.New(prog, facts, suspect.Find(prog, facts), witness.Budgets{}).NewWorker().From(ir.Sym(entry))
}

// faultsOf runs a program with every input that agrees with the given ones, in every context.
// It returns the lines that fault, each with whether it is ever the first to.
func faultsOf(run func(x, y int32, flags [2]bool) []int, given []witness.Input) map[int]bool {
	lines := map[int]bool{}
	for n := range int32((maxInput + 1) * (maxInput + 1) * 4) {
		args := [...]int32{n / 4 % (maxInput + 1), n / 4 / (maxInput + 1)}
		if !slices.ContainsFunc(given, func(in witness.Input) bool { return in.Value != int64(args[in.Site.Index-1]) }) {
			for i, line := range run(args[0], args[1], [2]bool{n&1 != 0, n&2 != 0}) {
				lines[line] = lines[line] || i == 0
			}
		}
	}
	return lines
}

func TestAgainstRunningTheProgram(t *testing.T) {
	var total, found int
	for seed := range *programs {
		text, run, opaque := generate(seed)
		prog, result := search(t, text)
		lineOf := func(site ir.Site) int {
			f, in := prog.At(site)
			return int(f.Places[in.Pos].Line)
		}
		for _, fault := range result.Faults {
			// An assertion about something opaque is believed, though here it may be one that fails.
			lines := faultsOf(run, fault.Inputs)
			_, faults := lines[lineOf(fault.Site)]
			if _, aborts := lines[aborted]; !faults && !aborts {
				t.Fatalf("seed %d: line %d does not fault with the inputs %v\n%s", seed, lineOf(fault.Site), fault.Inputs, text)
			}
		}
		for line, first := range faultsOf(run, nil) {
			if !first || line == aborted {
				continue
			}
			if !slices.ContainsFunc(result.Doubted, func(site ir.Site) bool { return lineOf(site) == line }) && len(result.Skipped) == 0 {
				t.Fatalf("seed %d: line %d faults, but is refuted\n%s", seed, line, text)
			}
			if !opaque {
				total++
				found += int(ir.Bool(slices.ContainsFunc(result.Faults, func(f witness.Fault) bool { return lineOf(f.Site) == line })))
			}
		}
	}
	t.Logf("%d of %d faults that input alone decides are confirmed", found, total)
	if total < int(*programs)/20 || found < total*93/100 {
		t.Errorf("only %d of %d faults are confirmed", found, total)
	}
}
