package cxx

import (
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

// Cast applies a dynamic_cast, or reads a distance from the vtable.
func (a *abi) Cast(t ir.DynType, c ir.Cast) (int64, ir.Answer) {
	if c.Kind == ir.AdjustCast {
		if distance := a.number(t.Sym, t.Off+c.Selector); distance.Sym == ir.SymInt {
			return distance.Off, ir.Yes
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

// completeClass returns the class of the complete object, or nil if the vtable does not say.
func (a *abi) completeClass(t ir.DynType) *typeInfo { return a.types[a.read(t.Sym, t.Off-a.word).Sym] }

// dynamicCast follows [expr.dynamic.cast]: first the downcast, then the crosscast.
func (a *abi) dynamicCast(t ir.DynType, c ir.Cast) (int64, verdict) {
	class, from, to := a.completeClass(t), a.types[c.From], a.types[c.To]
	toTop := a.number(t.Sym, t.Off-2*a.word)
	if class == nil || from == nil || to == nil || toTop.Sym != ir.SymInt {
		return 0, undecided
	}
	l, source := a.layoutOf(class, t.Sym), -1
	for _, i := range l.find(from) {
		if l.parts[i].offset == -toTop.Off {
			source = i
		}
	}
	if source < 0 || l.broken {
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
		return l.parts[around[0]].offset + toTop.Off, succeeds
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
	return l.parts[targets[0]].offset + toTop.Off, succeeds
}

// WhyNot explains a failed dynamic_cast.
func (a *abi) WhyNot(t ir.DynType, c ir.Cast) (brief, step string) {
	class, from, to := a.TypeName(t), a.Name(c.From), a.Name(c.To)
	switch _, v := a.dynamicCast(t, c); v {
	case ambiguous:
		brief = fmt.Sprintf("%s has more than one %s", withArticle(class), to)
	case hiddenSource:
		brief = fmt.Sprintf("%s is not a public base of %s", from, class)
	case hiddenTarget:
		brief = fmt.Sprintf("%s is not a public base of %s", to, class)
	default:
		brief = fmt.Sprintf("%s is not %s", withArticle(class), withArticle(to))
		return brief, fmt.Sprintf("dynamic_cast<%s*> fails: %s", to, a.ancestry(t, a.types[c.To], brief))
	}
	return brief, fmt.Sprintf("dynamic_cast<%s*> fails: %s", to, brief)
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
