package symextest

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/analyzer/check/nullderef"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/model/libc"
	"github.com/pegaa/pegaa/analyzer/summary"
	"github.com/pegaa/pegaa/analyzer/suspect"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/cxx"
	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/llvm"
)

// An Analysis is a module of IR, ready to be executed with the checker for nulls.
type Analysis struct {
	*symex.Run
	Summaries *summary.Store
}

// Load reads a module and solves its aliases.
func Load(t testing.TB, text string, budgets symex.Budgets) Analysis {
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
	census := evidence.TakeCensus(prog, facts, nil)
	engine := symex.New(prog, facts, suspect.Find(prog, facts, census), budgets)
	newRun := func() *symex.Run {
		r := engine.NewRun()
		libc.Install(model.Install(r))
		nullderef.Rule.Register(r, census)
		return r
	}
	a := Analysis{newRun(), summary.NewStore(prog, newRun)}
	a.Summaries.Install(a.Run)
	return a
}

// Symbol returns the one with a name.
func (a Analysis) Symbol(name string) ir.Sym {
	return ir.Sym(slices.IndexFunc(a.Prog.Symbols, func(s ir.Symbol) bool { return s.Name == name }))
}

// LineOf returns the line of IR that an instruction is on.
func (a Analysis) LineOf(site ir.Site) int {
	f, in := a.Prog.At(site)
	return int(f.Places[in.Pos].Line)
}

// Faults runs a program with every input that agrees with the given ones, in every context.
// It returns the lines that fault, each with whether it is ever the first to.
func (p Program) Faults(given []symex.Input) map[int]bool {
	lines := map[int]bool{}
	for n := range int32((maxInput + 1) * (maxInput + 1) * 4) {
		args := [...]int32{n / 4 % (maxInput + 1), n / 4 / (maxInput + 1)}
		if !slices.ContainsFunc(given, func(in symex.Input) bool { return in.Value != int64(args[in.Site.Index-1]) }) {
			for i, line := range p.run(args[0], args[1], [2]bool{n&1 != 0, n&2 != 0}) {
				lines[line] = lines[line] || i == 0
			}
		}
	}
	return lines
}

// Check analyses a program from its entry. It fails a test if an error cannot happen, or if a fault that can is
// refuted. It returns the lines of the errors.
func (p Program) Check(t testing.TB, seed uint64, budgets symex.Budgets) (errors map[int]bool, a Analysis) {
	t.Helper()
	a, errors = Load(t, p.Text, budgets), map[int]bool{}
	result := a.From(a.Symbol("entry"))
	for _, fault := range result.Faults {
		if verdict.Of(&fault, nullderef.Rule.Traits, a.Start).Level != verdict.Error {
			continue
		}
		// An assertion about something opaque is believed, though here it may be one that fails.
		lines, line := p.Faults(fault.Inputs), a.LineOf(fault.Site)
		_, faults := lines[line]
		if _, aborts := lines[Aborted]; !faults && !aborts {
			t.Errorf("seed %d: line %d does not fault with the inputs %v", seed, line, fault.Inputs)
		}
		errors[line] = true
	}
	for line, isFirst := range p.Faults(nil) {
		isDoubted := slices.ContainsFunc(result.Doubted, func(site ir.Site) bool { return a.LineOf(site) == line })
		if isFirst && line != Aborted && !isDoubted && len(result.Cut) == 0 && !errors[line] && (len(result.Skipped) == 0 || line == p.lastUse) {
			t.Errorf("seed %d: line %d faults, but is refuted", seed, line)
		}
	}
	return errors, a
}
