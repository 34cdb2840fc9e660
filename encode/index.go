package encode

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// offset returns the node of an OpOffset.
func (b *body) offset(v ir.Value, in *ir.Instr) node {
	if class := b.f.Classes[in.Aux]; class != nil && class.Fields != nil {
		return b.fieldBasedOffset(in, class)
	}
	if b.steps(v) {
		return b.index(in.A, max(in.Imm, -in.Imm))
	}
	base, l := b.value(in.A), b.fieldLabel(in)
	if b.isField(v) {
		return b.shift(base, l)
	}
	// The elements of an array in the wrong struct lie over any of the fields that are really there.
	return b.mayOverrun(b.shift(base, l), overrun{base: base, stride: 1, class: l.class})
}

func (b *body) fieldLabel(offset *ir.Instr) label {
	class := b.canonical(b.f.Classes[offset.Aux])
	return label{off: offset.Imm, class: class, member: b.exactMember(class, offset.Imm)}
}

// steps reports whether an OpOffset moves a pointer through an array in a loop.
func (b *body) steps(v ir.Value) bool {
	in := b.f.Def(v)
	phi := b.f.Def(in.A)
	return in.Imm != 0 && phi.Op == ir.OpPhi && slices.Contains(b.f.List(phi), v)
}

// isField reports whether its label says all that an OpOffset does.
func (b *body) isField(v ir.Value) bool {
	in := b.f.Def(v)
	class := b.f.Classes[in.Aux]
	return !b.steps(v) && (class == nil || class.Strict || b.f.Optimised || !class.InArray(int64(in.Imm)))
}

// index returns the node of an element of the array at base. In optimised code constant indexes
// look like fields, so there each later field at a multiple of the stride is an element too.
func (b *body) index(base ir.Value, stride int32) node {
	n := b.value(base)
	if !b.f.Optimised && stride > 0 {
		return b.mayOverrun(n, overrun{base: n, stride: stride})
	}
	if int64(stride) < b.word {
		return n
	}
	return b.elements(n, stride)
}

// elements returns a node that holds n, and the fields that lie a multiple of a stride after that.
func (e *encoder) elements(n node, stride int32) node {
	if n == noNode {
		return n
	}
	elements := e.engine.NewNode()
	e.assign(n, elements)
	e.watch(n, func(o location) {
		e.listen(o, unknownExtent, func(field location, distance int32) {
			if distance%stride == 0 {
				e.engine.Hold(elements, field)
			}
		})
	})
	return elements
}

// An overrun is an access to an array that may find no such array, and so reach other fields.
type overrun struct {
	base, out node
	stride    int32
	class     *ir.Class // that has the array, or nil for plain arithmetic
}

// mayOverrun returns a node that holds n, and later the fields that an access overruns into.
func (e *encoder) mayOverrun(n node, s overrun) node {
	if n == noNode {
		return n
	}
	s.out = e.engine.NewNode()
	e.assign(n, s.out)
	e.overruns = append(e.overruns, s)
	return s.out
}

// admitOverruns lets an access that has found nothing but variables without its array reach each of
// their fields, and reports whether there was one. Beside a real array, such variables are far more
// likely to have been mixed in by the analysis, and following them would mix everything.
func (e *encoder) admitOverruns() (admitted bool) {
	pending := e.overruns
	e.overruns = nil
	for _, s := range pending {
		var found []location
		fits := false
		for o := range e.engine.Origins(e.setOf(s.base)) {
			if info := e.locations[o]; info.kind > failedLocation {
				if fits = !e.leavesField(s, info); fits {
					break
				}
				found = append(found, o)
			}
		}
		if !fits && found == nil {
			e.overruns = append(e.overruns, s)
		}
		for i := 0; !fits && i < len(found); i++ {
			admitted = true
			e.spread(s, e.locations[found[i]])
		}
	}
	return admitted
}

func (e *encoder) leavesField(s overrun, at locationInfo) bool {
	layout, off := e.objects[at.object].layout, int64(at.off)
	switch {
	case layout == nil || layout.Size <= e.word:
		return false
	case s.class != nil:
		return !layout.Admits(off, s.class.Name)
	}
	return int64(s.stride) < layout.Size && !layout.InArray(off) && !layout.InArray(off+e.word-1)
}

func (e *encoder) spread(s overrun, from locationInfo) {
	start, _ := e.field(from.object, 0)
	e.listen(start, unknownExtent, func(field location, off int32) {
		if (off-from.off)%s.stride == 0 {
			e.engine.Hold(s.out, field)
		}
	})
}

// selectsSubobject reports whether an OpIndex moves to the part of an object whose method is then called,
// as a pointer to a member function does.
func (b *body) selectsSubobject(v ir.Value) bool {
	return b.movesBytesFor(v, func(use ir.Instr) bool { return use.Op == ir.OpMethod })
}

// selectsField reports whether an OpIndex moves by bytes to where a pointer is then read or written, as
// an offsetof in a table does, or a pointer to a data member.
func (b *body) selectsField(v ir.Value) bool {
	return !b.f.Optimised && !b.prog.Managed && b.movesBytesFor(v, func(use ir.Instr) bool {
		return (use.Op == ir.OpLoad || use.Op == ir.OpStore) && use.Flags&ir.Pointer != 0
	})
}

// movesBytesFor reports whether an OpIndex counts bytes, and is soon the address for some instruction.
func (b *body) movesBytesFor(v ir.Value, is func(use ir.Instr) bool) bool {
	const reach = 16 // instructions
	return b.f.Instrs[v].Imm == 1 && slices.ContainsFunc(b.f.Instrs[v:min(int(v)+reach, len(b.f.Instrs))], func(in ir.Instr) bool {
		return in.A == v && is(in)
	})
}

// subobjects returns the node of the objects at a value, and of each of their parts that has a type.
func (b *body) subobjects(object ir.Value) node {
	e, from, out := b.encoder, b.value(object), b.engine.NewNode()
	e.assign(from, out)
	e.eachType(from, b.typeUse(object), func(key dynType) {
		for _, facet := range e.prog.Language.Facets(key.Type) {
			if facet.Off != 0 {
				e.assign(e.shift(key.objects, label{off: int32(facet.Off)}), out)
			}
		}
	})
	return out
}
