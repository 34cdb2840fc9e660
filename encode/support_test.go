package encode_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/cxx"
	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/llvm"
)

// lift reads units of LLVM IR as one program.
func lift(t testing.TB, units ...string) *ir.Program {
	t.Helper()
	var sources []llvm.Source
	for i, text := range append(slices.Clone(units), cxx.StandIns()[0]) {
		source := llvm.Source{Path: "unit.ll", Open: func() (io.ReadCloser, int64, error) { return io.NopCloser(strings.NewReader(text)), 0, nil }}
		if i == len(units) {
			source.Path, source.StandIn = cxx.StandInPath, true
		}
		sources = append(sources, source)
	}
	prog, err := llvm.Read(t.Context(), sources)
	if err != nil {
		t.Fatalf("%v\n%s", err, units[0])
	}
	cxx.Bind(prog)
	return prog
}

// A solved program can be asked about its parts by name.
type solved struct {
	*encode.Facts
	prog *ir.Program
}

func solve(t *testing.T, units ...string) solved {
	t.Helper()
	prog := lift(t, units...)
	facts, err := encode.Solve(t.Context(), prog, encode.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return solved{facts, prog}
}

func (s solved) symbol(name string) ir.Sym {
	return ir.Sym(slices.IndexFunc(s.prog.Symbols, func(sym ir.Symbol) bool { return sym.Name == name }))
}

// calls returns the calls in a function of another, in order. Those of "" go through a pointer.
func (s solved) calls(in, of string) (sites []ir.Site) {
	f := s.prog.Symbols[s.symbol(in)].Func
	for v := range ir.Value(len(f.Instrs)) {
		if call := f.Def(v); call.Op == ir.OpCall && s.prog.Symbols[f.Callee(call)].Name == of {
			sites = append(sites, ir.Site{Func: s.symbol(in), Index: v})
		}
	}
	return sites
}

// seen returns what the argument of each call of see in a function may point to.
func (s solved) seen(in string) (sets []encode.Set) {
	for _, site := range s.calls(in, "see") {
		f, call := s.prog.At(site)
		sets = append(sets, s.Targets(s.Function(site.Func), f.List(call)[0]))
	}
	return sets
}

// names returns the functions and globals in a set, sorted. "?" stands for all else but null.
func (s solved) names(set encode.Set) string {
	var names []string
	for target := range s.Members(set) {
		if target.Kind == encode.SymbolTarget {
			names = append(names, s.prog.Symbols[target.Site.Func].Name)
		} else if target.Kind > encode.FailedCastTarget {
			names = append(names, "?")
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " ")
}
