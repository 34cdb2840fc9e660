package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// sharedField returns the field that an address is of, if it is one shared field.
func sharedField(fn *ir.Func, address ir.Value) (ir.SharedField, bool) {
	if in := fn.Def(address); in.Op == ir.OpOffset && fn.Classes[in.Aux] != nil && len(fn.Classes[in.Aux].Fields) == 1 {
		return fn.Classes[in.Aux].Fields[0], true
	}
	return ir.SharedField{}, false
}

// unsetMap looks for an object that gets to a write to one of its maps, though nothing on its way makes that.
func (f *Finder) unsetMap(at ir.Site, m ir.Value) (producer, bool) {
	fn := f.Prog.Symbols[at.Func].Func
	field, ok := sharedField(fn, fn.Def(m).A)
	if !ok || fn.Def(m).Op != ir.OpLoad || !slices.ContainsFunc(fn.Instrs[at.Index:], func(in ir.Instr) bool {
		return f.modelOf(fn, &in).Effect == ir.Insert && fn.List(&in)[0] == m
	}) {
		return producer{}, false
	}
	for cond, holds := range f.shapeOf(at.Func).conditions(use{at: at.Index}) {
		if inspects(fn, cond, m, true) && !f.isMissing(fn, cond, holds) {
			return producer{}, false
		}
	}
	stores := f.storesFor(ir.Site{Func: at.Func, Index: m})
	sets := f.setters(stores)
	if sets.comeBefore(at) || f.isLent(fn, fn.Def(m).A) {
		return producer{}, false
	}
	suspect := func(kind symex.EventKind, site ir.Site, rest []symex.Event) (producer, bool) {
		return producer{Events: append([]symex.Event{{Kind: kind, Site: site}}, rest...)}, true
	}
	makers := f.makersOf(field.Struct)
	if len(makers) > 0 && f.holdsOnlyNull(ir.Site{Func: at.Func, Index: m}) && len(stores) == 0 {
		found, _ := suspect(symex.Zeroed, makers[0], nil)
		found.IsSure = true
		return found, true
	}
	if start := sets.objectWithout(ir.Site{Func: at.Func, Index: fn.Def(fn.Def(m).A).A}, at.Index, field); start != nil {
		return suspect(symex.Zeroed, start.site, start.events())
	}
	// Whatever else is asked of the object, or leads to it, may say that it has the map.
	object := fn.Def(fn.Def(m).A).A
	for cond, holds := range f.shapeOf(at.Func).conditions(use{at: at.Index}) {
		tested, _, isNullTest := fn.NullTest(cond)
		if (!isNullTest || fn.Def(tested).Op == ir.OpLoad) && inspects(fn, cond, object, false) && !f.isMissing(fn, cond, holds) {
			return producer{}, false
		}
	}
	if fn.Def(object).Op != ir.OpParam {
		return producer{}, false
	}
	if i := slices.IndexFunc(stores, f.isLazy); i >= 0 {
		if calls, ok := sets.wayTo(at.Func, func(sym ir.Sym) bool { return f.Facts.Function(sym).Root }); ok {
			return suspect(symex.Deferred, stores[i], calls)
		}
	}
	isPublic := func(sym ir.Sym) bool { return f.Prog.Symbols[sym].Func.IsPublic }
	calls, ok := sets.wayTo(at.Func, isPublic)
	for i := 0; ok && i < len(makers) && !field.IsOpen && !sets.hasOption; i++ {
		if _, isMade := sets.wayTo(makers[i].Func, func(sym ir.Sym) bool { return isPublic(sym) && !sets.funcs[sym] }); isMade && !sets.funcs[makers[i].Func] {
			return suspect(symex.Zeroed, makers[i], calls)
		}
	}
	return producer{}, false
}

// isLent reports whether the program lends out the field at an address, of any object.
func (f *Finder) isLent(fn *ir.Func, address ir.Value) bool {
	if f.lent == nil {
		f.lent = map[Source]bool{}
		f.eachInstr(func(_ ir.Site, fn *ir.Func, in *ir.Instr) { f.lent[lentBy(fn, in)] = true })
	}
	field, _ := fieldAt(fn, address)
	return f.lent[field]
}

func (f *Finder) holdsOnlyNull(site ir.Site) bool {
	for target := range f.Facts.Members(f.pointsTo(site)) {
		if target.Kind != encode.NullTarget {
			return false
		}
	}
	return true
}

// isMissing reports whether a condition only says that a map lacks an element, as a null one does.
func (f *Finder) isMissing(fn *ir.Func, cond ir.Value, holds bool) bool {
	if tested, whenNull, ok := fn.NullTest(cond); ok {
		cond, holds = tested, holds != whenNull
	}
	if fn.Def(cond).Op == ir.OpCast {
		cond = fn.Def(cond).A
	}
	return !holds && fn.Def(cond).Op == ir.OpLoad && f.modelAt(fn, fn.Root(fn.Def(cond).A)).Effect == ir.Lookup
}

// isLazy reports whether a store runs only where a field of the same object has been found to be null.
func (f *Finder) isLazy(store ir.Site) bool {
	fn, in := f.Prog.At(store)
	for cond, holds := range f.shapeOf(store.Func).conditions(use{at: store.Index}) {
		tested, whenNull, _ := fn.NullTest(cond)
		return fn.Def(tested).Op == ir.OpLoad && same(fn, fn.Root(fn.Def(tested).A), fn.Root(in.A), 0) && whenNull == holds
	}
	return false
}

// makersOf returns the places where a struct is made, filled and returned.
func (f *Finder) makersOf(name uint32) []ir.Site {
	if f.makers == nil {
		f.makers = map[uint32][]ir.Site{}
		f.eachInstr(func(site ir.Site, fn *ir.Func, in *ir.Instr) {
			field, ok := sharedField(fn, site.Index)
			if made := (ir.Site{Func: site.Func, Index: in.A}); ok && f.modelAt(fn, in.A).Effect == ir.AllocZero && !slices.Contains(f.makers[field.Struct], made) {
				f.makers[field.Struct] = append(f.makers[field.Struct], made)
			}
		})
	}
	return f.makers[name]
}
