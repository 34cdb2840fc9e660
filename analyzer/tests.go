package analyzer

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/pegaa/pegaa/frontend/clang"
	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/link"
)

// A test must not hide a finding, whether by its calls, its stubs or its initialisers. So the code is
// analysed without its tests, and then again for the searches that start in them.

// isTestFile goes by the folders from the working directory on.
func isTestFile(dir, file string) bool {
	return link.IsTestPath(path.Join(filepath.Base(dir), relative(dir, file)))
}

// hasTests also knows a group that has nothing but tests, and so nothing to tell them from.
func (b *build) hasTests(group link.Group) bool {
	return group.HasTests || !slices.ContainsFunc(group.Members, func(m link.Member) bool { return !isTestFile(b.options.Dir, b.modules[m.Unit].Source) })
}

// markTests takes all of a program with tests for a test, except the inline functions and the templates
// of the user's headers that no other program has. Those are a library too, which has no unit of its own.
func markTests(prog *ir.Program, dir string) {
	isHeader := map[string]bool{}
	for sym, s := range prog.Symbols {
		if f := s.Func; f != nil && len(f.Blocks) > 0 {
			scope := f.Places[0].Scope
			if _, ok := isHeader[scope.File]; !ok {
				isHeader[scope.File] = !scope.Lifted && !clang.IsSource(scope.File) && !isTestFile(dir, scope.File)
			}
			f.IsTest = f.Library || f.IsCovered || !isHeader[scope.File] || slices.Contains(prog.Main, ir.Sym(sym))
		}
	}
}

// liftUntested lifts Go packages again without their tests, and marks what that covers.
func (b *build) liftUntested(ctx context.Context, patterns []string) (err error) {
	options := b.options
	options.Tests = false
	if b.untested, _, _, err = liftPackages(ctx, patterns, &options); err != nil {
		return err
	}
	isCovered := map[string]bool{}
	for sym, s := range b.untested.Symbols {
		// The initialiser of a package takes in the variables of its tests.
		isCovered[s.Name] = s.Func != nil && s.Func.HasBody() && !slices.Contains(b.untested.Inits, ir.Sym(sym))
	}
	for _, s := range b.packages.Symbols {
		if s.Func != nil {
			s.Func.IsCovered = isCovered[s.Name]
		}
	}
	b.stats.finish("lift")
	return nil
}
