package flow

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A value with more than maxMixed types is taken to be meant for any, and one with more than
// maxTypes is not looked into.
const (
	maxMixed = 3
	maxTypes = 24
)

// failedCast looks for a box that gets to a cast, and fails it. Where others get there too, a rule
// that the program keeps to most often tells them apart. So it takes some sign of a slip: that the types
// are alike, that the cast asks for a method, or that the box is passed in plain sight.
func (f *Finder) failedCast(site ir.Site) (found Suspicion, ok bool) {
	fn, cast := f.Prog.At(site)
	c, d, box := fn.Casts[cast.Imm], f.Facts.Dynamic(site), ir.Site{Func: site.Func, Index: cast.A}
	types := f.typesAt(box)
	passing := slices.DeleteFunc(slices.Clone(types), func(t ir.DynType) bool { return slices.Contains(d.Failing, t) })
	asksForMethod := len(passing) > 0 && passing[0].Sym != c.To
	isBare, isLastCase := true, false
	for cond := range f.shapeOf(site.Func).conditions(use{at: site.Index}) {
		tested, _, _ := fn.NullTest(cond)
		isBare, isLastCase = false, isLastCase || fn.Def(tested).Op == ir.OpCast && fn.Def(tested).A == cast.A
	}
	for _, t := range types {
		isAlike := f.Prog.Language.IsAlike(t, c)
		if slices.Contains(passing, t) || !isAlike && (ok || len(types) > maxMixed) || len(passing) > 0 && len(types) > maxTypes {
			continue
		}
		w := f.boxWalk(t)
		w.isDirect = true
		start := w.before(&step{site: box, use: use{at: site.Index}})
		if start == nil {
			continue
		}
		isPlain := start.stores == 0 && !slices.ContainsFunc(start.events(), func(e witness.Event) bool { return e.Kind == witness.Returned })
		isSlip := isPlain || isAlike || asksForMethod && (isBare || start.stores == 0) || isLastCase && !start.isMapped
		// An instance of a generic function has the branches for all the others.
		if start.isKeyed || !fn.IsInstance && (len(passing) == 0 || len(types) <= maxMixed && isSlip) {
			fails := witness.Event{Kind: witness.CastFails, Site: site, Type: t, Cast: c}
			found, ok = Suspicion{Kind: witness.FailedAssertion, Class: t, Events: append(f.story(start, t), fails)}, true
			found.IsSure = len(passing) == 0 && (isAlike || isBare && !d.Unknown)
		}
	}
	return found, ok
}

// nullOfCast looks for the result of a cast that is used although the program has found it to fail,
// or that nothing tests although it cannot succeed.
func (f *Finder) nullOfCast(at ir.Site, pointer ir.Value) (found Suspicion, ok bool) {
	w := f.nullWalk(maxStores, func(s *step) bool {
		fn, in := f.Prog.At(s.site)
		site := s.site
		if in.Op == ir.OpLoad && in.Flags&ir.Final != 0 {
			site.Index = fn.Root(in.A)
		}
		switch cast := fn.Def(site.Index); {
		case cast.Op != ir.OpCast || fn.Library:
		case f.shapeOf(site.Func).fallsTo(site.Index, s.use):
			fails := witness.Event{Kind: witness.CastFails, Site: site, Cast: fn.Casts[cast.Imm], IsSupposed: true}
			found, ok = Suspicion{Events: []witness.Event{fails}}, true
		case s.stores == 0 && !slices.ContainsFunc(fn.Instrs, func(in ir.Instr) bool {
			return in.A == site.Index && (in.Op == ir.OpArith || in.Flags&ir.Asserted != 0)
		}):
			found, ok = f.failedCast(site)
			ok, found.IsSure = ok && found.IsSure, s.next == nil
		}
		return ok
	})
	w.carries = func(site ir.Site) bool { return f.Facts.HasFailedCast(f.pointsTo(site)) }
	if start := w.before(&step{site: ir.Site{Func: at.Func, Index: pointer}, use: use{at: at.Index}}); start != nil {
		found.Kind, found.Events = witness.NullAfterCast, append(found.Events, start.events()...)
	}
	return found, ok
}

// fallsTo reports whether a branch on a cast has a side for its failure, which does something and
// then leads straight to a use.
func (s *shape) fallsTo(cast ir.Value, u use) bool {
	for b := s.blockOf(cast); b <= s.blockOf(u.at); b++ {
		if tested, whenNull, _ := s.f.NullTest(s.terminator(b).A); tested == cast && s.terminator(b).Op == ir.OpBranch {
			side := s.f.Out(b)[ir.Bool(!whenNull)].To
			return len(s.preds[side]) == 1 && s.reaches(side, u, func(from ir.BlockID, edge int) bool {
				if tested, _, _ := s.f.NullTest(s.terminator(from).A); s.terminator(from).Op == ir.OpBranch {
					return tested == s.f.Def(cast).A
				}
				return edge == 0
			})
		}
	}
	return false
}
