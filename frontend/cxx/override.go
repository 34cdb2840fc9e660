package cxx

import (
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A familyTree holds the classes whose vtables the program defines.
type familyTree struct {
	all      []ir.DynType           // the address points of complete objects
	untyped  []ir.DynType           // those whose bases neither a type_info nor a constructor shows
	vtables  map[uint32][]ir.Sym    // by each ir.Static.Name that their class goes by
	classes  map[uint32][]*typeInfo // likewise
	contains map[*typeInfo][]placed // where each class is a subobject
}

// A placed is an offset in the complete objects that have a vtable.
type placed struct {
	vtable ir.Sym
	offset int64
}

// staticNames returns the names that debug information and LLVM's structs may have for a class.
func staticNames(mangled string) [2]uint32 {
	source := strings.TrimPrefix(demangle.Filter("_ZTI"+mangled, demangle.MaxLength(maxNameBits)), "typeinfo for ")
	return [2]uint32{ir.ClassName("_ZTS" + mangled), ir.ClassName(strings.ReplaceAll(source, "[abi:cxx11]", ""))}
}

func (a *abi) growTree() *familyTree {
	tree := &familyTree{vtables: map[uint32][]ir.Sym{}, classes: map[uint32][]*typeInfo{}, contains: map[*typeInfo][]placed{}}
	for sym := range ir.Sym(len(a.prog.Symbols)) {
		mangled, ok := strings.CutPrefix(a.prog.Symbols[sym].Name, "_ZTV")
		if !ok {
			continue
		}
		points := a.addressPoints(sym)
		if len(points) == 0 {
			continue
		}
		tree.all = append(tree.all, points...)
		for _, name := range staticNames(mangled) {
			tree.vtables[name] = append(tree.vtables[name], sym)
		}
		parts := a.layoutOf(a.owners[sym], sym).parts
		if a.owners[sym].inferred && slices.ContainsFunc(parts, func(p part) bool { return p.class.opaque }) {
			tree.untyped = append(tree.untyped, points...)
			continue
		}
		for _, p := range parts {
			if tree.contains[p.class] == nil {
				for _, name := range staticNames(p.class.mangled) {
					tree.classes[name] = append(tree.classes[name], p.class)
				}
			}
			tree.contains[p.class] = append(tree.contains[p.class], placed{sym, p.offset})
		}
	}
	return tree
}

// addressPoints returns the types in a vtable. Each follows a type_info, or the null in its place.
func (a *abi) addressPoints(vtable ir.Sym) (points []ir.DynType) {
	v := a.prog.Symbols[vtable].Var
	if v == nil || !v.Defined {
		return nil
	}
	for _, link := range v.Links {
		t := ir.DynType{Sym: vtable, Off: link.Off + a.word}
		if a.types[link.To.Sym] != nil || link.To.Sym == ir.SymNull && a.Method(t, 0) != 0 && a.number(vtable, link.Off-a.word).Sym == ir.SymInt {
			points = append(points, t)
		}
	}
	return points
}

// offsetOf returns how far into its complete object the subobject with type t lies.
func (a *abi) offsetOf(t ir.DynType) int64 { return -a.number(t.Sym, t.Off-2*a.word).Off }

// Facets returns the address points of t's vtable.
func (a *abi) Facets(t ir.DynType) (facets []ir.Facet) {
	for _, point := range a.addressPoints(t.Sym) {
		facets = append(facets, ir.Facet{Off: a.offsetOf(point) - a.offsetOf(t), Type: point})
	}
	return facets
}

// Complete finds the vtable of a class by its name.
func (a *abi) Complete(name uint32) (types []ir.DynType) {
	for _, vtable := range a.tree().vtables[name] {
		types = append(types, a.addressPoints(vtable)[0])
	}
	return types
}

// Subtypes finds a class among the bases of each other. One with internal linkage is closed. A class
// whose bases are not known may have any.
func (a *abi) Subtypes(s ir.Static) (types []ir.DynType, closed bool) {
	tree := a.tree()
	classes := tree.classes[s.Name]
	if class := a.types[s.Descriptor]; class != nil {
		classes = []*typeInfo{class}
	} else if s.Name == 0 {
		return tree.all, false
	}
	closed = len(classes) > 0
	for _, class := range classes {
		closed = closed && class.local
		for _, at := range tree.contains[class] {
			for _, t := range a.addressPoints(at.vtable) {
				if off := a.offsetOf(t); off == at.offset+int64(s.Off) || s.Off == ir.VirtualBase && a.inVirtualBase(t, class) {
					types = append(types, t)
				}
			}
		}
	}
	if closed { // no object has an abstract class, and no unknown class inherits from it
		return slices.DeleteFunc(types, a.isAbstract), true
	}
	return append(types, tree.untyped...), false
}

// Excludes looks for the static class among the bases of an object, if those are all known. A descriptor is
// that of the very subobject that has t.
func (a *abi) Excludes(s ir.Static, t ir.DynType) bool {
	classes, whole, toTop := a.tree().classes[s.Name], a.completeClass(t), a.number(t.Sym, t.Off-2*a.word)
	if class := a.types[s.Descriptor]; class != nil {
		classes = []*typeInfo{class}
	}
	if len(classes) == 0 || whole == nil || toTop.Sym != ir.SymInt {
		return false
	}
	l := a.layoutOf(whole, t.Sym)
	return !l.broken && !slices.ContainsFunc(l.parts, func(p part) bool {
		return p.class.opaque || p.class.inferred || (s.Descriptor == 0 || p.offset == -toTop.Off) &&
			slices.ContainsFunc(classes, func(class *typeInfo) bool { return class.mangled == p.class.mangled })
	})
}

// inVirtualBase reports whether t may be the type of a subobject that a class reaches through a
// virtual base.
func (a *abi) inVirtualBase(t ir.DynType, class *typeInfo) bool {
	l := a.layoutOf(a.owners[t.Sym], t.Sym)
	for _, p := range l.parts {
		for i, edge := range p.bases {
			if !p.class.bases[i].virtual || !inherits(class, p.class) {
				continue
			}
			for j, inner := range l.parts {
				if inner.offset == a.offsetOf(t) && l.derives(edge.part, j, false) {
					return true
				}
			}
		}
	}
	return false
}

func (a *abi) isAbstract(t ir.DynType) bool {
	return slices.ContainsFunc(a.prog.Symbols[t.Sym].Var.Links, func(link ir.Link) bool {
		f := a.prog.Symbols[link.To.Sym].Func
		return f != nil && f.Model != nil && f.Model.Effect == ir.PureVirtual
	})
}
