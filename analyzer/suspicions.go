package analyzer

import (
	"maps"
	"slices"

	"github.com/pegaa/pegaa/analyzer/flow"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/frontend/ir"
)

// suspicions returns the warnings that are shown by default for a language with managed memory.
func (a *analysis) suspicions(t *teller, flows *flow.Finder, results []*witness.Result, doubted map[ir.Site]bool) (found []finding) {
	if !a.prog.Managed || a.facts.Coarse() {
		return nil
	}
	told := map[ir.Site]bool{}
	for _, site := range slices.SortedFunc(maps.Keys(doubted), ir.Site.Compare) {
		if own := results[site.Func]; own != nil && len(own.Cut) == 0 && !slices.Contains(own.Doubted, site) {
			continue
		}
		access, _ := a.candidates.At(site)
		s, ok := flows.Suspect(site, access.Pointer)
		if !ok {
			continue
		}
		fault := witness.Fault{Kind: s.Kind, Site: site, Pointer: access.Pointer, Class: s.Class, Events: s.Events}
		for _, e := range s.Events {
			if e.Kind == witness.Passed {
				fault.Calls = append(fault.Calls, e.Site)
			}
		}
		if f, ok := t.confirmed(&fault); ok && (s.Kind != witness.TypedNil || !told[s.Events[0].Site]) {
			told[s.Events[0].Site] = true
			f.Level = report.Warning
			f.Message += s.Debug
			found = append(found, f)
		}
	}
	return found
}
