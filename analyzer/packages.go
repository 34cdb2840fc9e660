package analyzer

import (
	"context"

	"github.com/pegaa/pegaa/analyzer/cache"
	"github.com/pegaa/pegaa/frontend/golang"
	"github.com/pegaa/pegaa/frontend/ir"
)

// liftPackages loads Go packages. It also returns what they depend on, and notes for the summary.
func liftPackages(ctx context.Context, patterns []string, o *Options) (prog *ir.Program, read []cache.Input, notes []string, err error) {
	prog, used, err := golang.Load(ctx, patterns, golang.Config{Dir: o.Dir, Tags: o.Tags, Tests: o.Tests, KeepNames: o.KeepVariables, Progress: o.progress})
	read = cache.Files(used.Files...)
	for _, tree := range used.Trees {
		read = append(read, cache.Input{Kind: cache.Tree, Path: tree})
	}
	return prog, read, notes, err
}
