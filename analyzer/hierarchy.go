package analyzer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/frontend/ir"
)

// The bounds of a report.Hierarchy. A larger picture would explain nothing.
const (
	maxTypes       = 16
	maxTargets     = 3 // two already show that a base is ambiguous
	maxMethods     = 12
	maxNameRunes   = 200
	maxReasonRunes = 1000
)

// hierarchy shows the types of a failed cast. It is nil for any other event, and if they are not known.
func (t *teller) hierarchy(e witness.Event) *report.Hierarchy {
	if e.Kind != witness.CastFails || e.Type.Sym == 0 {
		return nil
	}
	m := t.prog.Language.Mismatch(e.Type, e.Cast)
	if len(m.Parts) == 0 {
		return nil
	}
	h := &report.Hierarchy{Reason: shorten(t.castFailure(e), maxReasonRunes), Types: shownTypes(m.Parts), Methods: shownMethods(m.Methods)}
	h.OmittedTypes, h.OmittedMethods = len(m.Parts)-len(h.Types), len(m.Methods)-len(h.Methods)
	return h
}

func shownTypes(parts []ir.TypePart) (types []report.Type) {
	shown := chooseParts(parts)
	for _, i := range shown {
		p := parts[i]
		types = append(types, report.Type{Name: shorten(p.Name, maxNameRunes), IsSource: p.IsSource, IsTarget: p.IsTarget, Bases: shownBases(parts, shown, i)})
	}
	return types
}

// chooseParts returns the indices of the parts to show, in order: the object, the source and the
// targets; then, while there is room, what lies between them; then other bases, nearest first.
func chooseParts(parts []ir.TypePart) []int {
	shown, targets := []int{0}, 0
	for i, p := range parts {
		targets += int(ir.Bool(p.IsTarget))
		if i > 0 && (p.IsSource || p.IsTarget && targets <= maxTargets) {
			shown = append(shown, i)
		}
	}
	derived := make([][]int, len(parts))
	for i, p := range parts {
		for _, b := range p.Bases {
			derived[b.Part] = append(derived[b.Part], i)
		}
	}
	add := func(i int) {
		if len(shown) < maxTypes && !slices.Contains(shown, i) {
			shown = append(shown, i)
		}
	}
	for n := 0; n < len(shown); n++ {
		for _, i := range derived[shown[n]] {
			add(i)
		}
	}
	for n := 0; n < len(shown); n++ {
		for _, b := range parts[shown[n]].Bases {
			add(b.Part)
		}
	}
	slices.Sort(shown)
	return shown
}

// shownBases returns the nearest bases of a part that are shown. One that is reached through omitted
// parts is public if any way to it is, and virtual if the last step is.
func shownBases(parts []ir.TypePart, shown []int, of int) (bases []report.Base) {
	type way struct {
		part        int
		isNonPublic bool
	}
	seen, work := map[way]bool{{part: of}: true}, []way{{part: of}}
	for n := 0; n < len(work); n++ {
		for _, b := range parts[work[n].part].Bases {
			next := way{b.Part, work[n].isNonPublic || !b.IsPublic}
			index, isShown := slices.BinarySearch(shown, b.Part)
			switch i := slices.IndexFunc(bases, func(b report.Base) bool { return b.Type == index }); {
			case !isShown:
				if !seen[next] {
					seen[next], work = true, append(work, next)
				}
			case i >= 0:
				bases[i].IsNonPublic = bases[i].IsNonPublic && next.isNonPublic
			default:
				bases = append(bases, report.Base{Type: index, IsVirtual: b.IsVirtual, IsNonPublic: next.isNonPublic, IsIndirect: n > 0})
			}
		}
	}
	return bases
}

// shownMethods puts first the methods that make the cast fail, so that it is others that are omitted.
func shownMethods(demands []ir.Demand) (methods []report.Method) {
	demands = slices.SortedStableFunc(slices.Values(demands), func(a, b ir.Demand) int {
		return cmp.Or(cmp.Compare(ir.Bool(a.IsMet), ir.Bool(b.IsMet)), strings.Compare(a.Name, b.Name))
	})
	for _, d := range demands[:min(len(demands), maxMethods)] {
		presence := report.Missing
		if d.IsMet {
			presence = report.Present
		} else if d.HasOther {
			presence = report.Different
		}
		methods = append(methods, report.Method{Name: shorten(d.Name, maxNameRunes), Presence: presence})
	}
	return methods
}

// shorten bounds a text. It also makes it valid UTF-8, which alone survives JSON.
func shorten(text string, limit int) string {
	runes := []rune(text)
	if len(runes) > limit {
		runes = append(runes[:limit-1], '…')
	}
	return string(runes)
}
