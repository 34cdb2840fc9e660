package clang

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
)

// A Compiled is what has come of one command.
type Compiled struct {
	Text      []byte
	Read      *Read
	Err       error
	IsSharing bool // it was compiled after a precompiled header
}

// Bounds on the sources that look for headers to share. More would make the choice slow, and keep many large files around.
const (
	minBatch = 3
	maxBatch = 256
)

// CompileAll is like Compile for many commands, and calls done, concurrently, with the index of each. If mayShare, what C++ sources
// with the same flags start with is precompiled, where that cannot change what they mean. isWanted is asked before each process for a
// command, until it says no; done is then not called for that.
func (c *Compiler) CompileAll(ctx context.Context, commands []Command, mayShare bool, isWanted func(int) bool, done func(int, Compiled)) {
	slots, index := make(chan struct{}, runtime.GOMAXPROCS(0)), &headerIndex{}
	var group errgroup.Group
	group.SetLimit(cap(slots))
	for _, members := range batchesOf(commands, mayShare) {
		group.Go(func() error {
			b := &batch{Compiler: c, index: index, slots: slots, isDropped: make([]bool, len(members))}
			b.isWanted = func(k int) bool { return isWanted(members[k]) }
			for _, i := range members {
				b.commands = append(b.commands, commands[i])
			}
			b.compileAll(ctx, func(k int, result Compiled) {
				if result.Read != nil {
					result.Read.index = index
				}
				done(members[k], result)
			})
			return nil
		})
	}
	_ = group.Wait() // each has told of its own failure
}

// batchesOf returns the indexes of the commands that differ only in their sources, the most first.
func batchesOf(commands []Command, mayShare bool) (batches [][]int) {
	last := map[string]int{}
	for i, command := range commands {
		setting := fmt.Sprintf("%q", []any{command.Dir, command.Args, command.Env})
		at, ok := last[setting]
		if !ok || len(batches[at]) == maxBatch || !mayShare || command.Fault != "" || language(command.Args[1]) != languageCXX {
			at, batches = len(batches), append(batches, nil)
		}
		last[setting], batches[at] = at, append(batches[at], i)
	}
	slices.SortStableFunc(batches, func(a, b []int) int { return len(b) - len(a) })
	return batches
}

// A batch is some commands that differ only in their sources.
type batch struct {
	*Compiler
	commands []Command
	index    *headerIndex
	slots    chan struct{} // one for each process that may run
	folder   string

	isWanted  func(int) bool
	isDropped []bool
}

func (b *batch) inSlot(work func()) {
	b.slots <- struct{}{}
	defer func() { <-b.slots }()
	work()
}

// forCommand does some work in a slot, if a command is still wanted by then.
func (b *batch) forCommand(i int, work func()) {
	b.inSlot(func() {
		if b.isDropped[i] = b.isDropped[i] || !b.isWanted(i); !b.isDropped[i] {
			work()
		}
	})
}

func (b *batch) compileAll(ctx context.Context, done func(int, Compiled)) {
	headers, reads := make([]*sharedHeader, len(b.commands)), make([]*Read, len(b.commands))
	if len(b.commands) >= minBatch {
		var err error
		if b.folder, err = temporaryFolder(); err == nil { // or else each compilation says so
			defer func() { _ = os.RemoveAll(b.folder) }()
			headers = b.planHeaders(ctx, reads)
		}
	}
	var workers sync.WaitGroup
	for i, command := range b.commands {
		workers.Go(func() {
			var header string
			if headers[i] != nil {
				header = headers[i].build()
			}
			b.forCommand(i, func() {
				// Whatever goes wrong with the header is left to a plain compilation to tell.
				if header != "" {
					if text, _, err := b.compile(ctx, command, "-MD", "-include-pch", header); err == nil {
						done(i, Compiled{Text: text, Read: reads[i], IsSharing: true})
						return
					}
				}
				text, read, err := b.Compile(ctx, command)
				done(i, Compiled{Text: text, Read: read, Err: err})
			})
		})
	}
	workers.Wait()
}

// planHeaders preprocesses each source, which also tells what it reads.
func (b *batch) planHeaders(ctx context.Context, reads []*Read) []*sharedHeader {
	prefixes := make([][]prefix, len(b.commands))
	var workers sync.WaitGroup
	for i, command := range b.commands {
		workers.Go(func() { b.forCommand(i, func() { prefixes[i], reads[i] = b.prefixesOf(ctx, command) }) })
	}
	workers.Wait()
	headers, count := chooseHeaders(prefixes), 0
	for _, h := range headers {
		for ; h != nil && h.build == nil; h = h.base {
			header, path := h, filepath.Join(b.folder, fmt.Sprint(count, ".h"))
			h.build, count = sync.OnceValue(func() string { return b.precompile(ctx, header, path) }), count+1
		}
	}
	return headers
}

func (b *batch) prefixesOf(ctx context.Context, command Command) ([]prefix, *Read) {
	text, read, err := b.compile(ctx, command, "-MD", "-E", "-dD", "-dI")
	if err != nil {
		return nil, nil
	}
	return prefixesIn(text, command, b.index), read
}

// precompile writes a header and compiles it. If it cannot, it returns the one that this was to be built on.
func (b *batch) precompile(ctx context.Context, h *sharedHeader, path string) (built string) {
	flags := []string{"-o", path + ".pch"}
	if h.base != nil {
		built = h.base.build()
	}
	if built != "" {
		flags = append(flags, "-include-pch", built)
	}
	if !h.hasCode { // a template of the project's may need what a source declares later
		flags = append(flags, "-fpch-instantiate-templates")
	}
	command := b.commands[h.owner]
	command.File = path
	b.inSlot(func() {
		if os.WriteFile(path, []byte(strings.Join(h.lines, "\n")+"\n"), 0o600) != nil {
			return
		}
		// From here, a name may lead to another file, or a header may see that it is included less deeply.
		if again, _ := b.prefixesOf(ctx, command); len(again) == 0 || !again[len(again)-1].covers(h.prefix) || !h.covers(&again[len(again)-1]) {
			return
		}
		command.Args = slices.Concat([]string{"-x", "c++-header"}, command.Args[2:])
		if _, _, err := b.compile(ctx, command, "-MD", flags...); err == nil {
			built = path + ".pch"
		}
	})
	return built
}
