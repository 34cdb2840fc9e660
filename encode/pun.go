package encode

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// C lets code take an object for any struct. But the analysis itself brings each object that passes through a
// void* or a union to the casts that are meant for all the others, and if it followed those, soon every pointer
// would point to everything. So an object is taken for another struct only on evidence, and the fields of both
// then lie over each other by offset. Without evidence the access gets a type-based location: one for each field
// of the struct, whichever object it is in. What is stored through that field is still read through it.

// A pun is an address that is taken for a struct that is not known to be there.
type pun struct {
	at    location
	class *ir.Class
}

// An accessInC selects a field of a struct of C through some pointers.
type accessInC struct {
	base    node
	class   *ir.Class
	weighed int // how many locations the base had when none of its puns had evidence left
}

// puns is the state of the decisions on puns.
type puns struct {
	believed  map[pun]ir.Answer // Unsure until the solver has found all that it can without it
	undecided []pun
	accesses  []accessInC
	typeBased map[*ir.Class]int32
}

// isOfC reports whether a class is a struct of C, as the source names it. c may be nil.
func isOfC(c *ir.Class) bool { return c != nil && len(c.Scalars) > 0 }

// fieldInC returns the location of a field of a struct at an address, unless that has yet to be decided.
func (e *encoder) fieldInC(o location, c *ir.Class, field int64) (location, bool) {
	id, at := e.locations[o].object, placedClass{int64(e.locations[o].off), c}
	e.spend(len(e.objects[id].puns))
	switch obj := &e.objects[id]; {
	case id == 0 || obj.endsBefore(at, field, e.word):
	case obj.has(at, field):
		return e.field(id, at.off+field)
	default:
		answer, ok := e.puns.believed[pun{o, c}]
		if !ok {
			e.puns.believed[pun{o, c}], e.puns.undecided = ir.Unsure, append(e.puns.undecided, pun{o, c})
		}
		if answer == ir.Unsure {
			return 0, false
		}
	}
	if e.puns.typeBased[c] == 0 {
		e.puns.typeBased[c] = e.newObject(object{isTypeBased: true, size: c.Size, classes: only(c)})
	}
	return e.field(e.puns.typeBased[c], field)
}

// copied returns the node of an argument of a memcpy. In C a copy of a known size is an access too, of any
// struct of that size.
func (e *encoder) copied(c *call, arg int, size extent) node {
	f := c.caller.body
	if op := f.Def(f.List(c.in)[arg]).Op; !f.Lenient || f.Optimised || e.prog.Managed || int64(size) <= e.word || op == ir.OpOffset || op == ir.OpAlloc {
		return c.args[arg]
	}
	return e.shift(c.args[arg], label{class: e.canonical(&ir.Class{Size: int64(size), Scalars: []ir.Scalar{{}}})})
}

// isAnyStruct reports whether a class stands for each struct of its size.
func isAnyStruct(c *ir.Class) bool { return len(c.Parts) == 0 }

// isString reports whether a location is that of a string literal.
func (e *encoder) isString(info locationInfo) bool {
	if info.kind != textLocation {
		return false
	}
	v := e.prog.Symbols[info.index].Var
	return v.Class == nil && int64(len(v.Data)) >= v.Size-1 && !slices.Contains(v.Data[:max(v.Size-1, 0)], 0)
}

// endsBefore reports whether a field lies past the end of the object, or of its first element.
func (obj *object) endsBefore(at placedClass, field, word int64) bool {
	if obj.size == 0 || obj.size < word && obj.isHeap { // a buffer of bytes, perhaps
		return false
	}
	return at.off+field > obj.size || at.off+field == obj.size && !at.class.InArray(field) || obj.size < min(word, at.class.Size)
}

// has reports whether a field belongs to a struct that the object is known or believed to have.
func (obj *object) has(at placedClass, field int64) bool {
	covers := func(known placedClass) bool {
		inside := at.off - known.off
		return inside >= 0 && hasPart(known.class, inside, at.class) ||
			inside <= 0 && field+inside >= 0 && field+inside < known.class.Size && hasPart(at.class, -inside, known.class)
	}
	return slices.ContainsFunc(obj.classes, covers) || slices.ContainsFunc(obj.puns, covers)
}

// hasPart reports whether one class is, or is a member of, another at an offset.
func hasPart(outer *ir.Class, off int64, inner *ir.Class) bool {
	return off == 0 && outer == inner || slices.ContainsFunc(outer.Parts, func(p ir.ClassPart) bool {
		return p.Off == off && int64(p.Size) == inner.Size && (p.Name == inner.Name || isAnyStruct(inner))
	})
}
