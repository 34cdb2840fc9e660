package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// untestedCast returns the story of an object that may fail a cast whose result is used, if the
// program tests neither that result nor the object on its way there.
func (f *Finder) untestedCast(pointer ir.Site) (events []symex.Event, ok bool) {
	fn := f.Prog.Symbols[pointer.Func].Func
	site := ir.Site{Func: pointer.Func, Index: fn.CastBehind(pointer.Index)}
	if fn.Optimised || f.isMerged(pointer) {
		return nil, false
	} else if site.Index == ir.None {
		return f.untestedSmartCast(pointer)
	} else if isTested(fn, pointer.Index) {
		return nil, false
	}
	cast := &fn.Instrs[site.Index]
	failing := f.survivors(site, cast.A, f.Facts.Dynamic(site).Failing)
	var instance encode.Instance
	w := walk{
		Finder: f,
		carries: func(site ir.Site) bool {
			_, found := f.instanceIn(site, failing)
			return found
		},
		admits: func(s *step) bool {
			return s.event.Kind != symex.Passed || len(f.survivors(s.event.Site, s.site.Index, failing)) == len(failing)
		},
	}
	start := w.from(ir.Site{Func: site.Func, Index: cast.A})
	if start == nil {
		return nil, false
	}
	instance, _ = f.instanceIn(start.site, failing)
	fails := symex.Event{Kind: symex.CastFails, Site: site, Type: instance.Type, Cast: fn.Casts[cast.Imm]}
	if instance.Site.Index == ir.None {
		fails.Subject = instance.Site.Func
	} else {
		events = append(events, symex.Event{Kind: symex.Created, Site: instance.Site, Type: instance.Type})
	}
	if f.Prog.Symbols[start.site.Func].Func.Def(start.site.Index).Op == ir.OpLoad {
		events = append(events, symex.Event{Kind: symex.Loaded, Site: start.site})
	}
	return append(append(events, start.events()...), fails), true
}

func (f *Finder) instanceIn(site ir.Site, types []ir.DynType) (encode.Instance, bool) {
	if !site.Index.IsConst() {
		return f.Facts.FindInstance(f.pointsTo(site), types)
	}
	c := f.Prog.Symbols[site.Func].Func.Const(site.Index)
	t, ok := f.Facts.TypeOfGlobal(c.Sym, int64(c.Field))
	return encode.Instance{Site: ir.Site{Func: c.Sym}, Type: t}, ok && slices.Contains(types, t)
}

// isTested reports whether a function compares a value, or hands it to code that may.
func isTested(f *ir.Func, v ir.Value) bool {
	used := false
	for i := int(v) + 1; i < len(f.Instrs); i++ {
		in := &f.Instrs[i]
		used = used || in.Accesses() && f.Root(in.A) == v
		if in.Op == ir.OpArith && (in.A == v || in.B == v) || in.Op == ir.OpCall && !used && slices.Contains(f.List(in), v) {
			return true
		}
	}
	return false
}

// survivors returns the types that an object can still have at a site, after the branches that
// lead there. A branch on another cast is applied. Any other that looks into the object, as at a
// kind tag, is taken to rule out every type.
func (f *Finder) survivors(site ir.Site, object ir.Value, types []ir.DynType) []ir.DynType {
	fn := f.Prog.Symbols[site.Func].Func
	guards := f.shapeOf(site.Func)
	here := guards.blockOf(site.Index)
	for b := here; b != 0; {
		b = fn.Blocks[b].Idom
		branch := &fn.Instrs[fn.Blocks[b].End-1]
		if branch.Op != ir.OpBranch && branch.Op != ir.OpSwitch {
			continue
		}
		tested, whenNull, _ := fn.NullTest(branch.A)
		cast := fn.Def(fn.CastBehind(tested))
		if cast.Op != ir.OpCast || !same(fn, cast.A, object, 0) {
			if inspects(fn, branch.A, object, false) || asksOwner(fn, branch.A, object) {
				return nil
			}
			continue
		}
		for i, e := range fn.Out(b) {
			if guards.Dominates(e.To, here) && !guards.Dominates(e.To, b) && (e.To != here || fn.Blocks[here].Idom == b) {
				succeeded := whenNull == (i == 1)
				types = slices.DeleteFunc(slices.Clone(types), func(t ir.DynType) bool {
					_, answer := f.Prog.Language.Cast(t, fn.Casts[cast.Imm])
					return (answer == ir.Yes) != succeeded
				})
			}
		}
	}
	return types
}

// asksOwner reports whether a condition comes from a method of what has given out an object, as when
// "item.kind()" guards a cast of "item.value()".
func asksOwner(f *ir.Func, cond, object ir.Value) bool {
	for f.Def(cond).Op == ir.OpArith {
		cond = f.Def(cond).A
	}
	getter, question := f.Def(f.Root(object)), f.Def(cond)
	return getter.Op == ir.OpCall && question.Op == ir.OpCall && getter.Imm > 0 && question.Imm > 0 && same(f, f.List(getter)[0], f.List(question)[0], 0)
}
