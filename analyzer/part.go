package analyzer

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/rule"
	"github.com/pegaa/pegaa/analyzer/verdict"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A part is what the searches from some of a program's functions have found, put so that a report
// can be made of all the parts without the program. A run that is not sharded has one part.
type part struct {
	Program       string // a hash of all that the parts of one report have in common
	Shard, Shards int

	Common report.Report // what is known before any search
	Files  []string
	verdict.Ledger
	Claims []claim
}

// A claim is a finding that stands if the other runs bear it out.
type claim struct {
	verdict.Claim
	Finding  report.Finding
	IsHidden bool // it is only counted, and its finding has only a location
}

// absorb adds another part of the same program.
func (p *part) absorb(other *part) {
	p.Absorb(&other.Ledger)
	p.Claims = append(p.Claims, other.Claims...)
	p.Common.Inventory.Exhausted = append(p.Common.Inventory.Exhausted, other.Common.Inventory.Exhausted...)
}

// report decides the claims, given the sites that are in doubt, and counts the candidates.
func (p *part) report(doubted map[ir.Site]bool, stats *Stats) *report.Report {
	r := p.Common
	r.Rules, r.Files = rules(), p.Files
	slices.SortStableFunc(p.Claims, func(a, b claim) int { return verdict.Order(a.Claim, b.Claim) })
	tally := verdict.Tally{Doubted: doubted, Succeeded: p.Successes(), Levels: map[ir.Site]verdict.Level{}}
	for _, c := range p.Claims {
		if !tally.Upholds(c.Claim) {
			continue
		} else if c.IsHidden {
			r.Inventory.Unlisted = append(r.Inventory.Unlisted, c.Finding.Location)
		} else {
			r.Findings = append(r.Findings, c.Finding)
		}
	}
	for sym, c := range p.Functions {
		for i := 0; c.IsSearched && i < len(c.Candidates); i++ {
			site := ir.Site{Func: sym, Index: c.Candidates[i]}
			switch stats.Candidates++; {
			case tally.Levels[site] == verdict.Error:
				stats.Confirmed++
			case doubted[site]:
				stats.InDoubt++
			default:
				stats.Refuted++
			}
		}
	}
	r.Tally()
	stats.OutOfBudget, stats.CutShort = r.CutShort, r.Inventory.Exhausted
	return &r
}

func rules() (all []report.Rule) {
	for _, r := range rule.All() {
		all = append(all, report.Rule{ID: r.ID, Summary: r.Summary, Help: r.Help})
	}
	return all
}
