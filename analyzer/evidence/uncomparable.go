package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// uncomparable looks for a box that gets to a comparison or a map, and cannot be compared.
func (f *Finder) uncomparable(at ir.Site) (producer, bool) {
	fn, call := f.Prog.At(at)
	var boxes []ir.Value // each must have the type
	switch args, effect := fn.List(call), f.modelAt(fn, at.Index).Effect; {
	case effect == ir.Same && (!args[2].IsConst() || fn.Const(args[2]).Off != 0):
		boxes = args[:2]
	case effect >= ir.Lookup && effect <= ir.Remove && ir.FieldKind(fn.Const(args[3]).Off) == ir.BoxField:
		_, parts := boxAt(fn, args[2])
		for _, store := range parts { // of a key that is a struct
			if part := fn.Def(store); part.Flags&ir.Pointer != 0 {
				if s, ok := f.uncomparableIn(at, part.B); ok {
					return s, true
				}
			}
		}
		boxes = args[2:3]
	default:
		return producer{}, false
	}
	return f.uncomparableIn(at, boxes...)
}

// uncomparableIn looks for a type that cannot be compared, and that each of some operands may have.
func (f *Finder) uncomparableIn(at ir.Site, boxes ...ir.Value) (producer, bool) {
	types := f.typesAt(ir.Site{Func: at.Func, Index: boxes[0]})
	for _, t := range types {
		if _, isComparable := f.Prog.Language.Contents(t); isComparable || len(types) > maxTypes || t.Sym == f.Prog.Decoded {
			continue
		}
		if !slices.Contains(f.typesAt(ir.Site{Func: at.Func, Index: boxes[len(boxes)-1]}), t) {
			continue
		}
		starts := make([]*step, len(boxes))
		for i, box := range boxes {
			last := &step{site: ir.Site{Func: at.Func, Index: box}, use: use{at: at.Index}}
			if !f.getsPast(last, t, false) {
				return producer{}, false
			}
			starts[i] = f.boxWalk(t, true).before(last)
		}
		// What is compared with is most often an earlier one of the same, kept where no walk leads.
		if start := cmp.Or(starts...); start != nil && !f.asksFirst(at) {
			return producer{Class: t, Events: f.story(start, t)}, true
		}
	}
	return producer{}, false
}

// asksFirst reports whether a site is reached only after asking whether a value can be compared.
func (f *Finder) asksFirst(at ir.Site) bool {
	shape := f.shapeOf(at.Func)
	for cond := range shape.conditions(use{at: at.Index}) {
		if call := shape.f.Def(cond); call.Op == ir.OpCall && strings.HasSuffix(f.Prog.Language.Name(shape.f.Callee(call)), "Comparable") {
			return true
		}
	}
	return false
}
