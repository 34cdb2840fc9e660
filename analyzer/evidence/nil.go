package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

type nilQuery struct {
	set encode.Set
	t   ir.DynType
}

// nullWalk returns a walk that follows a null back past the places where nothing tests it.
func (f *Finder) nullWalk(stores int, starts func(*step) bool) *walk {
	return &walk{
		Finder: f, maxStores: stores, starts: starts,
		carries: func(site ir.Site) bool { return site.Index == ir.Null || f.Facts.MayBeNull(f.pointsTo(site)) },
		admits: func(s *step) bool {
			shape := f.shapeOf(s.site.Func)
			for cond, holds := range shape.conditions(s.use) {
				if tested, whenNull, _ := shape.f.NullTest(cond); tested == s.site.Index && whenNull == holds {
					continue
				}
				if s.site.Index > 0 && inspects(shape.f, cond, s.site.Index, true) {
					return false
				}
			}
			return true
		},
	}
}

// findNilBoxes finds the boxes that get a null which a function returns as its last result, or
// which a variable starts as. Any other null may come with something that says so.
func (f *Finder) findNilBoxes() {
	f.nilBoxes, f.nilTypes, f.holdsNil = map[ir.Site]*step{}, map[ir.Sym][]ir.Site{}, map[nilQuery]bool{}
	w := f.nullWalk(0, func(s *step) bool {
		return s.site.Index == ir.Null || f.Prog.Symbols[s.site.Func].Func.Def(s.site.Index).Op == ir.OpNull
	})
	w.isDirect = true // one of several implementations may be a stub that is never asked
	isUntested := w.admits
	w.admits = func(s *step) bool {
		fn, in := f.Prog.At(ir.Site{Func: s.site.Func, Index: s.use.at})
		hasCompany := s.use.to != 0 && fn.Def(fn.Blocks[s.use.to].Start+1).Op == ir.OpPhi ||
			in.Op == ir.OpReturn && fn.List(in)[len(fn.List(in))-1] != s.site.Index && (s.next.next != nil || f.failureBeside(s.next.site) == ir.None)
		for cond, holds := range f.shapeOf(s.site.Func).conditions(s.use) { // a null for a null
			tested, whenNull, _ := fn.NullTest(cond)
			hasCompany = hasCompany || (fn.Def(tested).Op == ir.OpParam || fn.Def(tested).Op == ir.OpLoad && in.Op != ir.OpBranch) && whenNull == holds
		}
		return s.event.Kind != symex.Passed && !hasCompany && isUntested(s)
	}
	var expected []ir.Sym // the types whose nulls the program compares boxes with
	f.eachInstr(func(site ir.Site, fn *ir.Func, in *ir.Instr) {
		if f.modelAt(fn, site.Index).Effect == ir.Same {
			for _, box := range fn.List(in) {
				if t, contents := boxAt(fn, box); len(contents) == 1 && fn.Def(fn.Def(contents[0]).B).Op == ir.OpNull {
					expected = append(expected, t)
				}
			}
		}
		if in.Flags&(ir.Wraps|ir.Pointer) != ir.Wraps|ir.Pointer || fn.Library || fn.Def(in.B).Op == ir.OpNull {
			return
		}
		t, _ := boxAt(fn, fn.Root(in.A))
		wrapped := symex.Event{Kind: symex.Wrapped, Site: site, Type: ir.DynType{Sym: t}}
		if start := w.before(&step{site: ir.Site{Func: site.Func, Index: in.B}, use: use{at: site.Index}, event: wrapped}); start != nil && f.staysNull(start) {
			box := ir.Site{Func: site.Func, Index: fn.Root(in.A)}
			f.nilBoxes[box], f.nilTypes[t] = start, append(f.nilTypes[t], box)
		}
	})
	for _, t := range expected {
		delete(f.nilTypes, t)
	}
}

// staysNull reports whether each function on the way from a step can use its value while that is null.
func (f *Finder) staysNull(s *step) bool {
	for ; s != nil; s = s.next {
		if !f.reachOf(s.site.Func).MayBeNull(s.use.at, s.site.Index) {
			return false
		}
	}
	return true
}

