package llvm

import (
	"math"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// maxClassParts bounds the description of a class. A larger one admits anything.
const maxClassParts = 512

// classOf describes a named struct, or the elements of an array of them. For other types it
// returns nil.
func (m *module) classOf(t *typ) *ir.Class {
	for m.measure(t).kind == arrayType {
		t = t.elem
	}
	if t.kind != structType || t.name == "" || t.class != nil {
		return t.class
	}
	// What holds no pointer may lie between words, where the alias analysis cannot place it.
	c := &ir.Class{Name: className(t.name), Size: t.size, Strict: m.strictTypes()}
	if c.Parts = append(c.Parts, ir.ClassPart{Name: c.Name}); !strings.Contains(t.name, ".base") {
		c.Parts[0].Size = uint32(t.size)
	}
	c.Strict = c.Strict && (t.align >= m.pointer.size || t.size >= m.pointer.size && m.hasPointer(t))
	_, name, _ := strings.Cut(t.name, ".")
	c.Library = strings.HasPrefix(name, "std::") || strings.HasPrefix(name, "__gnu_cxx::")
	c.IsInstance = c.Strict && strings.Contains(strings.Replace(name, ".base", "", 1), ".") && !strings.HasPrefix(name, "anon.")
	m.addParts(c, t)
	if !m.isCxx && !m.optimised {
		c.Scalars = appendScalars(nil, t, 0)
	}
	if strings.HasPrefix(t.name, "union.") || isLarge(c) {
		c.Parts, c.Open, c.Arrays = c.Parts[:1:1], []ir.Range{{End: t.size}}, []ir.Range{{End: t.size}}
	}
	if strings.HasPrefix(t.name, "struct.__gnu_cxx::__aligned_") { // where libstdc++ keeps the value of a node
		c.Open = []ir.Range{{End: t.size, Single: true}}
	}
	t.class = c
	return c
}

// maxScalars bounds the start of a struct by which it is compared with others.
const maxScalars = 32

// appendScalars takes the first element of an array for all of it.
func appendScalars(to []ir.Scalar, t *typ, off int64) []ir.Scalar {
	switch {
	case len(to) == maxScalars || off > math.MaxInt32:
	case t.kind == arrayType:
		return appendScalars(to, t.elem, off)
	case t.kind == structType:
		for i, field := range t.fields {
			to = appendScalars(to, field, off+t.offsets[i])
		}
	default:
		return append(to, ir.Scalar{Off: int32(off), Size: uint8(t.size), IsPointer: t.kind == pointerType})
	}
	return to
}

func isLarge(c *ir.Class) bool { return max(len(c.Parts)+len(c.Open), len(c.Arrays)) > maxClassParts }

// strictTypes reports whether the types in a module's instructions are those of C++ source.
// llvm-link merges structs that merely look alike.
func (m *module) strictTypes() bool { return m.isCxx && !m.optimised && !m.linked }

func (m *module) hasPointer(t *typ) bool {
	for _, leaf := range m.leavesOf(t) {
		if leaf.flags&ir.Pointer != 0 {
			return true
		}
	}
	return false
}

func (m *module) addParts(c *ir.Class, t *typ) {
	for i, field := range t.fields {
		off, inner := t.offsets[i], m.classOf(field)
		if field.kind == arrayType {
			c.Arrays = append(c.Arrays, ir.Range{Start: off, End: off + max(field.size, 1)})
		}
		if inner == nil {
			if field.kind == arrayType && field.elem.kind != pointerType && field.size >= m.pointer.size {
				c.Open = append(c.Open, ir.Range{Start: off, End: off + field.size})
			}
			continue
		}
		if isLarge(c) {
			return
		}
		if c.Strict && inner.Strict {
			c.Members = append(c.Members, ir.ClassPart{Off: off, Name: inner.Name})
		}
		c.Include(off, inner)
	}
}

// className undoes what clang adds to the name of a class: "struct.", and ".base" or ".12". The
// path in the name of a lambda is left out too, as it differs between units.
func className(name string) uint32 {
	_, name, _ = strings.Cut(unescape(name), ".")
	name, _, _ = strings.Cut(name, ".")
	name, _, _ = strings.Cut(name, " at ")
	return ir.ClassName(name)
}
