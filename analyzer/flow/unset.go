package flow

import (
	"maps"
	"slices"

	"github.com/pegaa/pegaa/analyzer/witness"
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
func (f *Finder) unsetMap(at ir.Site, m ir.Value) (Suspicion, bool) {
	fn := f.Prog.Symbols[at.Func].Func
	field, ok := sharedField(fn, fn.Def(m).A)
	if !ok || fn.Def(m).Op != ir.OpLoad || !slices.ContainsFunc(fn.Instrs[at.Index:], func(in ir.Instr) bool {
		return f.modelOf(fn, &in).Effect == ir.Insert && fn.List(&in)[0] == m
	}) {
		return Suspicion{}, false
	}
	for cond, holds := range f.shapeOf(at.Func).conditions(use{at: at.Index}) {
		if inspects(fn, cond, m, true) && !f.isMissing(fn, cond, holds) {
			return Suspicion{}, false
		}
	}
	direct, sets := f.setters(ir.Site{Func: at.Func, Index: m})
	if sets[at.Func] {
		return Suspicion{}, false
	}
	if makers := f.makersOf(field.Struct); len(direct) == 0 && !field.IsOpen && len(makers) > 0 && f.holdsOnlyNull(ir.Site{Func: at.Func, Index: m}) {
		return Suspicion{Kind: witness.NullAccess, Events: []witness.Event{{Kind: witness.Zeroed, Site: makers[0]}}, IsSure: true}, true
	}
	object := ir.Site{Func: at.Func, Index: fn.Def(fn.Def(m).A).A}
	w := walk{
		Finder: f, carries: func(ir.Site) bool { return true },
		admits: func(s *step) bool {
			return s.calls == nil && !direct[s.site.Func] && !f.isGivenTo(s.site, sets)
		},
		starts: func(s *step) bool {
			return f.modelAt(f.Prog.Symbols[s.site.Func].Func, s.site.Index).Effect == ir.AllocZero
		},
	}
	if start := w.from(object); start != nil {
		return Suspicion{Kind: witness.NullAccess, Events: append([]witness.Event{{Kind: witness.Zeroed, Site: start.site}}, start.events()...)}, true
	}
	for _, store := range f.storesFor(ir.Site{Func: at.Func, Index: m}) {
		if !f.isLazy(store) {
			continue
		}
		if calls, ok := f.wayTo(at.Func, sets, func(sym ir.Sym) bool { return f.Facts.Function(sym).Root }); ok {
			return Suspicion{Kind: witness.NullAccess, Events: append([]witness.Event{{Kind: witness.Deferred, Site: store}}, calls...)}, true
		}
	}
	isPublic := func(sym ir.Sym) bool { return f.Prog.Symbols[sym].Func.IsPublic }
	calls, ok := f.wayTo(at.Func, sets, isPublic)
	for sym := range sets { // an option, which any of them may apply
		ok = ok && (f.Facts.Function(sym) == nil || !f.Facts.Function(sym).Root || f.Prog.Symbols[sym].Exported || slices.Contains(f.Prog.Inits, sym) || slices.Contains(f.Prog.Main, sym))
	}
	for _, made := range f.makersOf(field.Struct) {
		if _, isMade := f.wayTo(made.Func, sets, isPublic); ok && isMade && !field.IsOpen {
			return Suspicion{Kind: witness.NullAccess, Events: append([]witness.Event{{Kind: witness.Zeroed, Site: made}}, calls...)}, true
		}
	}
	return Suspicion{}, false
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

// setters returns the functions that store a pointer where a load reads, and those that may lead to one.
func (f *Finder) setters(load ir.Site) (direct, all map[ir.Sym]bool) {
	direct, all = map[ir.Sym]bool{}, map[ir.Sym]bool{}
	work := f.storesFor(load)
	for _, store := range work {
		direct[store.Func] = true
	}
	for ; len(work) > 0; work = work[1:] {
		if sym := work[0].Func; !all[sym] {
			all[sym], work = true, append(work, f.Facts.Function(sym).Callers()...)
		}
	}
	for _, sym := range slices.Collect(maps.Keys(all)) {
		fn := f.Prog.Symbols[sym].Func
		for _, in := range fn.Instrs {
			if in.Flags&ir.SetsType != 0 { // of a closure, which may well run later
				all[fn.Const(in.B).Sym] = true
			}
		}
	}
	return direct, all
}

// isGivenTo reports whether its function passes an object to one of some others, or to unknown code.
func (f *Finder) isGivenTo(object ir.Site, callees map[ir.Sym]bool) bool {
	fn := f.Prog.Symbols[object.Func].Func
	return slices.ContainsFunc(fn.Instrs, func(in ir.Instr) bool {
		if in.Op == ir.OpStore {
			return in.B == object.Index && in.Flags&ir.Final != 0
		}
		return in.Op == ir.OpCall && slices.Contains(fn.List(&in), object.Index) && (callees[fn.Callee(&in)] || f.Facts.Function(fn.Callee(&in)) == nil)
	})
}

// isLazy reports whether a store runs only where what it overwrites has been found to be null.
func (f *Finder) isLazy(store ir.Site) bool {
	fn, in := f.Prog.At(store)
	for cond, holds := range f.shapeOf(store.Func).conditions(use{at: store.Index}) {
		tested, whenNull, _ := fn.NullTest(cond)
		return fn.Def(tested).Op == ir.OpLoad && same(fn, fn.Def(tested).A, in.A, 0) && whenNull == holds
	}
	return false
}

// wayTo returns the calls by which an entry leads to a function, with none of some others on the way.
func (f *Finder) wayTo(to ir.Sym, avoided map[ir.Sym]bool, isEntry func(ir.Sym) bool) ([]witness.Event, bool) {
	seen := map[ir.Sym]bool{}
	for work := []*step{{site: ir.Site{Func: to}}}; len(work) > 0; work = work[1:] {
		s := work[0]
		if avoided[s.site.Func] || seen[s.site.Func] {
			continue
		}
		if seen[s.site.Func] = true; isEntry(s.site.Func) {
			return s.events(), true
		}
		for _, call := range f.Facts.Function(s.site.Func).Callers() {
			if fn, in := f.Prog.At(call); fn.Callee(in) != 0 {
				work = append(work, &step{site: call, event: witness.Event{Kind: witness.Called, Site: call, Subject: s.site.Func}, next: s})
			}
		}
	}
	return nil, false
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
