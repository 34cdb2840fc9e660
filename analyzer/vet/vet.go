package vet

import (
	"context"
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/analyzer"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/frontend/golang"
)

// Analyzer reports each finding with its path as related information.
var Analyzer = New(Options{})

// Options change what an analyzer reports, and how.
type Options struct {
	Tests bool `json:"tests"` // test files count too
	// Warnings are left out unless this is set, since a driver takes each finding for an error.
	Warnings bool `json:"warnings"`
	// PathInMessage is for a driver that would make an issue of each piece of related information.
	PathInMessage bool `json:"-"`
}

// New returns an analyzer. One driver can run only one of them.
func New(options Options) *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name:      "pegaa",
		Doc:       "find nil dereferences, failed assertions, typed nils, uncomparable values, indexes out of range and leaks",
		URL:       "https://pkg.go.dev/github.com/pegaa/pegaa/analyzer/vet",
		FactTypes: []analysis.Fact{new(fact)},
		Run:       func(pass *analysis.Pass) (any, error) { return nil, options.run(pass) },
	}
	a.Flags.BoolVar(&options.Tests, "tests", options.Tests, "take in test files")
	a.Flags.BoolVar(&options.Warnings, "warnings", options.Warnings, "report warnings too")
	return a
}

func (o Options) run(pass *analysis.Pass) error {
	own := newFact(pass)
	defer pass.ExportPackageFact(own)
	isStandard := pass.Module == nil || pass.Module.Path == "" || pass.Module.Path == "std" || pass.Module.Path == "cmd"
	if isStandard && golang.IsStandard(pass.Pkg.Path()) && pass.Pkg.Path() != "command-line-arguments" && !golang.IsFollowedLibrary(pass.Pkg.Path()) ||
		!isStandard && pass.Module.Version != "" {
		return nil
	}
	imports := importFacts(pass, own)
	source := golang.Source{Package: build(pass), Files: pass.Files, IsFollowed: imports.isFollowed, Traits: imports.traits}
	source.IsStandard = func(p *types.Package) bool {
		return golang.IsStandard(p.Path()) && (isStandard || !strings.HasPrefix(p.Path()+"/", pass.Module.Path+"/"))
	}
	if pass.Pkg.Name() != "main" {
		source.IsOwn = func(*types.Package) bool { return false }
		units, err := imports.unitsAfter(golang.Lower(source))
		if err != nil {
			return err
		}
		if own.Unit, err = golang.Export(pass.Pkg.Path(), units); err != nil {
			return err
		}
	}
	if golang.IsFollowedLibrary(pass.Pkg.Path()) {
		return nil
	}
	source.IsOwn = func(p *types.Package) bool { return p == pass.Pkg }
	r, counts, err := analyze(source, imports)
	own.Counts = counts
	if source.Tests = o.Tests; err == nil && o.Tests { // apart, so that they hide nothing
		var withTests *report.Report
		if withTests, _, err = analyze(source, imports); err == nil {
			r = report.Join(r, withTests)
		}
	}
	if err != nil {
		return err
	}
	r.Suppress()
	r.Group()
	for i := range r.Findings {
		if f := &r.Findings[i]; f.Level == report.Error || o.Warnings {
			pass.Report(o.diagnostic(pass, f))
		}
	}
	return nil
}

func analyze(source golang.Source, imports imports) (*report.Report, []evidence.Count, error) {
	units, err := imports.unitsAfter(golang.Lower(source))
	if err != nil {
		return nil, nil, err
	}
	p, err := analyzer.Solve(context.Background(), golang.Link(units), analyzer.Options{})
	if err != nil {
		return nil, nil, err
	}
	r, _, err := p.Analyze(context.Background(), analyzer.Search{Counts: imports.counts()})
	return r, p.Counts(), err
}

func build(pass *analysis.Pass) *ssa.Package {
	prog := ssa.NewProgram(pass.Fset, ssa.InstantiateGenerics)
	for _, imported := range pass.Pkg.Imports() {
		prog.CreatePackage(imported, nil, nil, true)
	}
	pkg := prog.CreatePackage(pass.Pkg, pass.Files, pass.TypesInfo, false)
	pkg.Build()
	return pkg
}

func (o Options) diagnostic(pass *analysis.Pass, f *report.Finding) analysis.Diagnostic {
	d := analysis.Diagnostic{Pos: position(pass, f.Location), Category: f.Rule, Message: fmt.Sprintf("%s [%s]", f.Message, f.Rule)}
	for i, step := range f.Path {
		if o.PathInMessage {
			d.Message += fmt.Sprintf("; %d. %s:%d: %s", i+1, filepath.Base(step.Location.File), step.Location.Line, step.Message)
		} else {
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: position(pass, step.Location), Message: report.Printable(step.Message)})
		}
	}
	d.Message = report.Printable(d.Message)
	return d
}

// position finds a location in the package's files, or in what cgo has made of them.
func position(pass *analysis.Pass, at report.Location) token.Pos {
	for _, isAdjusted := range []bool{false, true} {
		for _, syntax := range pass.Files {
			file := pass.Fset.File(syntax.FileStart)
			for line := 1; line <= file.LineCount() && (isAdjusted || filepath.ToSlash(file.Name()) == at.File); line++ {
				if start := file.PositionFor(file.LineStart(line), isAdjusted); start.Line == at.Line && filepath.ToSlash(start.Filename) == at.File {
					return file.Pos(file.Offset(file.LineStart(line)) + max(at.Col-1, 0))
				}
			}
		}
	}
	return pass.Files[0].Package
}
