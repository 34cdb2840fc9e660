package analyzer

import (
	"bytes"
	"context"
	"encoding/gob"
	"runtime"
	"slices"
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
			if ctx.Err() == nil {
				units[i], reads[i] = compileOne(ctx, compiler, command, options.Cache)
			}
			return ctx.Err()
		})
	}
	err = group.Wait()
	return units, slices.Concat(reads...), err
}

// A storedUnit is a compilation as the cache has it.
type storedUnit struct {
	Packed []byte
	Trace  string // if its inputs alone cannot tell that it still holds
}

func compileOne(ctx context.Context, compiler *clang.Compiler, command clang.Command, units *cache.Cache) (compilation, []cache.Input) {
	var stored storedUnit
	key := []any{"unit", compiler.Identity(), command}
	if data, inputs, ok := units.Get(key); ok && gob.NewDecoder(bytes.NewReader(data)).Decode(&stored) == nil {
		if u := (compilation{packed: stored.Packed}); stored.Trace == "" {
			return u, inputs
		} else if trace, err := compiler.Trace(ctx, command); err == nil && trace == stored.Trace {
			return u, unknownInputs()
		}
	}
	text, read, err := compiler.Compile(ctx, command)
	if err != nil {
		return compilation{err: err, isFresh: true}, unknownInputs()
	}
	u := compilation{packed: clang.Pack(Version(), text), isFresh: true}
	if units == nil {
		return u, unknownInputs()
	}
	return u, storeUnit(units, key, u, read)
}

// storeUnit keeps a compilation if it can, and returns its inputs.
func storeUnit(units *cache.Cache, key any, u compilation, read *clang.Read) []cache.Input {
	d, ok := read.Dependencies()
	stored := storedUnit{Packed: u.packed}
	if d.NeedsTrace {
		stored.Trace = read.Trace()
	}
	var data bytes.Buffer
	if !ok || gob.NewEncoder(&data).Encode(stored) != nil {
		return unknownInputs()
	}
	inputs := slices.Concat(cache.Files(d.Files...), cache.Of(cache.Listing, d.Listings...), []cache.Input{{Kind: cache.Lookup, Folders: d.Folders, Names: d.Names}})
	if units.Put(key, inputs, data.Bytes()); d.NeedsTrace {
		return unknownInputs()
	}
	return inputs
}

// unknownInputs keep whatever depends on them out of the cache.
func unknownInputs() []cache.Input { return []cache.Input{{Kind: cache.Unknown}} }
