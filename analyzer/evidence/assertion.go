package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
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
func (f *Finder) failedCast(site ir.Site) (found producer, ok bool) {
	fn, cast := f.Prog.At(site)
	c, d, box := fn.Casts[cast.Imm], f.Facts.Dynamic(site), ir.Site{Func: site.Func, Index: cast.A}
	types := f.typesAt(box)
	passing := slices.DeleteFunc(slices.Clone(types), func(t ir.DynType) bool { return slices.Contains(d.Failing, t) })
	// It is bare if all that is tested on the way is whether there is anything to cast.
	shape, isBare, isLastCase := f.shapeOf(site.Func), true, false
	for cond := range shape.conditions(use{at: site.Index}) {
		tested, _, isNullTest := fn.NullTest(cond)
		isPresence := isNullTest || f.isMissing(fn, cond, false) || fn.Def(cond).Op == ir.OpResult || fn.Blocks[shape.blockOf(cond)].LoopEnd != 0
		isBare, isLastCase = isBare && isPresence, isLastCase || fn.Def(tested).Op == ir.OpCast && fn.Def(tested).A == cast.A
	}
	for _, t := range types {
		likeness := f.Prog.Language.IsAlike(t, c)
		isAlike := likeness != ir.No && (t.Sym != f.Prog.Decoded || len(types) <= maxMixed)
		// Decoded data is whatever the input says, and a function that checks other assertions knows that.
		isInput := t.Sym == f.Prog.Decoded && len(shape.casts) > 0 && !c.ByMethods
		if slices.Contains(passing, t) && !isInput || !isAlike && (ok || len(types) > maxMixed) || len(passing) > 0 && len(types) > maxTypes {
			continue
		}
		w := f.boxWalk(t, true)
		getsPast := w.admits
		w.isDirect, w.admits = true, func(s *step) bool { return !f.isForSibling(s.event, t) && getsPast(s) }
		start := w.before(&step{site: box, use: use{at: site.Index}})
		if start == nil {
			continue
		}
		isPlain := start.stores == 0 && !slices.ContainsFunc(start.events(), func(e symex.Event) bool { return e.Kind == symex.Returned })
		isAlike = isAlike && (isBare && len(passing) == 0 || likeness == ir.Yes)
		isSlip := isAlike || isInput || isBare && (isPlain || c.ByMethods) || c.ByMethods && start.stores == 0 || isLastCase && !start.isMapped
		// An instance of a generic function has the branches for all the others.
		if start.isKeyed || (!fn.IsInstance || isAlike && start.site.Func != site.Func) && (len(passing) == 0 && (isAlike || c.ByMethods || isBare && !d.Unknown) || len(types) <= maxMixed && isSlip) {
			fails := symex.Event{Kind: symex.CastFails, Site: site, Type: t, Cast: c}
			found, ok = producer{Class: t, Events: append(f.story(start, t), fails)}, true
			found.IsSure = len(passing) == 0 && len(types) <= maxMixed && isBare && (isAlike || !d.Unknown) && !slices.ContainsFunc(start.events(), f.hasSiblings)
		}
	}
	return found, ok
}

// hasSiblings reports whether an event is a call that may run other functions too.
func (f *Finder) hasSiblings(e symex.Event) bool {
	return e.Kind == symex.Passed && f.Facts.Dynamic(e.Site) != nil && len(f.Facts.Dynamic(e.Site).Targets) > 1
}

// isForSibling reports whether a box is passed by a call that may also run a function which expects its
// type, as when a table of constructors is given options for one of them.
func (f *Finder) isForSibling(e symex.Event, t ir.DynType) bool {
	d := f.Facts.Dynamic(e.Site)
	expects := func(sym ir.Sym) bool {
		return slices.ContainsFunc(f.Prog.Symbols[sym].Func.Casts, func(c ir.Cast) bool {
			_, answer := f.Prog.Language.Cast(t, c)
			return answer == ir.Yes && !c.ByMethods
		})
	}
	return f.hasSiblings(e) && slices.ContainsFunc(d.Targets, func(sym ir.Sym) bool {
		// A method with a value for its receiver is called through a wrapper.
		fn := f.Facts.Function(sym)
		return sym != e.Subject && fn != nil && (expects(sym) || len(fn.Callees) == 1 && fn.Callees[0] != e.Subject && expects(fn.Callees[0]))
	})
}

