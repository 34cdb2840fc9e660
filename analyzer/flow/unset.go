package flow

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/frontend/ir"
)

// sharedField returns the field that an address is of, if it is one shared field.
func sharedField(fn *ir.Func, address ir.Value) (ir.SharedField, bool) {
	if in := fn.Def(address); in.Op == ir.OpOffset && fn.Classes[in.Aux] != nil && len(fn.Classes[in.Aux].Fields) == 1 {
		return fn.Classes[in.Aux].Fields[0], true
	}
	return ir.SharedField{}, false
}

// UnsetMap looks for an object that gets to a write to one of its maps, though nothing on its way makes that.
func (f *Finder) UnsetMap(at ir.Site, m ir.Value) (Suspicion, bool) {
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
		return Suspicion{Kind: witness.NullAccess, Events: append([]witness.Event{{Kind: witness.Zeroed, Site: start.site}}, start.events()...), Debug: "{local}"}, true
	}
	calls, ok := f.publicWay(at.Func, sets)
	for sym := range sets { // an option, which any of them may apply
		ok = ok && (!f.Facts.Function(sym).Root || f.Prog.Symbols[sym].Exported || slices.Contains(f.Prog.Inits, sym) || slices.Contains(f.Prog.Main, sym))
	}
	for _, made := range f.makersOf(field.Struct) {
		if _, isPublic := f.publicWay(made.Func, sets); ok && isPublic && !field.IsOpen {
			return Suspicion{Kind: witness.NullAccess, Events: append([]witness.Event{{Kind: witness.Zeroed, Site: made}}, calls...), Debug: "{public}"}, true
		}
	}
	return Suspicion{}, false
}

// isMissing reports whether a condition only says that a map lacks an element, as a null one does.
func (f *Finder) isMissing(fn *ir.Func, cond ir.Value, holds bool) bool {
	if tested, whenNull, ok := fn.NullTest(cond); ok {
		cond, holds = tested, holds != whenNull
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

// publicWay returns the calls by which a public function leads to another, with none of some functions on the way.
func (f *Finder) publicWay(to ir.Sym, avoided map[ir.Sym]bool) ([]witness.Event, bool) {
	seen := map[ir.Sym]bool{}
	for work := []*step{{site: ir.Site{Func: to}}}; len(work) > 0; work = work[1:] {
		s := work[0]
		if avoided[s.site.Func] || seen[s.site.Func] {
			continue
		}
		if seen[s.site.Func] = true; f.Prog.Symbols[s.site.Func].Func.IsPublic {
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
