package analyzer

import (
	"maps"
	"slices"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/rule"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A claimant weighs and words the faults of one part.
type claimant struct {
	*analysis
	part   *part
	names  *namer
	finder *evidence.Finder
}

// addClaims words what the runs of a part have found, and what the program can bring to the sites that may turn out to be in doubt.
func (a *analysis) addClaims(p *part, results []*symex.Result, mayBeDoubted func(ir.Site) bool) {
	c := claimant{a, p, a.namer(), &evidence.Finder{Prog: a.prog, Facts: a.facts, Run: a.newRun()}}
	a.summaries.Install(c.finder.Run)
	rules := rule.All()
	for _, sym := range slices.Sorted(maps.Keys(p.Functions)) {
		for i := 0; results[sym] != nil && i < len(results[sym].Faults); i++ {
			fault := &results[sym].Faults[i]
			r := rule.For(fault.Rule)
			c.add(r, fault, verdict.Of(fault, r.Traits, sym))
		}
		for _, r := range rules {
			c.askOfFunction(r, sym)
		}
		for _, site := range openSites(sym, p.Functions[sym]) {
			if mayBeDoubted(site) {
				c.askOfUse(rules, site)
			}
		}
	}
}

func (c *claimant) add(r *check.Rule, fault *symex.Fault, v verdict.Claim) {
	if v.Level == verdict.Nothing || !v.HasPath && !c.isInOneProgram(fault) {
		return
	}
	if f, ok := c.names.Finding(r, fault, v.Level); ok {
		f.Anatomy.IsSupposed = fault.Assumed&symex.Requested != 0
		if v.Level == verdict.Possible {
			f.Anatomy.Doubt = 101 - verdict.Points(fault)
		}
		if v.Level == verdict.Possible && !c.Possible {
			c.part.Claims = append(c.part.Claims, claim{Claim: v, Finding: report.Finding{Location: f.Location}, IsHidden: true})
		} else {
			c.part.Claims = append(c.part.Claims, claim{Claim: v, Finding: f})
		}
	}
}

func (c *claimant) askOfFunction(r *check.Rule, sym ir.Sym) {
	if r.InFunction == nil {
		return
	}
	for _, fault := range r.InFunction(c.finder, sym) {
		v := verdict.Of(&fault, r.Traits, sym)
		if v.InDoubt = (ir.Site{}); fault.Assumed&symex.ByStandard == 0 {
			v.InDoubt.Func = append(fault.Calls, fault.Site)[0].Func
		}
		c.add(r, &fault, v)
	}
}

func (c *claimant) askOfUse(rules []*check.Rule, site ir.Site) {
	access, isCandidate := c.candidates.At(site)
	if !c.mayAsk(site, isCandidate) {
		return
	}
	use := evidence.Use{At: site, Pointer: access.Pointer}
	for _, r := range rules {
		if r.AtUse == nil {
			continue
		}
		if fault, ok := r.AtUse(c.finder, use); ok {
			v := verdict.Of(&fault, r.Traits, site.Func)
			if fault.Assumed&symex.CastIsUnseen != 0 {
				v.Unseen = ir.Site{Func: site.Func, Index: c.prog.Symbols[site.Func].Func.CastBehind(use.Pointer)}
			}
			c.add(r, &fault, v)
		}
	}
}

// mayAsk reports whether the alias facts may speak for a fault at a site. Where memory is managed, they are followed
// through it, which merged objects rule out.
func (c *claimant) mayAsk(site ir.Site, isCandidate bool) bool {
	if c.prog.Managed {
		return !c.facts.Coarse()
	}
	_, isUsers := c.names.Locate(site)
	return isUsers && isCandidate && c.part.Functions[site.Func].IsSearched
}

// isInOneProgram reports whether a story that the alias facts tell can happen. They are those of several programs together.
func (c *claimant) isInOneProgram(fault *symex.Fault) bool {
	syms := []ir.Sym{fault.Site.Func}
	for _, e := range fault.Events {
		syms = append(syms, e.Site.Func, e.Subject)
	}
	return c.prog.CanMeet(syms)
}

// openSites returns the sites of a function that the run from it has not refuted.
func openSites(sym ir.Sym, c *verdict.Coverage) []ir.Site {
	sites := slices.DeleteFunc(slices.Clone(c.Doubted), func(site ir.Site) bool { return site.Func != sym })
	for i := 0; (!c.IsSearched || len(c.Cut) > 0) && i < len(c.Candidates); i++ {
		sites = append(sites, ir.Site{Func: sym, Index: c.Candidates[i]})
	}
	slices.SortFunc(sites, ir.Site.Compare)
	return slices.Compact(sites)
}