// nullOfCast looks for the result of a cast that is used although the program has found it to fail,
// or that nothing tests although it cannot succeed.
func (f *Finder) nullOfCast(at ir.Site, pointer ir.Value) (found producer, ok bool) {
	w := f.nullWalk(maxStores, func(s *step) bool {
		fn := f.Prog.Symbols[s.site.Func].Func
		site := f.boxBehind(s.site)
		switch cast := fn.Def(site.Index); {
		case cast.Op != ir.OpCast || fn.Library:
		case f.shapeOf(site.Func).fallsTo(site.Index, s.use) || fn.Casts[cast.Imm].IsOverlooked && s.next == nil && f.isUnasked(site):
			fails := symex.Event{Kind: symex.CastFails, Site: site, Cast: fn.Casts[cast.Imm], IsSupposed: true}
			found, ok = producer{Events: []symex.Event{fails}}, true
		case s.stores == 0 && !slices.ContainsFunc(fn.Instrs, func(in ir.Instr) bool {
			return in.A == site.Index && (in.Op == ir.OpArith || in.Flags&ir.Asserted != 0)
		}):
			found, ok = f.failedCast(site)
			ok, found.IsSure = ok && found.IsSure, s.next == nil
		}
		return ok
	})
	isUntested := w.admits
	w.admits = func(s *step) bool {
		if _, in := f.Prog.At(ir.Site{Func: s.site.Func, Index: s.use.at}); in.Flags&ir.Wraps != 0 || f.comesWithFailure(s) { // as when its type is printed
			return false
		}
		shape, cast := f.shapeOf(s.site.Func), f.boxBehind(s.site).Index
		if s.use.to != 0 && shape.joinsFlag(s.use.to) { // its outcome goes on with it
			return false
		}
		return shape.f.Def(cast).Op == ir.OpCast && shape.fallsTo(cast, s.use) || isUntested(s)
	}
	w.carries = func(site ir.Site) bool { return f.Facts.HasFailedCast(f.pointsTo(site)) }
	if start := w.before(&step{site: ir.Site{Func: at.Func, Index: pointer}, use: use{at: at.Index}}); start != nil {
		found.Events = append(found.Events, start.events()...)
	}
	return found, ok
}

// isUnasked reports whether nothing on the way to a cast looks into its operand.
func (f *Finder) isUnasked(site ir.Site) bool {
	fn, cast := f.Prog.At(site)
	for cond := range f.shapeOf(site.Func).conditions(use{at: site.Index}) {
		if inspects(fn, cond, cast.A, false) {
			return false
		}
	}
	return true
}

// fallsTo reports whether a use of a cast's result is on the side for its failure, or comes for
// certain after code that only reports that.
func (s *shape) fallsTo(cast ir.Value, u use) bool {
	isFailed := false
	for cond, holds := range s.conditions(u) {
		if tested, whenNull, _ := s.f.NullTest(cond); tested == cast {
			isFailed = whenNull == holds
			break
		} else if tested == s.f.Def(cast).A && whenNull == holds { // a null for a null
			return false
		}
	}
	if isFailed {
		return s.reaches(0, u, func(from ir.BlockID, edge int) bool {
			tested, whenNull, _ := s.f.NullTest(s.terminator(from).A)
			return tested != cast || s.terminator(from).Op != ir.OpBranch || whenNull == (edge == 0)
		})
	}
	for i := range s.f.Instrs { // the outcome may be handed to an assertion
		if in := &s.f.Instrs[i]; in.Op == ir.OpCall && slices.ContainsFunc(s.f.List(in), func(arg ir.Value) bool { return s.f.Def(arg).Op == ir.OpArith && s.f.Def(arg).A == cast }) {
			return false
		}
	}
	goal := s.blockOf(u.at)
	for b := s.blockOf(cast); b < goal; b++ {
		tested, whenNull, _ := s.f.NullTest(s.terminator(b).A)
		if tested != cast || s.terminator(b).Op != ir.OpBranch {
			continue
		}
		side := s.f.Out(b)[ir.Bool(!whenNull)].To
		if len(s.preds[side]) == 1 && s.leadsOnlyTo(side, goal) && (u.to == 0 || s.terminator(goal).Op != ir.OpBranch) && s.callsUnder(side) {
			return true
		}
	}
	return false
}

// leadsOnlyTo reports whether control goes from one block to another, unless it throws.
func (s *shape) leadsOnlyTo(from, goal ir.BlockID) bool {
	isReached := map[ir.BlockID]bool{from: true}
	for b := from; b < goal; b++ {
		out := s.f.Out(b)
		if s.terminator(b).Op == ir.OpInvoke {
			out = out[:1]
		}
		if isReached[b] && (len(out) == 0 || slices.ContainsFunc(out, func(e ir.Edge) bool { return e.To > goal || e.To <= b })) {
			return false
		}
		for _, e := range out {
			isReached[e.To] = isReached[e.To] || isReached[b] && s.reach().Takes(b, e.To)
		}
	}
	return isReached[goal]
}

// callsUnder reports whether a block, or one that it dominates, has a call.
func (s *shape) callsUnder(top ir.BlockID) bool {
	for b, block := range s.f.Blocks {
		if s.Dominates(top, ir.BlockID(b)) && slices.ContainsFunc(s.f.Instrs[block.Start:block.End], func(in ir.Instr) bool { return in.Op == ir.OpCall }) {
			return true
		}
	}
	return false
}

// joinsFlag reports whether paths bring different truth values to a block.
func (s *shape) joinsFlag(b ir.BlockID) bool {
	block := s.f.Blocks[b]
	return slices.ContainsFunc(s.f.Instrs[block.Start:block.End], func(in ir.Instr) bool { return in.Op == ir.OpPhi && in.Bits == 1 })
}
