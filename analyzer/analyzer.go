package analyzer

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/suspect"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/clang"
	"github.com/pegaa/pegaa/frontend/cxx"
	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/llvm"
)

// Options say what an analysis reports.
type Options struct {
	Possible bool   // list every possible finding
	Dir      string // absolute; paths in the report are relative to it
}

// An analysis is one run of the pipeline.
type analysis struct {
	Options
	prog       *ir.Program
	facts      *encode.Facts
	candidates *suspect.Candidates
	stats      Stats
	since      time.Time
}

// Analyze finds the bugs in files of LLVM IR, which it links as one program in whatever order
// they are given.
func Analyze(ctx context.Context, paths []string, options Options) (*report.Report, *Stats, error) {
	a := &analysis{Options: options, since: time.Now()}
	var err error
	if a.prog, err = lift(ctx, paths); err != nil {
		return nil, nil, err
	}
	a.finish("lift")
	cxx.Bind(a.prog)
	a.finish("resolve")
	if a.facts, err = encode.Solve(ctx, a.prog); err != nil {
		return nil, nil, err
	}
	a.finish("encode, solve")
	a.candidates = suspect.Find(a.prog, a.facts)
	a.finish("suspect")
	results, err := a.search(ctx)
	if err != nil {
		return nil, nil, err
	}
	a.finish("prove")
	r := a.report(results)
	a.finish("report")
	return r, &a.stats, nil
}

func lift(ctx context.Context, paths []string) (*ir.Program, error) {
	var sources []llvm.Source
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		sources = append(sources, llvm.Source{Path: path, Open: func() (io.ReadCloser, int64, error) { return clang.Open(ctx, path) }})
	}
	return llvm.Read(ctx, append(sources, llvm.Source{Path: "containers.ll", StandIn: true, Open: func() (io.ReadCloser, int64, error) {
		return io.NopCloser(strings.NewReader(cxx.StandIns)), 0, nil
	}}))
}

// finish records how long a stage took.
func (a *analysis) finish(stage string) {
	now := time.Now()
	a.stats.Stages, a.since = append(a.stats.Stages, Stage{stage, now.Sub(a.since)}), now
}
