package analyzer

import (
	"maps"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/flow"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/frontend/ir"
)

// suspicions returns what is shown by default, beside the confirmed faults, for a language with managed memory.
func (a *analysis) suspicions(t *teller, flows *flow.Finder, results []*witness.Result, doubted, confirmed map[ir.Site]bool) (found []finding) {
	if !a.prog.Managed || a.facts.Coarse() {
		return nil
	}
	for _, site := range slices.SortedFunc(maps.Keys(doubted), ir.Site.Compare) {
		if own := results[site.Func]; own != nil && len(own.Cut) == 0 && !slices.Contains(own.Doubted, site) {
			continue
		}
		access, _ := a.candidates.At(site)
		s, ok := flows.Suspect(site, access.Pointer)
		if !ok || confirmed[site] {
			continue
		}
		fault := witness.Fault{Kind: s.Kind, Site: site, Pointer: access.Pointer, Class: s.Class, Events: s.Events}
		for _, e := range s.Events {
			if e.Kind == witness.Passed {
				fault.Calls = append(fault.Calls, e.Site)
			}
		}
		if f, ok := t.confirmed(&fault); ok {
			if !s.IsSure {
				f.Level, f.Message = report.Warning, hedge.Replace(f.Message)
			}
			f.complete = false
			found = append(found, f)
		}
	}
	return found
}

// hedge rewords the message of an error as that of a warning.
var hedge = strings.NewReplacer(" panics", " may panic", " is nil", " may be nil", " is a nil ", " may be a nil ", " interface holds ", " interface may hold ")
