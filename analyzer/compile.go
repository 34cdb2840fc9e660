package analyzer

import (
	"bytes"
	"context"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/pegaa/pegaa/analyzer/cache"
	"github.com/pegaa/pegaa/frontend/clang"
)

// A compilation is what came of one command.
type compilation struct {
	packed  []byte   // as by clang.Pack
	system  []string // the folders of the compiler's own headers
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
			if ctx.Err() == nil {
				units[i], reads[i] = compileOne(ctx, compiler, command, options.Cache)
			}
			return ctx.Err()
		})
	}
	err = group.Wait()
	return units, slices.Concat(reads...), err
}

func compileOne(ctx context.Context, compiler *clang.Compiler, command clang.Command, units *cache.Cache) (compilation, []cache.Input) {
	key := []any{"unit", compiler.Identity(), command}
	if data, inputs, ok := units.Get(key); ok {
		return decodeCompilation(data), inputs
	}
	text, read, err := compiler.Compile(ctx, command)
	if err != nil {
		return compilation{err: err, isFresh: true}, unknownInputs()
	}
	u := compilation{packed: clang.Pack(Version(), text), system: read.System, isFresh: true}
	if units == nil {
		return u, unknownInputs()
	}
	d, ok := read.Dependencies()
	if !ok {
		return u, unknownInputs()
	}
	inputs := slices.Concat(cache.Files(d.Files...), cache.Of(cache.Listing, d.Listings...), []cache.Input{{Kind: cache.Lookup, Folders: d.Folders, Names: d.Names}})
	units.Put(key, inputs, u.encode())
	return u, inputs
}

// unknownInputs keep whatever depends on them out of the cache.
func unknownInputs() []cache.Input { return []cache.Input{{Kind: cache.Unknown}} }

// encode ends each of the folders, and then their list, with a zero byte.
func (u compilation) encode() (data []byte) {
	for _, folder := range u.system {
		data = append(append(data, folder...), 0)
	}
	return append(append(data, 0), u.packed...)
}

func decodeCompilation(data []byte) (u compilation) {
	for {
		folder, rest, _ := bytes.Cut(data, []byte{0})
		if len(folder) == 0 {
			u.packed = rest
			return u
		}
		u.system, data = append(u.system, string(folder)), rest
	}
}
