package cxx

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A verdict is the outcome of a dynamic_cast, with the reason for a failure.
type verdict uint8

const (
	undecided verdict = iota
	succeeds
	unrelated
	ambiguous
	hiddenSource // the operand's class is not a public base
	hiddenTarget // the target class is not a public base
)

// Cast applies a dynamic_cast, or a conversion that cannot fail.
func (a *abi) Cast(t ir.DynType, c ir.Cast) (int64, ir.Answer) {
	if c.Kind == ir.AdjustCast {
		if delta, ok := a.adjust(t, c); ok {
			return delta, ir.Yes
		}
		return 0, ir.Unsure
	}
	switch delta, v := a.dynamicCast(t, c); v {
	case undecided:
		return 0, ir.Unsure
	case succeeds:
		return delta, ir.Yes
	}
	return 0, ir.No
}

// adjust returns the distance that a selector names. Without one, it returns that from what is
// thrown to what a handler gets, from a whole object to its only part of some class, or from a part
// to the whole.
func (a *abi) adjust(t ir.DynType, c ir.Cast) (int64, bool) {
	switch class := a.completeClass(t); {
	case c.From != 0:
		return a.toHandler(t, a.types[c.From], a.types[c.To])
	case c.To != 0:
		part := cmp.Or(a.types[c.To], a.owners[c.To])
		if class == nil || len(a.layoutOf(class, t.Sym).find(part)) != 1 {
			return 0, false
		}
		return a.layoutOf(class, t.Sym).distance(0, part)
	}
	distance := a.number(t.Sym, t.Off+cmp.Or(c.Selector, -2*a.word))
	return distance.Off, distance.Sym == ir.SymInt
}

// completeClass returns the class of the complete object, or nil if the vtable does not say.
func (a *abi) completeClass(t ir.DynType) *typeInfo {
	if class := a.owners[t.Sym]; class != nil && !class.inferred {
		return class
	}
	return a.types[a.read(t.Sym, t.Off-a.word).Sym]
}

// dynamicCast follows [expr.dynamic.cast]: first the downcast, then the crosscast.
func (a *abi) dynamicCast(t ir.DynType, c ir.Cast) (int64, verdict) {
	if c.From == 0 {
		return a.exactCast(t, ir.DynType{Sym: c.To, Off: c.Selector})
	}
	from, to := a.types[c.From], a.types[c.To]
	l, source := a.locate(t, from)
	if source < 0 || to == nil {
		return 0, undecided
	}
	targets := l.find(to)
	var around []int
	for _, i := range targets {
		if l.derives(i, source, false) {
			around = append(around, i)
		}
	}
	switch {
	case len(around) == 1 && l.derives(around[0], source, true):
		return l.parts[around[0]].offset - l.parts[source].offset, succeeds
	case l.mayHide(to, from):
		return 0, undecided
	case len(targets) == 0:
		return 0, unrelated
	case len(targets) > 1:
		return 0, ambiguous
	case !l.derives(0, source, true):
		return 0, hiddenSource
	case !l.derives(0, targets[0], true):
		return 0, hiddenTarget
	}
	return l.parts[targets[0]].offset - l.parts[source].offset, succeeds
}

// exactCast is a cast to a final class that succeeds for just one vtable pointer.
func (a *abi) exactCast(t, wanted ir.DynType) (int64, verdict) {
	switch toTop := a.number(t.Sym, t.Off-2*a.word); {
	case t == wanted && toTop.Sym == ir.SymInt:
		return toTop.Off, succeeds
	case t == wanted || t.Sym == 0:
		return 0, undecided
	case t.Sym == wanted.Sym:
		return 0, hiddenSource
	}
	return 0, unrelated
}

// WhyNot explains a failed dynamic_cast.
func (a *abi) WhyNot(t ir.DynType, c ir.Cast) (brief, step string) {
	class, from, to := a.TypeName(t), a.Name(c.From), a.Name(c.To)
	fails := fmt.Sprintf("dynamic_cast<%s%c> fails: ", to, "*&"[ir.Bool(c.Throws)])
	switch _, v := a.dynamicCast(t, c); v {
	case ambiguous:
		brief = fmt.Sprintf("%s has more than one %s", withArticle(class), to)
	case hiddenSource:
		brief = fmt.Sprintf("%s is not a public base of %s", cmp.Or(from, "the operand"), class)
	case hiddenTarget:
		brief = fmt.Sprintf("%s is not a public base of %s", to, class)
	default:
		brief = fmt.Sprintf("%s is not %s", withArticle(class), withArticle(to))
		return brief, fails + a.ancestry(t, cmp.Or(a.types[c.To], a.owners[c.To]), brief)
	}
	return brief, fails + brief
}

// ancestry says how the class of t stands to a class that it does not derive from.
func (a *abi) ancestry(t ir.DynType, to *typeInfo, otherwise string) string {
	class := a.completeClass(t)
	switch {
	case class == nil || to == nil:
		return otherwise
	case inherits(to, class):
		return fmt.Sprintf("%s is only a base of %s", class.name(), to.name())
	case len(class.bases) == 0:
		return otherwise
	}
	var bases []string
	for _, b := range class.bases {
		bases = append(bases, b.class.name())
	}
	return fmt.Sprintf("%s derives from %s, not %s", class.name(), strings.Join(bases, " and "), to.name())
}

func withArticle(name string) string {
	if name != "" && strings.Contains("AEIOaeio", name[:1]) {
		return "an " + name
	}
	return "a " + name
}
