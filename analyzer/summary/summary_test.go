package summary_test

import (
	"flag"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pegaa/pegaa/analyzer/check/nullderef"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/symex/symextest"
	"github.com/pegaa/pegaa/analyzer/verdict"
	"github.com/pegaa/pegaa/frontend/ir"
)

var (
	programs  = flag.Uint64("programs", 2000, "how many random programs to execute")
	firstSeed = flag.Uint64("seed", 0, "of the first of them")
)

// With no steps for calls, each is run by its summary, unless that asks for a fault to be confirmed.
var noCalls = symex.Budgets{Root: 1, Entry: 1, Inner: 1}

func TestSummariesAgreeWithFollowingCalls(t *testing.T) {
	var followed, both, summaries int
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		p := symextest.Generate(seed, true)
		inline, _ := p.Check(t, seed, symex.Budgets{})
		bySummary, a := p.Check(t, seed, noCalls)
		for sym, s := range a.Prog.Symbols { // a fault that needs nothing of its callers is left to the function's own run
			if a.Facts.Function(ir.Sym(sym)) == nil || s.Name == "entry" {
				continue
			}
			for _, f := range a.From(ir.Sym(sym)).Faults {
				bySummary[a.LineOf(f.Site)] = bySummary[a.LineOf(f.Site)] || verdict.Of(&f, nullderef.Rule.Traits, 0) == verdict.Claim{Level: verdict.Error, Site: f.Site, HasPath: true}
			}
		}
		made, _ := a.Summaries.Work()
		for line := range inline {
			followed, both = followed+1, both+int(ir.Bool(bySummary[line]))
		}
		if summaries += made; *programs == 1 {
			t.Log(p.Text, inline, bySummary)
		}
	}
	t.Logf("%d summaries give %d of the %d errors that following each call does", summaries, both, followed)
	if summaries < int(*programs) || both < followed*65/100 {
		t.Error("that is too few")
	}
}

func TestOtherCodeChangesNoSummary(t *testing.T) {
	const other = `@first = global ptr null
define ptr @aaa(ptr %p) {
  store ptr %p, ptr @first
  ret ptr null
}
`
	for seed := range uint64(200) {
		text := symextest.Generate(seed, true).Text
		alone, among := symextest.Load(t, text, symex.Budgets{}), symextest.Load(t, other+text, symex.Budgets{})
		for sym, s := range alone.Prog.Symbols {
			if alone.Facts.Function(ir.Sym(sym)) == nil {
				continue
			}
			if among.Symbol(s.Name) == ir.Sym(sym) {
				t.Fatalf("%s has kept its number, so this shows nothing", s.Name)
			}
			if diff := cmp.Diff(alone.Summaries.Of(ir.Sym(sym)), among.Summaries.Of(among.Symbol(s.Name))); diff != "" {
				t.Fatalf("seed %d, %s (-alone +among others):\n%s", seed, s.Name, diff)
			}
		}
	}
}
