package diagnostic

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/symex"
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

// hierarchyOf shows the types of the cast behind a fault. It is nil if there is none, or they are not known.
func (b *Builder) hierarchyOf(fault *symex.Fault, cause symex.Event) *report.Hierarchy {
	if fault.UsedAs != "" {
		return b.misuse(fault)
	}
	if i := slices.IndexFunc(fault.Events, func(e symex.Event) bool { return e.Cast.Throws }); i >= 0 && cause.Kind == symex.Thrown {
		cause = fault.Events[i]
	}
	return b.hierarchy(cause)
}

// hierarchy shows the types of a failed cast. It is nil for any other event, and if they are not known.
func (b *Builder) hierarchy(e symex.Event) *report.Hierarchy {
	if e.Kind != symex.CastFails || e.Type.Sym == 0 {
		return nil
	}
	return shownMismatch(b.Prog.Language.Mismatch(e.Type, e.Cast), b.castFailure(e))
}

// misuse sets an object beside the class that it is used as. Where the program has no dynamic type
// for that class, its bases are not known, and it stands apart.
func (b *Builder) misuse(fault *symex.Fault) *report.Hierarchy {
	if fault.Class.Sym == 0 {
		return nil
	}
	lang, cast, as := b.Prog.Language, ir.Cast{Kind: ir.AdjustCast}, fault.UsedAs
	if class := b.classUsedAt(fault.Site); class != nil {
		if types := lang.Complete(class.Name); len(types) == 1 {
			cast.To, as = types[0].Sym, lang.TypeName(types[0])
		}
	}
	m := lang.Mismatch(fault.Class, cast)
	if len(m.Parts) == 0 {
		return nil
	}
	if cast.To == 0 {
		m.Parts = append(m.Parts, ir.TypePart{Name: as, IsTarget: true})
	}
	owner := "the " + m.Parts[0].Name
	if i := slices.IndexFunc(m.Parts, func(p ir.TypePart) bool { return p.IsSource }); i > 0 {
		owner = "the " + m.Parts[i].Name + " in " + owner
	}
	h := shownMismatch(m, "the address of "+owner+" is used as that of "+as)
	h.IsUnchecked = true
	return h
}

// classUsedAt returns the class whose field an instruction selects, or that the call after it takes
// the instruction's object for. It is nil if the code does not show it.
func (b *Builder) classUsedAt(site ir.Site) *ir.Class {
	f, use := b.Prog.At(site)
	if use.Op == ir.OpOffset {
		return f.Classes[use.Aux]
	}
	call := site.Index
	for f.Def(call).Op == ir.OpUse {
		call++
	}
	callee := b.Prog.Symbols[f.Callee(f.Def(call))].Func
	if f.Def(call).Op != ir.OpCall || callee == nil {
		return nil
	}
	param := ir.Value(slices.Index(f.List(f.Def(call)), use.A) + 1)
	for _, in := range callee.Instrs {
		// A smaller class is only a base of the one that the callee asks for.
		if in.Op == ir.OpOffset && in.A == param && in.Aux != 0 && callee.Classes[in.Aux].Size >= int64(use.Imm) {
			return callee.Classes[in.Aux]
		}
	}
	return nil
}

// shownMismatch bounds a mismatch. It is nil if that has no parts.
func shownMismatch(m ir.Mismatch, reason string) *report.Hierarchy {
	if len(m.Parts) == 0 {
		return nil
	}
	h := report.Hierarchy{Reason: reason, Types: shownTypes(m.Parts), Methods: shownMethods(m.Methods)}
	h.OmittedTypes, h.OmittedMethods = len(m.Parts)-len(h.Types), len(m.Methods)-len(h.Methods)
	h = h.Abridged(maxNameRunes)
	h.Reason = shorten(h.Reason, maxReasonRunes)
	return &h
}

func shownTypes(parts []ir.TypePart) (types []report.Type) {
	shown := chooseParts(parts)
	for _, i := range shown {
		p := parts[i]
		types = append(types, report.Type{Name: p.Name, IsSource: p.IsSource, IsTarget: p.IsTarget, Bases: shownBases(parts, shown, i)})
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
		methods = append(methods, report.Method{Name: d.Name, Presence: presence})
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
