package analyzer

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Calls lists the dynamic calls and the checked casts of the functions that are reached.
func (p *Program) Calls() (calls report.Calls) {
	t := p.teller()
	for sym := range ir.Sym(len(p.prog.Symbols)) {
		if p.facts.Function(sym) == nil {
			continue
		}
		f := p.prog.Symbols[sym].Func
		for v := range ir.Value(len(f.Instrs)) {
			d, in := p.facts.Dynamic(ir.Site{Func: sym, Index: v}), &f.Instrs[v]
			if d == nil {
				continue
			}
			call := report.Call{Location: t.location(f.Places[in.Pos]), Function: t.function(sym)}
			if in.Op == ir.OpCast {
				call.Kind, call.Outcomes = "cast to "+p.prog.Language.Name(f.Casts[in.Imm].To), t.castOutcomes(f.Casts[in.Imm], d)
			} else {
				call.Kind, call.Outcomes = t.callOutcomes(f.Def(in.A), d)
			}
			calls = append(calls, call)
		}
	}
	slices.SortStableFunc(calls, func(a, b report.Call) int {
		return cmp.Or(a.Location.Compare(b.Location), cmp.Compare(a.Function, b.Function))
	})
	return calls
}

func (t *teller) callOutcomes(callee *ir.Instr, d *encode.Dynamic) (kind string, outcomes []report.Outcome) {
	lang, selecting := t.prog.Language, map[ir.Sym][]string{}
	if kind = "indirect call"; callee.Op == ir.OpMethod && len(d.Types) > 0 {
		kind = "virtual call"
		for _, seen := range d.Types {
			target := lang.Method(seen.Type, int64(callee.Imm))
			selecting[target] = append(selecting[target], t.sighting(seen))
		}
	}
	for _, target := range d.Targets {
		o := report.Outcome{Result: t.function(target), Why: []string{"its address gets here"}, IsFunction: true}
		if types := selecting[target]; len(types) > 0 {
			o.Why = slices.Compact(slices.Sorted(slices.Values(types)))
		}
		outcomes = append(outcomes, o)
	}
	slices.SortStableFunc(outcomes, func(a, b report.Outcome) int { return cmp.Compare(a.Result, b.Result) })
	if d.Unknown {
		outcomes = append(outcomes, report.Outcome{Result: "unknown code", Why: []string{"what the program did not make"}})
	}
	return kind, outcomes
}

func (t *teller) castOutcomes(c ir.Cast, d *encode.Dynamic) (outcomes []report.Outcome) {
	why := map[ir.Answer][]string{}
	for _, seen := range d.Types {
		_, answer := t.prog.Language.Cast(seen.Type, c)
		text := t.sighting(seen)
		if answer == ir.No {
			brief, _ := t.prog.Language.WhyNot(seen.Type, c)
			text += ": " + brief
		}
		why[answer] = append(why[answer], text)
	}
	for _, o := range []struct {
		answer ir.Answer
		result string
	}{{ir.Yes, "succeeds"}, {ir.No, "fails"}, {ir.Unsure, "may fail"}} {
		if types := why[o.answer]; len(types) > 0 {
			outcomes = append(outcomes, report.Outcome{Result: o.result, Why: slices.Compact(slices.Sorted(slices.Values(types)))})
		}
	}
	return outcomes
}

func (t *teller) sighting(seen encode.Sighting) string {
	switch {
	case seen.Type.Sym == 0:
		return "an object of unknown class"
	case seen.During != 0:
		return t.prog.Language.TypeName(seen.Type) + ", while " + t.function(seen.During) + " runs"
	}
	return t.prog.Language.TypeName(seen.Type)
}
