package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

func (f *Finder) typesAt(site ir.Site) []ir.DynType {
	set := f.pointsTo(site)
	types, ok := f.types[set]
	if !ok {
		if f.types == nil {
			f.types = map[encode.Set][]ir.DynType{}
		}
		types = f.Facts.Types(set)
		f.types[set] = types
	}
	return types
}

// maxStores bounds how often a box is followed through memory.
const maxStores = 3

// boxWalk returns a walk that follows the boxes of one type back to where they are made.
// If isTagged, a test of another field of what holds a box may say which type that has.
func (f *Finder) boxWalk(t ir.DynType, isTagged bool) *walk {
	return &walk{
		Finder: f, maxStores: maxStores,
		carries: func(site ir.Site) bool { return slices.Contains(f.typesAt(site), t) },
		admits:  func(s *step) bool { return f.getsPast(s, t, isTagged) },
		starts: func(s *step) bool {
			fn, in := f.Prog.At(s.site)
			if t.Sym == f.Prog.Decoded && in.Op == ir.OpLoad {
				return len(f.storesFor(s.site)) == 0
			}
			return f.modelAt(fn, s.site.Index).Effect == ir.Allocate
		},
	}
}

// getsPast reports whether a box of a type can pass the tests between where a step gets it and
// where it uses it. A test by a cast is applied. Any other that looks into it, at what it was
// loaded from or at what came with it, is taken to rule it out.
func (f *Finder) getsPast(s *step, t ir.DynType, isTagged bool) bool {
	shape, box := f.shapeOf(s.site.Func), s.site.Index
	fn := shape.f
	if s.use.at == ir.None {
		return true
	}
	castOf := func(cond ir.Value) (cast *ir.Instr, whenFails bool) {
		tested, whenNull, _ := fn.NullTest(cond)
		if cast = fn.Def(tested); cast.Op != ir.OpCast || !same(fn, cast.A, box, 0) {
			return nil, false
		}
		return cast, whenNull
	}
	for cond, holds := range shape.conditions(s.use) {
		if tested, whenNull, ok := fn.NullTest(cond); ok && same(fn, tested, box, 0) {
			if whenNull == holds {
				return false
			}
		} else if cast, _ := castOf(cond); cast == nil && !f.saysUnequal(fn, cond, holds) && f.mayTell(fn, cond, box, isTagged) {
			return false
		}
	}
	return !slices.ContainsFunc(shape.casts, func(cast ir.Value) bool { return same(fn, fn.Def(cast).A, box, 0) }) || shape.reaches(0, s.use, func(b ir.BlockID, edge int) bool {
		branch := shape.terminator(b)
		cast, whenFails := castOf(branch.A)
		if branch.Op != ir.OpBranch || cast == nil {
			return true
		}
		_, answer := f.Prog.Language.Cast(t, fn.Casts[cast.Imm])
		return answer == ir.Unsure || (answer == ir.No) == (whenFails == (edge == 0))
	})
}

// saysUnequal reports whether an outcome only says that two boxes differ.
func (f *Finder) saysUnequal(fn *ir.Func, cond ir.Value, holds bool) bool {
	cond, isNegated := unnegated(fn, cond)
	return holds == isNegated && f.modelAt(fn, cond).Effect == ir.Same
}

// mayTell reports whether a condition may depend on the type of a box.
func (f *Finder) mayTell(fn *ir.Func, cond, box ir.Value, isTagged bool) bool {
	if callee := f.Prog.Symbols[fn.Callee(fn.Def(cond))].Func; callee != nil && callee.Library && callee.HasBody() {
		return false
	}
	tested, _, isNullTest := fn.NullTest(cond)
	call, _ := callOf(fn, tested)
	made, _ := callOf(fn, box)
	if isNullTest && fn.Def(tested).Flags&ir.Failure != 0 && tested != box && (!slices.Contains(fn.List(fn.Def(call)), box) || fn.Def(fn.Def(call).A).Op == ir.OpMethod && fn.Def(fn.Def(call).A).A == box) {
		return false // a call that does not get it, or a method of its own, has not failed
	}
	if fn.Def(made).Op == ir.OpCall && fn.Results(made) == 2 && cond == made+1 {
		return false // there is one
	}
	for k := 0; fn.Def(made).Op == ir.OpCall && fn.Def(box).Flags&ir.Failure == 0 && k < fn.Results(made); k++ {
		if inspects(fn, cond, made+ir.Value(k), true) {
			return true
		}
	}
	if load := fn.Def(box); isTagged && load.Op == ir.OpLoad && fn.Def(load.A).Op == ir.OpOffset && fn.Def(load.A).Aux != 0 && !f.modelAt(fn, fn.Root(load.A)).Effect.GivesSlot() {
		return inspects(fn, cond, fn.Root(load.A), false)
	}
	return inspects(fn, cond, box, true)
}

// boxBehind returns the box that a value is loaded from, or else the value.
func (f *Finder) boxBehind(site ir.Site) ir.Site {
	if fn := f.Prog.Symbols[site.Func].Func; fn.Def(site.Index).Op == ir.OpLoad && fn.Def(site.Index).Flags&ir.Final != 0 {
		site.Index = fn.Root(fn.Def(site.Index).A)
	}
	return site
}

// story returns the events of a box from the step at which it is made.
func (f *Finder) story(start *step, t ir.DynType) []symex.Event {
	if t.Sym == f.Prog.Decoded {
		return append([]symex.Event{{Kind: symex.Loaded, Site: start.site}}, start.events()...)
	}
	return append([]symex.Event{{Kind: symex.Created, Site: start.site, Type: t}}, start.events()...)
}
