package golang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Config says how packages are loaded.
type Config struct {
	Dir       string
	Tags      string // build tags, separated by commas
	Tests     bool   // the packages' test files count too
	KeepNames bool   // as in Source
	Progress  func(stage string, done, total int)
}

func (c Config) buildFlags() []string {
	return []string{"-tags=" + c.Tags}[:ir.Bool(c.Tags != "")]
}

// maxErrors bounds the errors that are reported for one package.
const maxErrors = 10

// A loaded is a package on its way from its files to ssa.
type loaded struct {
	*packages.Package
	isOwn, isFollowed bool

	checked chan struct{} // closed once its types are complete
	files   []*ast.File
	info    *types.Info
	traits  map[string]Traits
	errs    []error
}

// A loader type-checks packages from source, which needs no compiled ones. Of those that are not
// followed it takes only the declarations.
type loader struct {
	fset     *token.FileSet
	overlay  map[string]string
	packages map[*packages.Package]*loaded
	working  chan struct{}
}

// Load lowers the packages that some patterns match, and those of the same modules that they import.
// The notes are for the user.
func Load(ctx context.Context, patterns []string, config Config) (prog *ir.Program, read Read, notes []string, err error) {
	config.Tests = config.Tests || slices.ContainsFunc(patterns, func(file string) bool { return strings.HasSuffix(file, "_test.go") })
	config.Progress("listing packages", 0, 0)
	listed, err := list(ctx, patterns, config)
	if err != nil {
		return nil, Read{}, nil, err
	}
	all := listed.packages
	l := &loader{fset: token.NewFileSet(), overlay: listed.overlay, packages: map[*packages.Package]*loaded{}, working: make(chan struct{}, runtime.GOMAXPROCS(0))}
	for _, p := range all {
		l.packages[p.Package] = p
	}
	var checked atomic.Int64
	var checks sync.WaitGroup
	for _, p := range all {
		checks.Go(func() {
			l.check(ctx, p)
			config.Progress("type-checking", int(checked.Add(1)), len(all))
		})
	}
	checks.Wait()
	var errs []error
	for _, p := range all {
		for _, err := range p.errs[:min(len(p.errs), maxErrors)] {
			errs = append(errs, errors.New(strings.TrimPrefix(err.Error(), config.Dir+string(filepath.Separator))))
		}
	}
	if err := cmp.Or(ctx.Err(), errors.Join(errs...)); err != nil {
		return nil, Read{}, nil, err
	}
	config.Progress("lowering", 0, 0)
	units, err := l.lower(ctx, all, config)
	if err != nil {
		return nil, Read{}, nil, err
	}
	return Link(units), listed.read, listed.notes, nil
}

func (l *loader) check(ctx context.Context, p *loaded) {
	defer close(p.checked)
	imports := importer{}
	for path, imported := range p.Imports {
		<-l.packages[imported].checked
		if imports[path] = imported.Types; imported.Types == nil {
			return // its errors are reported
		}
	}
	l.working <- struct{}{}
	defer func() { <-l.working }()
	if p.PkgPath == "unsafe" {
		p.Types = types.Unsafe
		return
	}
	if l.parse(p); ctx.Err() != nil || p.errs != nil {
		return
	}
	p.traits = FindTraits(p.files)
	config := types.Config{Importer: imports, IgnoreFuncBodies: !p.isFollowed, Sizes: p.TypesSizes, Error: func(err error) {
		// Without the bodies, imports seem to be unused.
		if typed, ok := errors.AsType[types.Error](err); p.isFollowed || !ok || !typed.Soft {
			p.errs = append(p.errs, err)
		}
	}}
	if p.Module != nil && p.Module.GoVersion != "" {
		config.GoVersion = "go" + p.Module.GoVersion
	}
	if p.isFollowed {
		p.info = &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Instances: map[*ast.Ident]types.Instance{}, FileVersions: map[*ast.File]string{},
		}
	}
	if checked, _ := config.Check(p.PkgPath, l.fset, p.files, p.info); p.errs == nil {
		p.Types = checked
	}
	if !p.isFollowed {
		p.files = nil
	}
}

func (l *loader) parse(p *loaded) {
	for _, name := range p.CompiledGoFiles {
		// As in the go command's messages, a position is in the file that has the text.
		file, err := parser.ParseFile(l.fset, cmp.Or(l.overlay[name], name), nil, parser.SkipObjectResolution|parser.ParseComments)
		p.files = append(p.files, file)
		if several := (scanner.ErrorList{}); errors.As(err, &several) {
			for _, err := range several {
				p.errs = append(p.errs, err)
			}
		} else if err != nil {
			p.errs = append(p.errs, err)
		}
	}
}

type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) {
	if i[path] == nil {
		return nil, fmt.Errorf("%s is not among the package's imports", path)
	}
	return i[path], nil
}

// lower builds and lowers the packages that are followed, and returns their units in an order that
// does not depend on the work. A package with its tests comes before the same one without.
func (l *loader) lower(ctx context.Context, all []*loaded, config Config) ([]*Unit, error) {
	mode := ssa.InstantiateGenerics
	if config.KeepNames {
		mode |= ssa.GlobalDebug
	}
	prog, byTypes := ssa.NewProgram(l.fset, mode), map[*types.Package]*loaded{}
	for _, p := range all {
		byTypes[p.Types] = p
	}
	followed := slices.DeleteFunc(slices.Clone(all), func(p *loaded) bool { return !p.isFollowed })
	for _, p := range followed {
		for _, imported := range p.Imports {
			if prog.Package(imported.Types) == nil {
				prog.CreatePackage(imported.Types, nil, nil, true)
			}
		}
		prog.CreatePackage(p.Types, p.files, p.info, true)
		p.info = nil
	}
	slices.SortFunc(followed, func(a, b *loaded) int {
		return cmp.Or(cmp.Compare(a.PkgPath, b.PkgPath), len(b.files)-len(a.files), cmp.Compare(a.ID, b.ID))
	})
	source := Source{
		KeepNames:  config.KeepNames,
		Tests:      config.Tests,
		Overlay:    l.overlay,
		IsOwn:      func(p *types.Package) bool { return byTypes[p] != nil && byTypes[p].isOwn },
		IsFollowed: func(p *types.Package) bool { return byTypes[p] != nil && byTypes[p].isFollowed },
		IsStandard: func(p *types.Package) bool {
			return byTypes[p] != nil && byTypes[p].Module == nil && IsStandard(p.Path())
		},
		Traits: func(fn *types.Func) Traits {
			if p := byTypes[fn.Pkg()]; p != nil {
				return p.traits[TraitsName(fn)]
			}
			return Traits{}
		},
	}
	prog.Build()
	units := make([]*Unit, len(followed))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range followed {
		group.Go(func() error {
			source := source
			source.Package, source.Files, source.Names = prog.Package(p.Types), p.files, p.CompiledGoFiles
			units[i] = Lower(source)
			return ctx.Err()
		})
	}
	return units, group.Wait()
}
