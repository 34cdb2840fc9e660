package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// setters knows the code that may set one shared field to something other than null.
type setters struct {
	*Finder
	sites     map[ir.Sym][]ir.Value // per function: the stores, and the calls that may lead to one
	funcs     map[ir.Sym]bool       // that have any
	closures  map[ir.Sym]bool       // that those make, and that may well run afterwards
	hasOption bool                  // one is a callback, which any unknown call may run
	isEarly   bool                  // each is of an object that has just been made
}

func (f *Finder) setters(stores []ir.Site) *setters {
	s := &setters{Finder: f, sites: map[ir.Sym][]ir.Value{}, funcs: map[ir.Sym]bool{}, closures: map[ir.Sym]bool{}}
	s.isEarly = !slices.ContainsFunc(stores, func(store ir.Site) bool { return s.madeFor(store) == ir.None })
	for work := slices.Clone(stores); len(work) > 0; work = work[1:] {
		sym := work[0].Func
		if s.sites[sym] = append(s.sites[sym], work[0].Index); s.funcs[sym] {
			continue
		}
		s.funcs[sym], work = true, append(work, f.Facts.Function(sym).Callers()...)
		fn := f.Prog.Symbols[sym].Func
		s.hasOption = s.hasOption || f.Facts.Function(sym).Root && !f.Prog.Symbols[sym].Exported && !slices.Contains(f.Prog.Inits, sym)
		for _, in := range fn.Instrs {
			if in.Flags&ir.SetsType != 0 {
				s.closures[fn.Const(in.B).Sym] = true
			}
		}
	}
	return s
}

// madeFor returns the object of a store if its function allocates that, or else None.
func (s *setters) madeFor(store ir.Site) ir.Value {
	if fn, in := s.Prog.At(store); in.Op == ir.OpStore && s.modelAt(fn, fn.Root(in.A)).Effect == ir.AllocZero {
		return fn.Root(in.A)
	}
	return ir.None
}

// comeBefore reports whether the field may have been set when a function gets to a site.
func (s *setters) comeBefore(site ir.Site) bool {
	shape := s.shapeOf(site.Func)
	return s.closures[site.Func] || slices.ContainsFunc(s.sites[site.Func], func(v ir.Value) bool {
		return v < site.Index && shape.reaches(shape.blockOf(v), use{at: site.Index}, func(ir.BlockID, int) bool { return true })
	})
}

// objectWithout follows an object back to where it is made, if nothing on its way may set its field.
func (s *setters) objectWithout(object ir.Site, at ir.Value, field ir.SharedField) *step {
	w := walk{
		Finder: s.Finder, isDirect: true, maxStores: maxStores * int(ir.Bool(s.isEarly && !field.IsOpen)),
		carries: func(site ir.Site) bool { return site.Index > 0 },
		admits:  func(t *step) bool { return !s.maySet(t) },
		starts: func(t *step) bool {
			return s.modelAt(s.Prog.Symbols[t.site.Func].Func, t.site.Index).Effect == ir.AllocZero
		},
	}
	return w.before(&step{site: object, use: use{at: at}})
}

// maySet reports whether the function of a step may set the field of its object, or tests that object.
func (s *setters) maySet(t *step) bool {
	shape, object := s.shapeOf(t.site.Func), t.site.Index
	fn := shape.f
	for cond, holds := range shape.conditions(t.use) {
		if tested, _, _ := fn.NullTest(cond); tested != object && inspects(fn, cond, object, false) && !s.isMissing(fn, cond, holds) {
			return true
		}
	}
	if s.closures[t.site.Func] && fn.Def(object).Op == ir.OpLoad && !s.isEarly {
		return true
	}
	for _, v := range s.sites[t.site.Func] {
		made := s.madeFor(ir.Site{Func: t.site.Func, Index: v})
		if made == object || made == ir.None && !s.isEarly && (fn.Def(v).Op == ir.OpStore || slices.Contains(fn.List(fn.Def(v)), object)) {
			return true
		}
	}
	return slices.ContainsFunc(fn.Instrs[object:max(object, t.use.at)], func(in ir.Instr) bool {
		isHanded := in.Op == ir.OpCall && slices.Contains(fn.List(&in), object) && s.Facts.Function(fn.Callee(&in)) == nil
		return isHanded || in.Op == ir.OpStore && in.B == object && (!s.isEarly || in.Flags&ir.Wraps != 0)
	})
}

// wayTo returns the calls by which an entry leads to a function without setting the field first.
func (s *setters) wayTo(to ir.Sym, isEntry func(ir.Sym) bool) ([]symex.Event, bool) {
	seen := map[ir.Sym]bool{to: true}
	for work := []*step{{site: ir.Site{Func: to}}}; len(work) > 0; work = work[1:] {
		last := work[0]
		if isEntry(last.site.Func) {
			return last.events(), true
		}
		for _, call := range s.Facts.Function(last.site.Func).Callers() {
			if fn, in := s.Prog.At(call); fn.Callee(in) != 0 && !seen[call.Func] && !s.comeBefore(call) {
				called := symex.Event{Kind: symex.Called, Site: call, Subject: last.site.Func}
				seen[call.Func], work = true, append(work, &step{site: call, event: called, next: last})
			}
		}
	}
	return nil, false
}
