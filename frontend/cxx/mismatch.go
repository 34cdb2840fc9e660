package cxx

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Mismatch lists the subobjects of an object, and adds the target class if it is none of them.
func (a *abi) Mismatch(t ir.DynType, c ir.Cast) ir.Mismatch {
	whole, target := a.completeClass(t), cmp.Or(a.types[c.To], a.owners[c.To])
	if whole == nil || target == nil && c.Kind == ir.CheckedCast {
		return ir.Mismatch{}
	}
	l := a.layoutOf(whole, t.Sym)
	_, source := a.locate(t, a.types[c.From])
	if c.Kind == ir.AdjustCast { // no class is cast from; the outermost part at the address says where that is
		source = slices.IndexFunc(l.parts, func(p part) bool { return !l.broken && p.offset == a.offsetOf(t) })
	}
	parts := make([]ir.TypePart, len(l.parts))
	partOf := map[*typeInfo]int{} // the one that stands for a class among the bases of the target
	for i, p := range l.parts {
		parts[i] = ir.TypePart{IsSource: i == source, IsTarget: p.class == target}
		first, isRepeated := partOf[p.class]
		if isRepeated {
			parts[i].Name = parts[first].Name
		} else {
			parts[i].Name = partName(p.class)
		}
		if !isRepeated || i == source {
			partOf[p.class] = i
		}
		for j, e := range p.bases {
			parts[i].Bases = append(parts[i].Bases, ir.Derivation{Part: e.part, IsVirtual: p.class.bases[j].virtual, IsPublic: e.public})
		}
	}
	var added []*typeInfo
	add := func(class *typeInfo) int {
		if _, ok := partOf[class]; !ok {
			partOf[class], added = len(parts), append(added, class)
			parts = append(parts, ir.TypePart{Name: partName(class), IsTarget: class == target})
		}
		return partOf[class]
	}
	if target != nil {
		add(target)
	}
	for i := 0; i < len(added); i++ {
		var bases []ir.Derivation
		for _, b := range added[i].bases {
			bases = append(bases, ir.Derivation{Part: add(b.class), IsVirtual: b.virtual, IsPublic: b.public})
		}
		parts[partOf[added[i]]].Bases = bases
	}
	return ir.Mismatch{Parts: parts}
}

func partName(class *typeInfo) string {
	if class.mangled == "" {
		return "an unknown class"
	}
	return class.name()
}
