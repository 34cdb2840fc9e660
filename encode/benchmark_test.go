package encode_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

var inputs = flag.String("inputs", "../testdata/example/shapes.ll", "the `pattern` of the IR files that BenchmarkSolve solves")

// BenchmarkSolve also reports how precise the facts are in the user's functions.
func BenchmarkSolve(b *testing.B) {
	paths, err := filepath.Glob(*inputs)
	if err != nil || len(paths) == 0 {
		b.Fatalf("no files match %s: %v", *inputs, err)
	}
	var units []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		units = append(units, string(text))
	}
	s := solved{prog: lift(b, units...)}
	for b.Loop() {
		if s.Facts, err = encode.Solve(b.Context(), s.prog, encode.Options{}); err != nil {
			b.Fatal(err)
		}
	}
	s.reportPrecision(b)
}

func (s solved) reportPrecision(b *testing.B) {
	var instrs, pointers, locations, large, calls, targets float64
	for sym := range ir.Sym(len(s.prog.Symbols)) {
		fn, f := s.Function(sym), s.prog.Symbols[sym].Func
		if fn == nil {
			continue
		}
		instrs += float64(len(f.Instrs))
		for v := ir.Value(0); int(v) < len(f.Instrs) && !f.Library; v++ {
			if size := s.SizeOf(s.PointsTo(fn, v)); size > 0 && f.Def(v).Flags&ir.Pointer != 0 {
				pointers, locations, large = pointers+1, locations+float64(size), large+float64(ir.Bool(size > 100))
			}
			if d := s.Dynamic(ir.Site{Func: sym, Index: v}); d != nil && f.Def(v).Op == ir.OpCall {
				calls, targets = calls+1, targets+float64(len(d.Targets))
			}
		}
	}
	b.ReportMetric(instrs, "instructions")
	b.ReportMetric(locations/max(pointers, 1), "locations/pointer")
	b.ReportMetric(100*large/max(pointers, 1), "%-over-100")
	b.ReportMetric(targets/max(calls, 1), "targets/call")
	b.ReportMetric(float64(s.Stats().Merged), "merged")
}
