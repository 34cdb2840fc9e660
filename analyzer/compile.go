package analyzer

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/pegaa/pegaa/analyzer/cache"
	"github.com/pegaa/pegaa/frontend/clang"
)

// A compilation is what came of one command.
type compilation struct {
	packed  []byte // as by clang.Pack
	err     error
	isFresh bool // it was not in the cache
}

// compile runs the commands whose results the cache lacks, and returns the files that all depend on.
func compile(ctx context.Context, compiler *clang.Compiler, commands []clang.Command, options *Options) (units []compilation, read []cache.Input, err error) {
	units, reads := make([]compilation, len(commands)), make([][]cache.Input, len(commands))
	var done atomic.Int64
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, command := range commands {
		group.Go(func() error {
			options.progress("compiling", int(done.Load()), len(units))
			defer done.Add(1)
			u, key, ok := &units[i], []any{"unit", compiler.Identity(), command}, false
			if u.packed, reads[i], ok = options.Cache.Get(key); ok || ctx.Err() != nil {
				return ctx.Err()
			}
			text, files, err := compiler.Compile(ctx, command)
			if u.err, u.isFresh = err, true; err == nil {
				u.packed, reads[i] = clang.Pack(Version(), text), cache.Files(files...)
				options.Cache.Put(key, reads[i], u.packed)
			}
			return ctx.Err()
		})
	}
	err = group.Wait()
	for _, inputs := range reads {
		read = append(read, inputs...)
	}
	return units, read, err
}
