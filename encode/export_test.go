package encode

import (
	"context"

	"github.com/pegaa/pegaa/frontend/ir"
)

// SolveWithin is Solve with so much work, after which the objects of sets over some size may be merged.
func SolveWithin(ctx context.Context, prog *ir.Program, work, smallSet int) (*Facts, error) {
	return solve(ctx, prog, Options{}, limits{work, smallSet})
}

// SizeOf returns how many locations a set has.
func (f *Facts) SizeOf(s Set) int { return f.engine.Len(s) }
