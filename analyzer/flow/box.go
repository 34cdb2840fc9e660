package flow

import (
	"fmt"
	"slices"

	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Suspicion is a fault that no path proves, but that the program does nothing to rule out.
type Suspicion struct {
	Kind   witness.FaultKind
	Class  ir.DynType
	Events []witness.Event
	Debug  string
}

// Suspect looks for a suspicion at a site in doubt. The pointer is the one that it accesses, if any.
func (f *Finder) Suspect(at ir.Site, pointer ir.Value) (Suspicion, bool) {
	if _, in := f.Prog.At(at); in.Flags&ir.Asserted != 0 {
		return f.FailedAssertion(at)
	} else if pointer == ir.None {
		return f.Uncomparable(at)
	}
	for _, find := range [...]func(ir.Site, ir.Value) (Suspicion, bool){f.TypedNil, f.FallenThrough, f.UnsetMap} {
		if s, ok := find(at, pointer); ok {
			return s, true
		}
	}
	return Suspicion{}, false
}

func (f *Finder) typesAt(site ir.Site) []ir.DynType {
	set := f.pointsTo(site)
	types, ok := f.types[set]
	if !ok {
		if f.types == nil {
			f.types = map[encode.Set][]ir.DynType{}
		}
		types, _ = f.Facts.Types(set)
		f.types[set] = types
	}
	return types
}

// maxStores bounds how often a box is followed through memory.
const maxStores = 3

// boxWalk returns a walk that follows the boxes of one type back to where they are made.
func (f *Finder) boxWalk(t ir.DynType) *walk {
	return &walk{
		Finder: f, maxStores: maxStores,
		carries: func(site ir.Site) bool { return slices.Contains(f.typesAt(site), t) },
		admits:  func(s *step) bool { return f.getsPast(s, t) },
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
func (f *Finder) getsPast(s *step, t ir.DynType) bool {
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
		} else if cast, _ := castOf(cond); cast == nil && f.mayTell(fn, cond, box) {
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

// mayTell reports whether a condition may depend on the type of a box.
func (f *Finder) mayTell(fn *ir.Func, cond, box ir.Value) bool {
	if callee := f.Prog.Symbols[fn.Callee(fn.Def(cond))].Func; callee != nil && callee.Library && callee.HasBody() {
		return false
	}
	tested, _, isNullTest := fn.NullTest(cond)
	call, _ := callOf(fn, tested)
	made, _ := callOf(fn, box)
	if isNullTest && fn.Def(tested).Flags&ir.Failure != 0 && (call == made || fn.Def(fn.Def(call).A).Op == ir.OpMethod && fn.Def(fn.Def(call).A).A == box) {
		return false // its maker, or a method of its own, has not failed
	}
	if fn.Def(made).Op == ir.OpCall && fn.Results(made) == 2 && cond == made+1 {
		return false // there is one
	}
	for k := 0; fn.Def(made).Op == ir.OpCall && k < fn.Results(made); k++ {
		if inspects(fn, cond, made+ir.Value(k), true) {
			return true
		}
	}
	if load := fn.Def(box); load.Op == ir.OpLoad && fn.Def(load.A).Aux != 0 && !f.modelAt(fn, fn.Root(load.A)).Effect.GivesSlot() {
		return inspects(fn, cond, fn.Root(load.A), false)
	}
	return inspects(fn, cond, box, true)
}

// story returns the events of a box from the step at which it is made.
func (f *Finder) story(start *step, t ir.DynType) []witness.Event {
	if t.Sym == f.Prog.Decoded {
		return append([]witness.Event{{Kind: witness.Loaded, Site: start.site}}, start.events()...)
	}
	return append([]witness.Event{{Kind: witness.Created, Site: start.site, Type: t}}, start.events()...)
}

// FailedAssertion looks for a box that gets to an asserted cast, and fails it.
func (f *Finder) FailedAssertion(at ir.Site) (Suspicion, bool) {
	fn, in := f.Prog.At(at)
	site := ir.Site{Func: at.Func, Index: fn.CastBehind(in.A)}
	if site.Index == ir.None || fn.IsInstance {
		return Suspicion{}, false
	}
	cast, d := fn.Def(site.Index), f.Facts.Dynamic(site)
	box := ir.Site{Func: at.Func, Index: cast.A}
	c, types := fn.Casts[cast.Imm], f.typesAt(box)
	passes := slices.ContainsFunc(types, func(t ir.DynType) bool { return !slices.Contains(d.Failing, t) })
	isInterface := slices.ContainsFunc(types, func(t ir.DynType) bool { return t.Sym != c.To && !slices.Contains(d.Failing, t) })
	isBare := true
	for range f.shapeOf(at.Func).conditions(use{at: at.Index}) {
		isBare = false
	}
	var best *step
	var found Suspicion
	for _, t := range types {
		isAlike := f.Prog.Language.IsAlike(t, c)
		if !slices.Contains(d.Failing, t) || len(types) > maxMixed && (!isAlike || passes && len(types) > maxTypes) {
			continue
		}
		w := f.boxWalk(t)
		w.isDirect = true
		start := w.before(&step{site: box, use: use{at: site.Index}})
		if start == nil || best != nil && !isAlike {
			continue
		}
		isChosen := start.stores > 0 || slices.ContainsFunc(start.events(), func(e witness.Event) bool { return e.Kind == witness.Returned })
		isOptional := isInterface && (isBare || start.stores == 0)
		if passes && !start.isKeyed && (len(types) > maxMixed || isChosen && !isAlike && !isOptional) {
			continue
		}
		fails := witness.Event{Kind: witness.CastFails, Site: site, Type: t, Cast: c}
		best, found = start, Suspicion{Kind: witness.FailedAssertion, Class: t, Events: append(f.story(start, t), fails)}
		found.Debug = fmt.Sprintf(" {alike=%t pass=%t all=%d unk=%t st=%d len=%d bare=%t keyed=%t}", isAlike, passes, len(types), d.Unknown, start.stores, len(start.events()), isBare, start.isKeyed)
	}
	return found, best != nil
}

// A value with more than maxMixed types is taken to be meant for any, and one with more than
// maxTypes is not looked into.
const (
	maxMixed = 3
	maxTypes = 24
)

// Uncomparable looks for a box that gets to a comparison or a map, and cannot be compared.
func (f *Finder) Uncomparable(at ir.Site) (Suspicion, bool) {
	fn, call := f.Prog.At(at)
	var boxes []ir.Value // each must have the type
	switch args, effect := fn.List(call), f.modelAt(fn, at.Index).Effect; {
	case effect == ir.Same && (!args[2].IsConst() || fn.Const(args[2]).Off != 0):
		boxes = args[:2]
	case effect >= ir.Lookup && effect <= ir.Remove && ir.FieldKind(fn.Const(args[3]).Off) == ir.BoxField:
		boxes = args[2:3]
	default:
		return Suspicion{}, false
	}
	types := f.typesAt(ir.Site{Func: at.Func, Index: boxes[0]})
	for _, t := range types {
		if _, isComparable := f.Prog.Language.Contents(t); isComparable || len(types) > maxTypes || t.Sym == f.Prog.Decoded {
			continue
		}
		var start *step
		if !slices.ContainsFunc(boxes, func(box ir.Value) bool {
			start = f.boxWalk(t).before(&step{site: ir.Site{Func: at.Func, Index: box}, use: use{at: at.Index}})
			return start == nil
		}) {
			return Suspicion{Kind: witness.Uncomparable, Class: t, Events: f.story(start, t)}, true
		}
	}
	return Suspicion{}, false
}
