package analyzer

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/rule"
	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A finding is a report.Finding with what tells it from others.
type finding struct {
	report.Finding
	cause    report.Location
	complete bool // its path starts at the very beginning
}

// distinct keeps one finding for each line, and one for each cause within a function: an error
// before a warning, then the first, then the one that is told whole in the fewest steps. It counts the
// other lines that hidden ones are on.
func distinct(found []finding, hidden []report.Location) (kept []report.Finding, more int) {
	slices.SortStableFunc(found, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.Level, b.Level), lineOf(a.Location).Compare(lineOf(b.Location)),
			cmp.Compare(ir.Bool(b.complete), ir.Bool(a.complete)), cmp.Compare(len(a.Path), len(b.Path)), a.Location.Compare(b.Location), cmp.Compare(a.Message, b.Message))
	})
	type key struct {
		at       report.Location
		isLine   bool
		function string
	}
	seen := map[key]bool{}
	for _, f := range found {
		line, cause := key{at: lineOf(f.Location), isLine: true}, key{at: f.cause, function: f.Function}
		if f.Level == report.Warning && f.Rule != rule.For(witness.NullAccess).ID { // any other is mended once, at its cause
			cause.function = ""
		}
		if !seen[line] && (!seen[cause] || f.cause == report.Location{}) {
			kept = append(kept, f.Finding)
		}
		seen[line], seen[cause], seen[key{at: f.cause}] = true, true, true
	}
	for _, at := range hidden {
		if line := (key{at: lineOf(at), isLine: true}); !seen[line] {
			seen[line] = true
			more++
		}
	}
	slices.SortStableFunc(kept, func(a, b report.Finding) int { return a.Location.Compare(b.Location) })
	return kept, more
}

func lineOf(at report.Location) report.Location { return report.Location{File: at.File, Line: at.Line} }
