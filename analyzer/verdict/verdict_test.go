package verdict

import (
	"testing"

	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

func TestLevels(t *testing.T) {
	null, lifetime := Traits{IsOfValue: true}, Traits{}
	under := func(b symex.Branch, e symex.Evidence) symex.Fault {
		return symex.Fault{Branches: []symex.Branch{b}, Evidence: e}
	}
	for name, c := range map[string]struct {
		fault  symex.Fault
		traits Traits
		want   Level
	}{
		"only input":                           {symex.Fault{}, null, Error},
		"no input is found":                    {symex.Fault{Assumed: symex.NoInput, Evidence: evidence.HandledNull}, null, Nothing},
		"an assertion is believed":             {under(symex.Branch{IsAssertion: true, InCallee: true}, 0), lifetime, Error},
		"a callee's branch is not":             {under(symex.Branch{InCallee: true}, 0), null, Nothing},
		"a member cannot have tested a null":   {under(symex.Branch{AfterCause: true}, 0), null, Error},
		"but may say who owns an object":       {under(symex.Branch{AfterCause: true}, 0), lifetime, Nothing},
		"which evidence makes a warning":       {under(symex.Branch{AfterCause: true}, evidence.EndedOnBranch), lifetime, Warning},
		"unless it may tell the states apart":  {under(symex.Branch{AfterCause: true, AfterParting: true}, evidence.EndedOnBranch), lifetime, Nothing},
		"a partition proves nothing":           {symex.Fault{Assumed: symex.KeptApart}, null, Nothing},
		"only the alias facts":                 {symex.Fault{Assumed: symex.NoPath}, null, Nothing},
		"slight evidence":                      {symex.Fault{Assumed: symex.SupposedNull, Evidence: evidence.Weighed, Points: evidence.Possible}, null, Possible},
		"what other uses believe":              {symex.Fault{Assumed: symex.SupposedNull, Evidence: evidence.Weighed, Points: evidence.Likely}, null, Warning},
		"a doubt costs points":                 {symex.Fault{Assumed: symex.SupposedNull | symex.AskedTwice, Evidence: evidence.Weighed, Points: evidence.Likely}, null, Possible},
		"the run's own failure":                {symex.Fault{Assumed: symex.KeptApart | isOwnFailure, Evidence: evidence.Weighed, Points: evidence.Plain}, null, Nothing},
		"the alias facts and what is produced": {symex.Fault{Assumed: symex.NoPath, Evidence: evidence.Produced}, null, Warning},
	} {
		if got := Of(&c.fault, c.traits, 1).Level; got != c.want {
			t.Errorf("%s: level %d, want %d", name, got, c.want)
		}
	}
}

func TestCallersRefute(t *testing.T) {
	const root, helper = 1, 2
	use := ir.Site{Func: helper, Index: 7}
	claim := Of(&symex.Fault{Site: use, Branches: []symex.Branch{{}}}, Traits{IsOfValue: true}, helper)
	for name, c := range map[string]struct {
		caller Coverage
		stands bool
	}{
		"followed, and not reached": {Coverage{IsSearched: true}, false},
		"followed, and in doubt":    {Coverage{IsSearched: true, Doubted: []ir.Site{use}}, true},
		"stepped over":              {Coverage{IsSearched: true, Skipped: []ir.Sym{helper}}, true},
		"never run":                 {Coverage{Callees: []ir.Sym{helper}}, true},
	} {
		ledger := Ledger{Roots: []ir.Sym{root}, Functions: map[ir.Sym]*Coverage{root: &c.caller, helper: {IsSearched: true, Doubted: []ir.Site{use}}}}
		tally := Tally{Doubted: ledger.Doubts(), Levels: map[ir.Site]Level{}}
		if got := tally.Upholds(claim); got != c.stands {
			t.Errorf("%s: it stands: %t", name, got)
		}
	}
}
