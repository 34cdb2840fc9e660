package analyzer

import (
	"context"

	"github.com/pegaa/pegaa/analyzer/cache"
)

// analyzeInputs finds the bugs in some inputs, and returns what they were made from.
func analyzeInputs(ctx context.Context, in *inputs, options Options, search Search) (*Outcome, []cache.Input, error) {
	p, err := load(ctx, in, options)
	if err != nil {
		return nil, nil, err
	}
	r, stats, err := p.Analyze(ctx, search)
	if err != nil {
		return nil, nil, err
	}
	return &Outcome{Report: r, Files: r.Files, Stats: stats, Problems: p.Problems()}, p.read, nil
}
