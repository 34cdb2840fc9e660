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

// A compiling is the work on the commands of one build.
type compiling struct {
	compiler *clang.Compiler
	commands []clang.Command
	options  *Options
	units    []compilation
	reads    [][]cache.Input
}

// compile runs the commands whose results the cache lacks, and returns the files that all depend on.
func compile(ctx context.Context, compiler *clang.Compiler, commands []clang.Command, options *Options) (units []compilation, read []cache.Input, err error) {
	c := &compiling{compiler, commands, options, make([]compilation, len(commands)), make([][]cache.Input, len(commands))}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range commands {
		group.Go(func() error {
			options.progress("looking for changes", i, len(commands))
			c.recall(ctx, i)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	// A shard starts with its own share. If the others run meanwhile with the same cache, it then finds theirs there.
	var own, others []int
	for i, u := range c.units {
		switch {
		case u.packed != nil:
		case options.Cache == nil || options.shards == 0 || i*options.shards/len(commands) == options.shard-1:
			own = append(own, i)
		default:
			others = append(others, i)
		}
	}
	var done atomic.Int64
	tell := func() { options.progress("compiling", int(done.Add(1)), len(own)+len(others)) }
	options.progress("compiling", 0, len(own)+len(others))
	c.run(ctx, own, func(int) bool { return true }, tell)
	c.run(ctx, others, func(i int) bool {
		isFound := c.recall(ctx, i)
		if isFound {
			tell()
		}
		return !isFound
	}, tell)
	return c.units, slices.Concat(c.reads...), ctx.Err()
}

func (c *compiling) keyOf(i int) any { return []any{"unit", c.compiler.Identity(), c.commands[i]} }

func (c *compiling) recall(ctx context.Context, i int) bool {
	c.units[i].packed, c.reads[i] = recallUnit(ctx, c.compiler, c.commands[i], c.options.Cache, c.keyOf(i))
	return c.units[i].packed != nil
}

// run compiles those of some commands that are still wanted when their turn comes, and tells of each.
func (c *compiling) run(ctx context.Context, indexes []int, isWanted func(int) bool, tell func()) {
	var commands []clang.Command
	for _, i := range indexes {
		commands = append(commands, c.commands[i])
	}
	c.compiler.CompileAll(ctx, commands, !c.options.NoPrecompiling, func(k int) bool { return isWanted(indexes[k]) }, func(k int, result clang.Compiled) {
		i := indexes[k]
		if c.units[i], c.reads[i] = (compilation{err: result.Err, isFresh: true, isSharing: result.IsSharing}), unknownInputs(); result.Err == nil {
			c.units[i].packed = clang.Pack(Version(), result.Text)
		}
		if result.Err == nil && c.options.Cache != nil {
			c.reads[i] = storeUnit(c.options.Cache, c.keyOf(i), c.units[i], result.Read)
		}
		tell()
	})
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
