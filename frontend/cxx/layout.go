package cxx

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A layout lists the subobjects of a complete object. The first is the object itself.
type layout struct {
	parts  []part
	broken bool // a virtual base could not be placed, or the hierarchy is absurd
}

// A part is a subobject. Two of one class never share an offset.
type part struct {
	class  *typeInfo
	offset int64
	bases  []partEdge
}

type partEdge struct {
	part   int
	public bool
}

// maxParts bounds a layout, which doubles with each level of a repeated base.
const maxParts = 1 << 14

type layoutKey struct {
	class  *typeInfo
	vtable ir.Sym // places the virtual bases; during construction it is not the class's own
}

// farApart separates the virtual bases in a layout that has no vtable to place them.
const farApart = 1 << 40

func (a *abi) layoutOf(class *typeInfo, vtable ir.Sym) *layout {
	key := layoutKey{class, vtable}
	if l, ok := a.layouts.Load(key); ok {
		return l.(*layout)
	}
	type place struct {
		class  *typeInfo
		offset int64
	}
	l := &layout{parts: []part{{class: class}}}
	index := map[place]int{{class, 0}: 0}
	var virtual []*typeInfo
	for i := 0; i < len(l.parts) && !l.broken; i++ {
		for _, b := range l.parts[i].class.bases {
			at := place{b.class, l.parts[i].offset + b.offset}
			if b.virtual && vtable == 0 {
				if !slices.Contains(virtual, b.class) {
					virtual = append(virtual, b.class)
				}
				at.offset = int64(slices.Index(virtual, b.class)+1) * farApart
			} else if b.virtual {
				distance := a.virtualBaseOffset(vtable, l.parts[i].offset, b.offset)
				at.offset, l.broken = l.parts[i].offset+distance.Off, l.broken || distance.Sym != ir.SymInt
			}
			j, seen := index[at]
			if !seen {
				j, index[at] = len(l.parts), len(l.parts)
				l.parts = append(l.parts, part{class: at.class, offset: at.offset})
			}
			l.parts[i].bases = append(l.parts[i].bases, partEdge{j, b.public})
		}
		l.broken = l.broken || len(l.parts) > maxParts
	}
	a.layouts.Store(key, l)
	return l
}

// virtualBaseOffset reads a slot of the vtable that serves the subobject at the given offset.
func (a *abi) virtualBaseOffset(vtable ir.Sym, subobject, slot int64) ir.Const {
	if v := a.prog.Symbols[vtable].Var; v != nil {
		for _, link := range v.Links {
			if a.types[link.To.Sym] != nil && a.number(vtable, link.Off-a.word) == (ir.Const{Off: -subobject}) {
				return a.number(vtable, link.Off+a.word+slot)
			}
		}
	}
	return ir.Const{Sym: ir.SymUnknown}
}

// number reads an offset from a vtable, where zero is written as a null pointer.
func (a *abi) number(vtable ir.Sym, off int64) ir.Const {
	c := a.read(vtable, off)
	if c.Sym == ir.SymNull {
		c.Sym = ir.SymInt
	}
	return c
}

// find returns the subobjects of a class.
func (l *layout) find(class *typeInfo) (found []int) {
	for i, p := range l.parts {
		if p.class == class {
			found = append(found, i)
		}
	}
	return found
}

// distance returns how far it is from a subobject to its first base of some class.
func (l *layout) distance(from int, base *typeInfo) (int64, bool) {
	for _, i := range l.find(base) {
		if !l.broken && l.derives(from, i, false) {
			return l.parts[i].offset - l.parts[from].offset, true
		}
	}
	return 0, false
}

// locate returns the layout of an object of type t, and the subobject of some class that t is the
// type of, or -1.
func (a *abi) locate(t ir.DynType, class *typeInfo) (*layout, int) {
	whole, toTop := a.completeClass(t), a.number(t.Sym, t.Off-2*a.word)
	if whole == nil || toTop.Sym != ir.SymInt {
		return nil, -1
	}
	l := a.layoutOf(whole, t.Sym)
	return l, slices.IndexFunc(l.parts, func(p part) bool { return !l.broken && p.class == class && p.offset == -toTop.Off })
}

// derives reports whether the subobject to is from or a base of it, by public steps only if asked.
func (l *layout) derives(from, to int, public bool) bool {
	seen, work := map[int]bool{from: true}, []int{from}
	for len(work) > 0 && !seen[to] {
		at := work[len(work)-1]
		work = work[:len(work)-1]
		for _, e := range l.parts[at].bases {
			if !seen[e.part] && (e.public || !public) {
				seen[e.part], work = true, append(work, e.part)
			}
		}
	}
	return seen[to]
}

// inherits reports whether class is base, or has it among its known bases.
func inherits(class, base *typeInfo) bool {
	seen, work := map[*typeInfo]bool{class: true}, []*typeInfo{class}
	for len(work) > 0 && !seen[base] {
		at := work[len(work)-1]
		work = work[:len(work)-1]
		for _, b := range at.bases {
			if !seen[b.class] {
				seen[b.class], work = true, append(work, b.class)
			}
		}
	}
	return seen[base]
}

// mayHide reports whether target could be among the unknown bases of a class that is defined
// elsewhere. It cannot be a base of notIn, if that is given.
func (l *layout) mayHide(target, notIn *typeInfo) bool {
	for _, p := range l.parts {
		if p.class.opaque && !target.local && !inherits(target, p.class) && (notIn == nil || !inherits(notIn, p.class)) {
			return true
		}
	}
	return false
}
