package golang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"
)

// A listing is what the build system says of some patterns.
type listing struct {
	packages []*loaded
	overlay  map[string]string // as in workspace
	read     Read
	notes    []string
}

func list(ctx context.Context, patterns []string, config Config) (l listing, err error) {
	if hasDriver() {
		l.read.IsUnknown = true
		l.packages, err = listPackages(ctx, patterns, config)
		return l, err
	}
	var (
		w                     *workspace
		idle                  []string
		workspaceErr, idleErr error
		questions             sync.WaitGroup
	)
	questions.Go(func() { w, workspaceErr = openWorkspace(ctx, config.Dir) })
	if len(patterns) > 1 { // a lone one that matches nothing leaves no package
		questions.Go(func() { idle, idleErr = unmatched(ctx, patterns, config) })
	}
	l.packages, err = listPackages(ctx, patterns, config)
	questions.Wait()
	if err := cmp.Or(err, workspaceErr, idleErr); err != nil {
		return l, err
	}
	for _, p := range l.packages {
		p.release = w.releaseOf(p)
	}
	l.overlay, l.read = w.overlay, w.whatIsRead(l.packages, patterns)
	l.notes, err = w.judgeUnmatched(idle)
	return l, err
}

// listPackages returns the packages with their imports first.
func listPackages(ctx context.Context, patterns []string, config Config) (all []*loaded, err error) {
	roots, err := packages.Load(&packages.Config{
		Context: ctx, Dir: config.Dir, Tests: config.Tests, BuildFlags: config.buildFlags(),
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedCompiledGoFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule | packages.NeedTypesSizes,
	}, patterns...)
	if _, missing := exec.LookPath("go"); err != nil && missing != nil {
		return nil, fmt.Errorf("%s: there is no such file, and for Go packages the go command must be on PATH", patterns[0])
	} else if err != nil {
		return nil, errors.New(strings.TrimPrefix(strings.TrimSpace(err.Error()), "err: exit status 1: stderr: "))
	}
	roots = slices.DeleteFunc(roots, func(p *packages.Package) bool { return config.Tests && strings.HasSuffix(p.ID, ".test") })
	if len(roots) == 0 {
		return nil, noPackageError(strings.Join(patterns, " "))
	}
	own := map[string]bool{}
	for _, p := range roots {
		own[p.PkgPath] = true
	}
	var errs []error
	for p := range packages.Postorder(roots) {
		isFollowed := own[p.PkgPath] || p.Module != nil && p.Module.Main || IsFollowedLibrary(p.PkgPath)
		all = append(all, &loaded{Package: p, isOwn: own[p.PkgPath], isFollowed: isFollowed && p.PkgPath != "unsafe", checked: make(chan struct{})})
		for _, err := range p.Errors {
			errs = append(errs, errors.New(strings.TrimPrefix(err.Error(), "-: ")))
		}
	}
	return all, errors.Join(errs...)
}
