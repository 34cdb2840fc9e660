package analyzer

import (
	"context"
	"slices"

	"github.com/pegaa/pegaa/analyzer/cache"
	"github.com/pegaa/pegaa/frontend/golang"
	"github.com/pegaa/pegaa/frontend/ir"
)

// liftPackages loads Go packages. It also returns what they depend on, and notes for the summary.
func liftPackages(ctx context.Context, patterns []string, o *Options) (prog *ir.Program, read []cache.Input, notes []string, err error) {
	config := golang.Config{Dir: o.Dir, Tags: o.Tags, Tests: o.Tests, KeepNames: o.KeepVariables, Progress: o.progress}
	if o.Cache != nil {
		config.Store = o.Cache
	}
	prog, used, notes, err := golang.Load(ctx, patterns, config)
	if used.IsUnknown {
		return prog, unknownInputs(), notes, err
	}
	return prog, slices.Concat(
		cache.Files(used.Files...), cache.Of(cache.Package, used.Packages...), cache.Of(cache.Tree, used.Trees...),
		cache.Of(cache.Listing, used.Listings...), []cache.Input{{Kind: cache.Lookup, Folders: used.Folders, Names: used.Names}},
	), notes, err
}
