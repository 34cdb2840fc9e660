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

	"golang.org/x/tools/go/packages"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Config says how packages are loaded.
type Config struct {
	Dir       string
	Tags      string // build tags, separated by commas
	Tests     bool   // the packages' test files count too
	KeepNames bool   // as in Source
	Store     Store  // nil if nothing is to be kept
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
	isImported        bool   // by one that is followed
	release           string // what it is a part of, if its files never change

	digest     []byte // of all that it is made from, with its imports
	need       need
	texts      map[string]any // of the files that have been read, as the parser takes them
	exportData []byte

	checked  chan struct{} // closed once its types are complete
	isBroken bool          // it or an import has errors
	files    []*ast.File
	info     *types.Info
	facts    func() facts
	unit     *Unit
	errs     []error
}

func (p *loaded) goVersion() string {
	if p.Module == nil || p.Module.GoVersion == "" {
		return ""
	}
	return "go" + p.Module.GoVersion
}

// A loader type-checks packages from source, which needs no compiled ones. Of those that are not
// followed it takes only the declarations.
type loader struct {
	fset     *token.FileSet
	overlay  map[string]string
	packages map[*packages.Package]*loaded
	working  chan struct{}
	store    Store

	mu     sync.Mutex
	byPath map[string]*types.Package // what stored types may mention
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
	if l.byPath = map[string]*types.Package{}; !listed.read.IsUnknown {
		l.store = config.Store
	}
	for _, p := range all {
		l.packages[p.Package] = p
	}
	l.plan(all, config)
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
	config.Progress("building", 0, 0)
	units, err := l.lower(ctx, all, config)
	if err != nil {
		return nil, Read{}, nil, err
	}
	return Link(units), listed.read, listed.notes, nil
}

// check gives a package its types, if it needs them, once its imports have theirs.
func (l *loader) check(ctx context.Context, p *loaded) {
	defer close(p.checked)
	imports := importer{}
	for path, imported := range p.Imports {
		<-l.packages[imported].checked
		imports[path], p.isBroken = imported.Types, p.isBroken || l.packages[imported].isBroken
	}
	l.working <- struct{}{}
	defer func() { <-l.working }()
	switch {
	case p.isBroken: // those errors are reported
	case p.PkgPath == "unsafe":
		p.Types = types.Unsafe
	case p.need == needsTypes:
		l.importTypes(p)
	case p.need >= needsChecking && ctx.Err() == nil:
		l.checkSources(p, imports)
	}
	p.isBroken, p.texts = p.isBroken || p.errs != nil || ctx.Err() != nil, nil
}

func (l *loader) checkSources(p *loaded, imports importer) {
	if l.parse(p); p.errs != nil {
		return
	}
	hasBodies := p.need == needsLowering || p.isFollowed && hasGenerics(p.files)
	config := types.Config{Importer: imports, IgnoreFuncBodies: !hasBodies, Sizes: p.TypesSizes, GoVersion: p.goVersion(), Error: func(err error) {
		// Without the bodies, imports seem to be unused.
		if typed, ok := errors.AsType[types.Error](err); hasBodies || !ok || !typed.Soft {
			p.errs = append(p.errs, err)
		}
	}}
	if hasBodies {
		p.info = &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Instances: map[*ast.Ident]types.Instance{}, FileVersions: map[*ast.File]string{},
		}
	}
	if p.Types, _ = config.Check(p.PkgPath, l.fset, p.files, p.info); p.errs != nil {
		return
	}
	found := facts{FindTraits(p.files), findEnumerations(p.Types)}
	if p.facts = func() facts { return found }; !hasBodies {
		p.files = nil
	}
	l.keepDeclarations(p)
	l.mu.Lock()
	defer l.mu.Unlock()
	if p.ID == p.PkgPath { // and so no variant for a test
		l.byPath[p.PkgPath] = p.Types
	}
}

// pathOf returns the file that has the text for one of a package's. As in the go command's messages, positions are in that.
func (l *loader) pathOf(name string) string { return cmp.Or(l.overlay[name], name) }

func (l *loader) parse(p *loaded) {
	for _, name := range p.CompiledGoFiles {
		file, err := parser.ParseFile(l.fset, l.pathOf(name), p.texts[name], parser.SkipObjectResolution|parser.ParseComments)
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
