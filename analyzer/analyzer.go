package analyzer

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/suspect"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/clang"
	"github.com/pegaa/pegaa/frontend/cxx"
	"github.com/pegaa/pegaa/frontend/golang"
	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/llvm"
)

// Options say what a program is loaded for.
type Options struct {
	Dir           string // absolute; paths in reports are relative to it
	KeepVariables bool   // for Alias
	KeepGraph     bool   // for WriteGraph

	Tags  string // Go's build tags, separated by commas
	Tests bool   // Go's test files count too
}

// A Program is lifted, resolved and solved, and can be asked questions.
type Program struct {
	dir   string
	prog  *ir.Program
	facts *encode.Facts
	stats Stats
	since time.Time
}

// Load makes one program of some inputs, whatever their order, and solves its aliases. They are
// files of LLVM IR, or else patterns of Go packages.
func Load(ctx context.Context, inputs []string, options Options) (*Program, error) {
	p := &Program{dir: options.Dir, since: time.Now()}
	var err error
	if slices.ContainsFunc(inputs, isIR) {
		p.prog, err = lift(ctx, inputs, options.KeepVariables)
	} else {
		p.prog, err = golang.Load(ctx, inputs, golang.Config{Dir: options.Dir, Tags: options.Tags, Tests: options.Tests, KeepNames: options.KeepVariables})
	}
	if err != nil {
		return nil, err
	}
	if p.finish("lift"); !p.prog.Managed {
		cxx.Bind(p.prog)
		p.finish("resolve")
	}
	return p, p.solve(ctx, options)
}

// Solve solves the aliases of a program that has been lifted.
func Solve(ctx context.Context, prog *ir.Program, options Options) (*Program, error) {
	p := &Program{dir: options.Dir, prog: prog, since: time.Now()}
	return p, p.solve(ctx, options)
}

func (p *Program) solve(ctx context.Context, options Options) (err error) {
	p.facts, err = encode.Solve(ctx, p.prog, encode.Options{KeepGraph: options.KeepGraph})
	p.finish("encode, solve")
	return err
}

// isIR tells a file of IR, even one that is missing, from a pattern of Go packages.
func isIR(input string) bool {
	extension := filepath.Ext(input)
	info, err := os.Stat(input)
	return input == "-" || extension == ".ll" || extension == ".bc" || err == nil && !info.IsDir() && extension != ".go"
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
	return &teller{prog: p.prog, dir: p.dir, sources: report.Sources{}, null: p.prog.Language.Null()}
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
