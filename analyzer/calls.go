package analyzer

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Calls lists the dynamic calls and the checked casts of the functions that are reached.
func (p *Program) Calls() (calls report.Calls) {
	t := p.namer()
	for sym := range ir.Sym(len(p.prog.Symbols)) {
		if p.facts.Function(sym) == nil {
			continue
		}
		f := p.prog.Symbols[sym].Func
		for v := range ir.Value(len(f.Instrs)) {
			d, in := p.facts.Dynamic(ir.Site{Func: sym, Index: v}), &f.Instrs[v]
			if d == nil && in.Op == ir.OpCall && in.Kind == ir.ThroughPointer { // the pointer has turned out to be a constant
				d = &encode.Dynamic{Targets: []ir.Sym{f.Callee(in)}}
			}
			if d == nil || in.Op == ir.OpCast && f.Casts[in.Imm].IsImplied {
				continue
			}
			var assumed encode.Overrides
			if o := p.facts.Overrides(ir.Site{Func: sym, Index: v}); o != nil && (d.Outside || d.Unknown && f.Def(in.A).Op != ir.OpMethod && in.Op == ir.OpCall) {
				assumed = *o
			}
			call := report.Call{Location: t.Location(f.Places[in.Pos]), Function: t.Function(sym), Symbol: p.prog.Symbols[sym].Name}
			if in.Op == ir.OpCast {
				call.Kind, call.Outcomes = "cast to "+p.prog.Language.Name(f.Casts[in.Imm].To), t.castOutcomes(f.Casts[in.Imm], d, assumed)
			} else {
				call.Kind, call.Outcomes = p.callOutcomes(t, f.Def(in.A), d, assumed)
			}
			calls = append(calls, call)
		}
	}
	slices.SortStableFunc(calls, func(a, b report.Call) int {
		return cmp.Or(a.Location.Compare(b.Location), cmp.Compare(a.Function, b.Function))
	})
	return calls
}

func (p *Program) callOutcomes(t *namer, callee *ir.Instr, d *encode.Dynamic, assumed encode.Overrides) (kind string, outcomes []report.Outcome) {
	lang, selecting := t.Prog.Language, map[ir.Sym][]string{}
	if kind = "indirect call"; callee.Op == ir.OpMethod && (len(d.Types) > 0 || d.Outside) {
		kind = "virtual call"
		for _, seen := range d.Types {
			target := lang.Method(seen.Type, int64(callee.Imm))
			selecting[target] = append(selecting[target], t.sighting(seen))
		}
		for _, o := range assumed.Known {
			selecting[o.Target] = append(selecting[o.Target], t.assumption(o.Type, assumed))
		}
	}
	otherwise := "its address gets here"
	if p.facts.Coarse() && callee.Op != ir.OpNone {
		otherwise = "a call of the same shape"
	}
	targets := slices.Clone(d.Targets)
	for _, o := range assumed.Known {
		if _, isKnown := slices.BinarySearch(d.Targets, o.Target); !isKnown && o.Type.Sym == 0 {
			targets, selecting[o.Target] = append(targets, o.Target), []string{"its address, from outside the program"}
		}
	}
	why, symbols := map[string][]string{}, map[string][]string{} // a function, its overloads and its thunks have one name
	for _, target := range targets {
		reasons := selecting[target]
		if len(reasons) == 0 {
			reasons = []string{otherwise}
		}
		name := t.Function(target)
		why[name], symbols[name] = append(why[name], reasons...), append(symbols[name], p.prog.Symbols[target].Name)
	}
	for _, name := range slices.Sorted(maps.Keys(why)) {
		outcomes = append(outcomes, report.Outcome{Result: name, Symbols: symbols[name], Why: slices.Compact(slices.Sorted(slices.Values(why[name])))})
	}
	if d.Unknown {
		outcomes = append(outcomes, report.Outcome{Result: "unknown code", Why: []string{"what the program did not make"}})
	}
	return kind, outcomes
}

func (t *namer) castOutcomes(c ir.Cast, d *encode.Dynamic, assumed encode.Overrides) (outcomes []report.Outcome) {
	why := map[ir.Answer][]string{}
	add := func(dyn ir.DynType, text string) {
		_, answer := t.Prog.Language.Cast(dyn, c)
		if answer == ir.No {
			brief, _ := t.Prog.Language.WhyNot(dyn, c)
			text += ": " + brief
		}
		why[answer] = append(why[answer], text)
	}
	for _, seen := range d.Types {
		add(seen.Type, t.sighting(seen))
	}
	for _, o := range assumed.Known {
		add(o.Type, t.assumption(o.Type, assumed))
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

// assumption says why an object from outside the program may have a type.
func (t *namer) assumption(dyn ir.DynType, o encode.Overrides) string {
	text := t.Prog.Language.TypeName(dyn) + ", from outside the program"
	switch {
	case o.Closed:
		return text + ", which cannot add to these classes"
	case o.ByShape:
		return text + ", going by the shape of the call"
	}
	return text
}

func (t *namer) sighting(seen encode.Sighting) string {
	switch {
	case seen.Type.Sym == 0:
		return "an object of unknown class"
	case seen.During != 0:
		return t.Prog.Language.TypeName(seen.Type) + ", while " + t.Function(seen.During) + " runs"
	}
	return t.Prog.Language.TypeName(seen.Type)
}
