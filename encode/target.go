package encode

import (
	"cmp"
	"iter"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A TargetKind says what sort of thing a pointer may point to.
type TargetKind uint8

// The kinds of target.
const (
	NullTarget       TargetKind = iota
	FailedCastTarget            // the null of the cast at Site
	SymbolTarget                // the function or global Site.Func
	AllocatedTarget             // what Site allocates
	OutsideTarget               // something that the program did not make
)

// A Target is a member of a Set.
type Target struct {
	Kind  TargetKind
	Site  ir.Site
	Off   int64        // rounded down to a word, and with array indexes as zero
	Types []ir.DynType // that a complete object has there

	location location
}

// Is reports whether two targets are one.
func (t Target) Is(other Target) bool { return t.location == other.location }

// Members returns what is in a set.
func (f *Facts) Members(s Set) iter.Seq[Target] {
	return func(yield func(Target) bool) {
		for o := range f.engine.Origins(s) {
			if !yield(f.target(o)) {
				return
			}
		}
	}
}

func (f *Facts) target(o location) Target {
	info := f.locations[o]
	obj := &f.objects[info.object]
	t := Target{Kind: AllocatedTarget, Site: obj.site, Off: int64(info.off), Types: f.typesOf(o), location: o}
	switch {
	case info.kind == nullLocation:
		t.Kind = NullTarget
	case info.kind == failedLocation:
		t.Kind, t.Site = FailedCastTarget, f.casts[info.index]
	case info.kind == codeLocation || info.kind == textLocation:
		t.Kind, t.Site = SymbolTarget, ir.Site{Func: ir.Sym(info.index)}
	case obj.site.Func == 0:
		t.Kind = OutsideTarget
	case obj.site.Index == ir.None:
		t.Kind = SymbolTarget
	}
	return t
}

// Holds reports whether a set has a target.
func (f *Facts) Holds(s Set, t Target) bool { return f.engine.Has(s, t.location) }

// MayBe reports whether a target of unknown identity may really be another. Outside objects may
// be each other, and the users of a library may pass in whatever they can reach.
func (f *Facts) MayBe(unknown, other Target) bool {
	a, b := f.locations[unknown.location], f.locations[other.location]
	if unknown.Kind != OutsideTarget || a.object == b.object {
		return false
	}
	return f.objects[b.object].outside || len(f.prog.Main) == 0 && f.escapes[b.object]
}

// Contents returns what the words that a set points to may hold.
func (f *Facts) Contents(s Set) (sets []Set) {
	for o := range f.engine.Origins(s) {
		if f.locations[o].object != 0 {
			sets = append(sets, f.engine.SetOf(f.engine.Cell(o)))
		}
	}
	return sets
}

// A Word is one place in memory.
type Word location

// Words returns the places in a set, or none if there are more than some number.
func (f *Facts) Words(s Set, most int) (words []Word) {
	for o := range f.engine.Origins(s) {
		if f.locations[o].object != 0 {
			if words = append(words, Word(o)); len(words) > most {
				return nil
			}
		}
	}
	return words
}

// Types returns the types of the objects in a set, in order.
func (f *Facts) Types(s Set) (types []ir.DynType) {
	for o := range f.engine.Origins(s) {
		types = append(types, f.typesOf(o)...)
	}
	slices.SortFunc(types, func(a, b ir.DynType) int { return cmp.Or(cmp.Compare(a.Sym, b.Sym), cmp.Compare(a.Off, b.Off)) })
	return slices.DeleteFunc(slices.Compact(types), func(t ir.DynType) bool { return t.Sym == 0 })
}
