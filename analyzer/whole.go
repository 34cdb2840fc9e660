package analyzer

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/pegaa/pegaa/analyzer/cache"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/link"
)

// A result is what is kept of a group of programs, once it has been searched.
type result struct {
	part      *part
	stats     Stats
	units     unitFacts
	described describedFunctions
}

// analyzeInputs finds the bugs in some inputs, and returns what they were made from.
func analyzeInputs(ctx context.Context, in *inputs, options Options, search Search) (*Outcome, []cache.Input, error) {
	options.shard, options.shards = search.Shard, search.Shards
	b, err := prepare(ctx, in, options)
	if err == nil && b.packages != nil && options.Tests {
		err = b.liftUntested(ctx, in.Patterns)
	}
	if err != nil {
		return nil, nil, err
	}
	results, err := b.searchAll(ctx, search)
	if err != nil {
		return nil, nil, err
	}
	common := &results[0].part.Common
	common.Failed, common.Notes = b.failed, b.notes
	r, err := conclude(results, &options, &b.stats)
	if err != nil {
		return nil, nil, err
	}
	return &Outcome{Report: r, Files: r.Files, Stats: &b.stats, Problems: errors.Join(b.problems...)}, b.read, nil
}

// minRoom is how many bytes of IR may be under analysis at once, if no group is larger by itself.
const minRoom = 256 << 20

// searchAll takes small groups side by side, so that they fill the cores, but never needs much more memory than the largest.
func (b *build) searchAll(ctx context.Context, search Search) ([]result, error) {
	groups := b.groups()
	results, errs, sizes := make([]result, len(groups)), make([]error, len(groups)), make([]int64, len(groups))
	for i, group := range groups {
		for _, member := range group.Members {
			sizes[i] += b.modules[member.Unit].size
		}
	}
	largest := slices.Max(sizes)
	room := semaphore.NewWeighted(max(largest, minRoom))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, group := range groups {
		if room.Acquire(ctx, sizes[i]) != nil {
			break
		}
		options := b.options
		if len(groups) > 1 && sizes[i] < minRoom/16 { // it is over before its own stages could be read
			options.progress("analysing programs", i, len(groups))
			options.Progress = nil
		}
		workers.Go(func() error {
			defer room.Release(sizes[i])
			results[i], errs[i] = b.search(ctx, group, options, search)
			return nil
		})
	}
	err := cmp.Or(workers.Wait(), ctx.Err())
	errs = slices.CompactFunc(slices.DeleteFunc(errs, func(err error) bool { return err == nil }), func(a, b error) bool { return a.Error() == b.Error() })
	return results, cmp.Or(err, errors.Join(errs...))
}

func (b *build) search(ctx context.Context, group link.Group, options Options, search Search) (result, error) {
	p, err := b.load(ctx, group, options)
	if err != nil {
		return result{}, err
	}
	return p.examine(ctx, search)
}

// conclude makes one report of what was found in all the groups.
func conclude(results []result, options *Options, stats *Stats) (*report.Report, error) {
	var units unitFacts
	described, parts := describedFunctions{}, []*part{}
	for _, r := range results {
		stats.add(&r.stats)
		units.add(r.units)
		described.add(r.described)
		parts = append(parts, r.part)
	}
	stats.start()
	defer stats.finish("report")
	common := &parts[0].Common
	common.Notes = slices.Concat(common.Notes, units.notes(), described.notes(options.Functions))
	if parts[0].Shards > 0 {
		return shardReport(parts, stats)
	}
	return weigh(parts, (*part).Doubts, stats), nil
}

// weigh joins the reports of some parts, given a way to find the sites that each leaves in doubt.
func weigh(parts []*part, doubts func(*part) map[ir.Site]bool, stats *Stats) *report.Report {
	var reports []*report.Report
	for _, p := range parts {
		var counts Stats
		reports = append(reports, p.report(doubts(p), &counts))
		stats.add(&counts)
	}
	return report.Join(reports...)
}
