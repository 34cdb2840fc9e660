package analyzer

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/pegaa/pegaa/analyzer/cache"
	"github.com/pegaa/pegaa/analyzer/config"
	"github.com/pegaa/pegaa/analyzer/diagnostic"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/summary"
	"github.com/pegaa/pegaa/analyzer/suspect"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Options say how a program is loaded. As JSON they are all that a result depends on.
type Options struct {
	Dir           string // absolute; paths in reports are relative to it
	KeepVariables bool   // for Alias
	KeepGraph     bool   // for WriteGraph

	Flags   []string // for the C and C++ sources that are named, or to add to those of a database
	Targets []string // the programs and libraries of a build to take; all if there are none
	Clang   string   // the compiler; the newest on PATH if empty
	Tags    string   // Go's build tags, separated by commas
	Tests   bool     // Go's test files count too

	Budgets   symex.Budgets
	Functions map[string]config.Function

	isHermetic    bool // no database is looked for
	shard, shards int  // as in Search; they decide which sources are compiled first

	Cache *cache.Cache `json:"-"`
	// NoPrecompiling has each source read all its headers itself.
	NoPrecompiling bool `json:"-"`
	// Progress, unless it is nil, hears how much of a stage is done. It is called concurrently.
	Progress func(stage string, done, total int) `json:"-"`
}

// A Program is lifted, resolved and solved, and can be asked questions.
type Program struct {
	options Options
	prog    *ir.Program
	facts   *encode.Facts
	stats   Stats

	counts    []evidence.Count
	described describedFunctions
	problems  []error // why some sources did not compile
}

// Load makes one program of some inputs, whatever their order, and solves its aliases. They are
// files of LLVM IR, lifted units, archives, sources and compilation databases, or else patterns of Go
// packages. If they link into several programs, those lie side by side in it. A source that does not
// compile is left out; see Problems.
func Load(ctx context.Context, names []string, options Options) (*Program, error) {
	in, err := classify(names, options)
	if err != nil {
		return nil, err
	}
	b, err := prepare(ctx, in, options)
	if err != nil {
		return nil, err
	} else if groups := b.groups(); len(groups) == 1 {
		return b.load(ctx, groups[0], options)
	}
	return b.load(ctx, b.plan.Whole(), options)
}

// Solve solves the aliases of a program that has been lifted.
func Solve(ctx context.Context, prog *ir.Program, options Options) (*Program, error) {
	p := &Program{options: options, prog: prog}
	p.stats.start()
	return p, p.solve(ctx)
}

func (p *Program) solve(ctx context.Context) (err error) {
	p.options.progress("solving aliases", 0, 0)
	p.applyFunctions()
	p.facts, err = encode.Solve(ctx, p.prog, encode.Options{KeepGraph: p.options.KeepGraph, KeepOpen: p.options.KeepVariables})
	p.stats.finish("encode, solve")
	return err
}

// Problems says why some sources did not compile. It is nil if all did.
func (p *Program) Problems() error { return errors.Join(p.problems...) }

// A Search says what an analysis looks for.
type Search struct {
	Possible      bool // every possible finding is listed
	Shard, Shards int  // from 1; both are 0 for the whole
	// Counts, unless it is nil, says that the program is a part of one, and has the evidence from the parts that it uses.
	Counts []evidence.Count `json:"-"`
}

// An analysis is one search of a program for bugs.
type analysis struct {
	*Program
	Search
	census     *evidence.Census
	candidates *suspect.Candidates
	summaries  *summary.Store
	engine     *symex.Engine
}

// Analyze finds the program's bugs.
func (p *Program) Analyze(ctx context.Context, search Search) (*report.Report, *Stats, error) {
	found, err := p.examine(ctx, search)
	if err != nil {
		return nil, nil, err
	}
	stats := &Stats{}
	r, err := conclude([]result{found}, &p.options, stats)
	return r, stats, err
}

// Counts returns the evidence that Analyze has found in a part of a program, for the parts that use it.
func (p *Program) Counts() []evidence.Count { return p.counts }

// examine searches the program, and words what may be reported.
func (p *Program) examine(ctx context.Context, search Search) (result, error) {
	census := evidence.TakeCensus(p.prog, p.facts, search.Counts)
	p.counts = census.Counts()
	candidates := suspect.Find(p.prog, p.facts, census)
	a := &analysis{p, search, census, candidates, nil, symex.New(p.prog, p.facts, candidates, p.options.Budgets)}
	a.summaries = summary.NewStore(p.prog, a.newRun)
	a.stats.finish("suspect")
	results, err := a.search(ctx)
	if err != nil {
		return result{}, err
	}
	a.stats.Summaries, a.stats.SummarySteps = a.summaries.Work()
	a.stats.finish("prove")
	part := a.newPart(results)
	if part.Common.Edited = p.editedFiles(part.Files); search.Shards > 0 {
		part.Program = a.digest()
		a.addClaims(part, results, func(ir.Site) bool { return true })
	} else {
		doubted := part.Doubts()
		a.addClaims(part, results, func(site ir.Site) bool { return doubted[site] })
	}
	a.stats.finish("report")
	return result{part, a.stats, factsOf(p.prog.Units), p.described}, nil
}

// WriteGraph writes the program's pointer expression graph. The program must have been loaded
// with KeepGraph.
func (p *Program) WriteGraph(w io.Writer) error { return p.facts.WritePlain(w) }

// A namer words what the queries and the reports say of a program.
type namer struct{ *diagnostic.Builder }

func (p *Program) namer() *namer {
	return &namer{diagnostic.New(p.prog, p.facts, func(path string) string { return relative(p.options.Dir, path) })}
}

// relative returns a path as reports have it. One that seems to leave the folder may only get there by another link.
func relative(dir, path string) string {
	from, err := filepath.Rel(dir, path)
	if err == nil && strings.HasPrefix(from, "..") {
		realDir, _ := filepath.EvalSymlinks(dir)
		realPath, _ := filepath.EvalSymlinks(path)
		if resolved, err := filepath.Rel(realDir, realPath); err == nil && realPath != "" {
			from = resolved
		}
	}
	if err != nil {
		from = path
	}
	return filepath.ToSlash(filepath.Clean(from))
}

func (o *Options) progress(stage string, done, total int) {
	if o.Progress != nil {
		o.Progress(stage, done, total)
	}
}
