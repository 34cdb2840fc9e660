package llvm

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"

	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/link"
	"github.com/pegaa/pegaa/frontend/textfile"
)

// A Source is one module to read.
type Source struct {
	Path string // for positions and errors
	// StandIn says that its definitions count only for what the sources before it just declare.
	StandIn bool
	link.Role
	// KeepNames is passed on to the ir.Builder.
	KeepNames bool
	// Open returns the module's text, and its size in bytes if that is known.
	Open func() (text io.ReadCloser, size int64, err error)
}

// Read links the sources into one program. Where several define a name in one scope equally strongly,
// the first one counts. The error has one line for each source that could not be read.
func Read(ctx context.Context, sources []Source) (*ir.Program, error) {
	k := newLinker()
	units, errs := make([]unit, len(sources)), make([]error, len(sources))
	claimed := make([]chan struct{}, len(sources)+1) // claimed[i] closes when source i may claim
	next := make(chan int, len(sources))
	for i := range claimed {
		claimed[i] = make(chan struct{})
	}
	for i := range sources {
		next <- i
	}
	close(next)
	close(claimed[0])

	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(sources)) {
		workers.Go(func() {
			var b ir.Builder
			for i := range next {
				m, err := load(ctx, sources[i])
				if <-claimed[i]; err == nil {
					k.claim(m, &sources[i])
				}
				if close(claimed[i+1]); err == nil {
					b.KeepNames = sources[i].KeepNames
					err = catch(func() {
						m.lower(&b)
						units[i] = m.unit()
					})
				}
				errs[i] = err
			}
		})
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	for i, u := range units {
		if first := units[0].pointerBits; u.pointerBits != first && !sources[i].StandIn {
			return nil, fmt.Errorf("%s: it has %d-bit pointers, but %s has %d-bit ones; analyse each target apart",
				sources[i].Path, u.pointerBits, sources[0].Path, first)
		}
		k.install(u, &sources[i])
	}
	return k.finish(), nil
}

// load reads and indexes a source.
func load(ctx context.Context, source Source) (m *module, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r, size, err := source.Open()
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	if size <= MaxFileSize {
		text.Grow(int(size))
		size, err = io.Copy(&text, io.LimitReader(textfile.Decode(bufio.NewReaderSize(r, 1<<16)), MaxFileSize+1))
	}
	if err := errors.Join(err, r.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", source.Path, err)
	}
	if size > MaxFileSize {
		return nil, fmt.Errorf("%s: the module is larger than 2 GiB; give its parts as separate files", source.Path)
	}
	err = catch(func() { m = index(source.Path, text.String()) })
	return m, err
}
