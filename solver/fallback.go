package solver

import (
	"context"
	"errors"

	"github.com/pegaa/pegaa/solver/internal/exact"
	"github.com/pegaa/pegaa/solver/internal/peg"
	"github.com/pegaa/pegaa/solver/internal/subcubic"
)

// An originsSolver solves a part by sets of origins, unless that would take an
// origin for nearly every pair. Then a bit for every pair is far cheaper.
type originsSolver struct {
	sets  *exact.Solver
	pairs *subcubic.Solver
}

func newOriginsSolver(memoryOnly bool) partSolver {
	return originsSolver{exact.New(memoryOnly), subcubic.New(memoryOnly, true)}
}

func (s originsSolver) Solve(ctx context.Context, g *peg.Graph) (peg.Solution, error) {
	solution, err := s.sets.Solve(ctx, g)
	if errors.Is(err, exact.ErrTooManyOrigins) {
		solution, err = s.pairs.Solve(ctx, g)
		solution.IsFallback = true
	}
	return solution, err
}
