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

// Options say what a program is loaded for.
type Options struct {
	Dir           string // absolute; paths in reports are relative to it
	KeepVariables bool   // for Alias
	KeepGraph     bool   // for WriteGraph
}

// A Program is lifted, resolved and solved, and can be asked questions.
type Program struct {
	dir   string
	prog  *ir.Program
	facts *encode.Facts
	stats Stats
	since time.Time
}

// Load links files of LLVM IR as one program, whatever their order, and solves its aliases.
func Load(ctx context.Context, paths []string, options Options) (*Program, error) {
	p := &Program{dir: options.Dir, since: time.Now()}
	var err error
	if p.prog, err = lift(ctx, paths, options.KeepVariables); err != nil {
		return nil, err
	}
	p.finish("lift")
	cxx.Bind(p.prog)
	p.finish("resolve")
	if p.facts, err = encode.Solve(ctx, p.prog, encode.Options{KeepGraph: options.KeepGraph}); err != nil {
		return nil, err
	}
	p.finish("encode, solve")
	return p, nil
}

// An analysis is one search of a program for bugs.
type analysis struct {
	*Program
	listPossible bool
	candidates   *suspect.Candidates
}

// Analyze finds the program's bugs. With possible, it lists every possible finding.
func (p *Program) Analyze(ctx context.Context, possible bool) (*report.Report, *Stats, error) {
	a := &analysis{p, possible, suspect.Find(p.prog, p.facts)}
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

// WriteGraph writes the program's pointer expression graph. The program must have been loaded
// with KeepGraph.
func (p *Program) WriteGraph(w io.Writer) error { return p.facts.WritePlain(w) }

func (p *Program) teller() *teller {
	return &teller{prog: p.prog, dir: p.dir, sources: report.Sources{}}
}

func lift(ctx context.Context, paths []string, keepNames bool) (*ir.Program, error) {
	var sources []llvm.Source
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		sources = append(sources, llvm.Source{Path: path, KeepNames: keepNames, Open: func() (io.ReadCloser, int64, error) { return clang.Open(ctx, path) }})
	}
	return llvm.Read(ctx, append(sources, llvm.Source{Path: cxx.StandInPath, StandIn: true, Open: func() (io.ReadCloser, int64, error) {
		return io.NopCloser(strings.NewReader(cxx.StandIns)), 0, nil
	}}))
}

// finish records how long a stage took.
func (p *Program) finish(stage string) {
	now := time.Now()
	p.stats.Stages, p.since = append(p.stats.Stages, Stage{stage, now.Sub(p.since)}), now
}
