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
	packed    []byte // as by clang.Pack
	err       error
	isFresh   bool // it was not in the cache
	isSharing bool // and has come after a precompiled header
}

// compile runs the commands whose results the cache lacks, and returns the files that all depend on.
func compile(ctx context.Context, compiler *clang.Compiler, commands []clang.Command, options *Options) (units []compilation, read []cache.Input, err error) {
	units, reads := make([]compilation, len(commands)), make([][]cache.Input, len(commands))
	keyOf := func(i int) any { return []any{"unit", compiler.Identity(), commands[i]} }
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, command := range commands {
		group.Go(func() error {
			options.progress("looking for changes", i, len(units))
			units[i].packed, reads[i] = recallUnit(ctx, compiler, command, options.Cache, keyOf(i))
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	var missing []int
	var fresh []clang.Command
	for i, u := range units {
		if u.packed == nil {
			missing, fresh = append(missing, i), append(fresh, commands[i])
		}
	}
	var done atomic.Int64
	options.progress("compiling", 0, len(fresh))
	compiler.CompileAll(ctx, fresh, !options.NoPrecompiling, func(k int, c clang.Compiled) {
		i := missing[k]
		if units[i], reads[i] = (compilation{err: c.Err, isFresh: true, isSharing: c.IsSharing}), unknownInputs(); c.Err == nil {
			units[i].packed = clang.Pack(Version(), c.Text)
		}
		if c.Err == nil && options.Cache != nil {
			reads[i] = storeUnit(options.Cache, keyOf(i), units[i], c.Read)
		}
		options.progress("compiling", int(done.Add(1)), len(fresh))
	})
	return units, slices.Concat(reads...), ctx.Err()
}

// A storedUnit is a compilation as the cache has it.
type storedUnit struct {
	Packed []byte
	Trace  string // if its inputs alone cannot tell that it still holds
}

// recallUnit returns what the cache has for a command, or nil.
func recallUnit(ctx context.Context, compiler *clang.Compiler, command clang.Command, units *cache.Cache, key any) ([]byte, []cache.Input) {
	var stored storedUnit
	if data, inputs, ok := units.Get(key); ok && gob.NewDecoder(bytes.NewReader(data)).Decode(&stored) == nil {
		if stored.Trace == "" {
			return stored.Packed, inputs
		} else if trace, err := compiler.Trace(ctx, command); err == nil && trace == stored.Trace {
			return stored.Packed, unknownInputs()
		}
	}
	return nil, nil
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