// typedNil looks for a null that gets to an access by way of a box.
func (f *Finder) typedNil(at ir.Site, pointer ir.Value) (found producer, ok bool) {
	if f.nilBoxes == nil {
		f.findNilBoxes()
	}
	if len(f.nilTypes) == 0 {
		return found, false
	}
	f.nullWalk(0, func(s *step) bool {
		fn, load := f.Prog.At(s.site)
		if load.Op != ir.OpLoad || load.Flags&ir.Final == 0 {
			return false
		}
		box := s.operand(fn.Root(load.A))
		for _, t := range f.typesAt(box.site) {
			if f.nilTypes[t.Sym] == nil {
				continue
			}
			w := f.boxWalk(t, false)
			getsPast := w.admits
			w.carries = func(site ir.Site) bool { return f.holdsNilBox(f.pointsTo(site), t) }
			w.admits = func(s *step) bool { return !f.comesWithFailure(s) && f.outlastsFailure(s) && getsPast(s) }
			w.starts = func(s *step) bool { return f.nilBoxes[s.site] != nil }
			if start := w.before(box); start != nil && f.meetsNullTest(start) {
				null := f.nilBoxes[start.site]
				events := slices.Concat([]symex.Event{{Kind: symex.MadeNull, Site: null.origin()}}, null.events(), start.events())
				found, ok = producer{Class: t, Events: events}, true
				break
			}
		}
		return ok
	}).before(&step{site: ir.Site{Func: at.Func, Index: pointer}, use: use{at: at.Index}})
	return found, ok
}

// holdsNilBox reports whether a set has a box of some type that may hold null.
func (f *Finder) holdsNilBox(set encode.Set, t ir.DynType) bool {
	holds, ok := f.holdsNil[nilQuery{set, t}]
	if !ok {
		holds = slices.ContainsFunc(f.nilTypes[t.Sym], func(box ir.Site) bool { return f.Facts.Overlap(set, f.pointsTo(box)) })
		f.holdsNil[nilQuery{set, t}] = holds
	}
	return holds
}

// comesWithFailure reports whether a step is returned before a last result that may say not to use it.
func (f *Finder) comesWithFailure(s *step) bool {
	fn, use := f.Prog.At(ir.Site{Func: s.site.Func, Index: s.use.at})
	if use.Op != ir.OpReturn {
		return false
	}
	last := fn.List(use)[len(fn.List(use))-1]
	return last != s.site.Index && fn.Def(last).Flags&ir.Pointer != 0 && fn.Def(last).Op != ir.OpNull
}

// failureBeside returns the error that comes with a result, or None.
func (f *Finder) failureBeside(result ir.Site) ir.Value {
	fn := f.Prog.Symbols[result.Func].Func
	call, _ := callOf(fn, result.Index)
	if last := call + ir.Value(fn.Results(max(call, 0))) - 1; fn.Def(call).Op == ir.OpCall && last > result.Index && fn.Def(last).Flags&ir.Failure != 0 {
		return last
	}
	return ir.None
}

// outlastsFailure reports whether a box, if it is of a result that comes with an error, goes on after a test has found that error.
func (f *Finder) outlastsFailure(s *step) bool {
	shape := f.shapeOf(s.site.Func)
	_, contents := boxAt(shape.f, s.site.Index)
	if len(contents) != 1 {
		return true
	}
	failure := f.failureBeside(ir.Site{Func: s.site.Func, Index: shape.f.Def(contents[0]).B})
	for cond, holds := range shape.conditions(s.use) {
		if tested, whenNull, ok := shape.f.NullTest(cond); ok && tested == failure {
			return whenNull != holds
		}
	}
	for v := failure; failure != ir.None && v < s.use.at; v++ {
		if tested, _, _ := shape.f.NullTest(v); tested == failure {
			return true
		}
	}
	return failure == ir.None
}

// meetsNullTest reports whether a value is compared with null in any function that it goes through.
func (f *Finder) meetsNullTest(s *step) bool {
	for ; s != nil; s = s.next {
		shape := f.shapeOf(s.site.Func)
		fn, use := shape.f, shape.f.Def(s.use.at)
		for b := range ir.BlockID(len(fn.Blocks)) {
			tested, _, ok := fn.NullTest(shape.terminator(b).A)
			if ok && (same(fn, tested, s.site.Index, 0) || use.Op == ir.OpStore && fn.Def(tested).Op == ir.OpLoad && same(fn, fn.Def(tested).A, use.A, 0)) {
				return true
			}
		}
	}
	return false
}

// origin returns the place of a step's value, or of its use if it is a constant.
func (s *step) origin() ir.Site {
	if s.site.Index.IsConst() {
		return ir.Site{Func: s.site.Func, Index: s.use.at}
	}
	return s.site
}
