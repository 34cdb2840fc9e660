package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/pegaa/pegaa/solver/internal/peg"
	"github.com/pegaa/pegaa/solver/internal/subcubic"
)

// An Engine is a way to compute the relations.
type Engine uint8

const (
	// Origins labels vertices with sets, and stores no pairs.
	Origins Engine = iota
	// Subcubic is the reference algorithm, with a bit for each pair.
	Subcubic
)

func (e Engine) String() string {
	switch e {
	case Origins:
		return "origins"
	case Subcubic:
		return "subcubic"
	}
	return fmt.Sprintf("Engine(%d)", uint8(e))
}

// Options choose how to solve. The zero value is the fastest way to get both
// relations, and no option changes a relation.
type Options struct {
	Engine       Engine
	MemoryOnly   bool // leave out value aliases
	NoComponents bool // solve the graph in one piece
	NoFastSets   bool // Subcubic only: test candidates one by one, not 64 at a time
	Workers      int  // parts to solve at once; 0 means GOMAXPROCS
}

// A partSolver belongs to one worker.
type partSolver interface {
	Solve(context.Context, *peg.Graph) (peg.Solution, error)
}

// plan returns how to make a worker's solver, and the size up to which small
// components are batched.
func (o Options) plan() (newSolver func() partSolver, batch int32, err error) {
	switch {
	case o.Workers < 0:
		return nil, 0, fmt.Errorf("the number of workers is negative: %d", o.Workers)
	case o.Engine == Subcubic:
		// Rows take a whole word anyway.
		return func() partSolver { return subcubic.New(o.MemoryOnly, !o.NoFastSets) }, 64, nil
	case o.Engine != Origins:
		return nil, 0, fmt.Errorf("unknown engine: %v", o.Engine)
	case o.NoFastSets:
		return nil, 0, errors.New("only the subcubic engine can run without fast sets")
	}
	// The scratch memory for this many vertices stays in the processor's cache.
	return func() partSolver { return newOriginsSolver(o.MemoryOnly) }, 2048, nil
}

// Solve computes the alias relations of g, which it neither changes nor keeps.
// It returns the context's error if ctx ends first.
func Solve(ctx context.Context, g *Graph, opts Options) (*Result, error) {
	newSolver, batch, err := opts.plan()
	if err = cmp.Or(err, g.Validate(), ctx.Err()); err != nil {
		return nil, err
	}
	var p *partition
	if opts.NoComponents {
		p = whole(g)
	} else {
		p = split(g, batch)
	}

	// Large parts go first, so that no worker ends with one on its own.
	order := make([]int32, len(p.sizes))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortStableFunc(order, func(a, b int32) int {
		return cmp.Compare(max(p.sizes[b], batch), max(p.sizes[a], batch))
	})

	parts := make([]part, len(order))
	var taken atomic.Int64
	workers, ctx := errgroup.WithContext(ctx)
	for range min(cmp.Or(opts.Workers, runtime.GOMAXPROCS(0)), len(parts)) {
		workers.Go(func() (err error) {
			var graph peg.Graph
			solver := newSolver()
			for next := taken.Add(1) - 1; int(next) < len(order) && err == nil; next = taken.Add(1) - 1 {
				i := order[next]
				p.load(&graph, g, i)
				parts[i].assignments, parts[i].dereferences = len(graph.Assign.All()), len(graph.Deref.All())
				parts[i].Solution, err = solver.Solve(ctx, &graph)
			}
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return newResult(p, parts, opts.MemoryOnly), nil
}
