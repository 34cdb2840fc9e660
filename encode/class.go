package encode

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A placedClass is a class at an offset in an object.
type placedClass struct {
	off   int64
	class *ir.Class
}

// isDeclared reports whether a class is one that the source names, and so says something of its object.
func isDeclared(c *ir.Class) bool {
	return c != nil && (c.Strict || isOfC(c) && !isAnyStruct(c))
}

func only(c *ir.Class) []placedClass {
	if !isDeclared(c) {
		return nil
	}
	return []placedClass{{0, c}}
}

// admits reports whether the field at an offset in a class can be accessed at off in the object.
//
// Every downcast and every void* hands its user objects of classes that it is not for. If their
// fields were followed, unrelated pointers would mix until everything pointed to everything.
func (obj *object) admits(off int64, c *ir.Class, field int64) bool {
	if obj.size > 0 && off+field >= obj.size && c.Strict {
		return false
	}
	covered := false
	for _, known := range obj.classes {
		inside := off - known.off
		if obj.isOccupied(known, inside) {
			continue
		}
		if inside >= 0 && known.class.Holds(inside, c) || inside <= 0 && c.Holds(-inside, known.class) {
			return true
		}
		if obj.size == 0 && inside >= 0 && known.class.Admits(inside, c.Name) { // its last buffer may be longer than declared
			return true
		}
		covered = covered || known.class.Strict && inside >= 0 && inside < known.class.Size
	}
	return !covered || !c.Strict
}

// isOccupied reports whether an offset in a class lies in its room for one value, of which some part is known.
func (obj *object) isOccupied(known placedClass, inside int64) bool {
	return len(obj.classes) > 1 && slices.ContainsFunc(known.class.Open, func(r ir.Range) bool {
		return r.Single && inside >= r.Start && inside < r.End && slices.ContainsFunc(obj.classes, func(p placedClass) bool {
			return p != known && p.off >= known.off+r.Start && p.off < known.off+r.End
		})
	})
}

// holds reports whether the object may have so many bytes from an offset on.
func (obj *object) holds(off, size int32) bool {
	return obj.size == 0 || int64(off)+int64(size) <= obj.size
}

// A classKey tells classes apart well enough for one to stand for its copies in other units.
type classKey struct {
	name, parts uint32
	size        int64
	strict      bool
}

func (e *encoder) canonical(c *ir.Class) *ir.Class {
	if c == nil {
		return nil
	}
	key := classKey{name: c.Name, size: c.Size, strict: c.Strict}
	for _, part := range c.Parts {
		key.parts = 31*key.parts + part.Name + uint32(part.Off) + part.Size
	}
	for _, s := range c.Scalars {
		key.parts = 31*key.parts + uint32(s.Off) + uint32(s.Size) + uint32(ir.Bool(s.IsPointer))
	}
	if e.classes[key] == nil {
		e.classes[key] = c
	}
	return e.classes[key]
}

// Bounds on the search for the classes in an object, which starts where it is allocated.
const (
	classSearchLength = 200 // instructions
	classSearchDepth  = 16  // constructors
)

// classesAt adds to found the classes that a new object is used as by its maker and its constructors.
func (e *encoder) classesAt(f *ir.Func, object ir.Value, depth int, found []placedClass) []placedClass {
	add := func(off int64, c *ir.Class) {
		if !isDeclared(c) {
			return
		}
		for i, p := range found {
			if filled := e.filled(p.class, off-p.off, c); filled != nil {
				found[i].class = filled
				return
			}
			if filled := e.filled(c, p.off-off, p.class); filled != nil {
				c = filled
			}
		}
		// What lives in a union or a buffer today may be something else tomorrow.
		if placed := (placedClass{off, c}); !slices.ContainsFunc(found, placed.isCoveredBy) {
			found = append(slices.DeleteFunc(found, func(p placedClass) bool { return p.isCoveredBy(placed) }), placed)
		}
	}
	for v := int(object) + 1; v < min(len(f.Instrs), int(object)+classSearchLength); v++ {
		switch in := &f.Instrs[v]; {
		case in.Op == ir.OpOffset:
			if base, off := foldedBase(f, in.A); base == object {
				add(off, f.Classes[in.Aux])
			}
		case in.Op == ir.OpCall && in.Imm > 0 && depth < classSearchDepth:
			if base, off := foldedBase(f, f.List(in)[0]); base == object {
				for _, p := range e.builtBy(f.Callee(in), depth) {
					add(off+p.off, p.class)
				}
			}
		}
	}
	return found
}

// isCoveredBy reports whether a class says nothing that another does not.
func (p placedClass) isCoveredBy(outer placedClass) bool {
	inside := p.off - outer.off
	isRoom := func(r ir.Range) bool { return r.Single && inside >= r.Start && inside < r.End }
	return inside >= 0 && outer.class.Admits(inside, p.class.Name) && (hasPart(outer.class, inside, p.class) || !slices.ContainsFunc(outer.class.Open, isRoom))
}

func (e *encoder) filled(outer *ir.Class, off int64, inner *ir.Class) *ir.Class {
	return e.canonical(outer.Filled(off, inner))
}

func (e *encoder) builtBy(sym ir.Sym, depth int) []placedClass {
	f := e.prog.Symbols[sym].Func
	if f == nil || !f.HasBody() || f.Role != ir.Constructor && !f.Library || len(f.Params) == 0 {
		return nil
	}
	classes, ok := e.built[sym]
	if !ok {
		e.built[sym] = nil
		classes = e.classesAt(f, 1, depth+1, nil)
		e.built[sym] = classes
	}
	return classes
}

// foldedBase strips offsets and indexes from an address, taking the indexes as zero.
func foldedBase(f *ir.Func, v ir.Value) (base ir.Value, off int64) {
	for in := f.Def(v); in.Op == ir.OpOffset || in.Op == ir.OpIndex; in = f.Def(v) {
		if v = in.A; in.Op == ir.OpOffset {
			off += int64(in.Imm)
		}
	}
	return v, off
}
