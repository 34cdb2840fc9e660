package golang

import (
	"fmt"
	"go/types"
	"hash/crc32"

	"github.com/pegaa/pegaa/frontend/ir"
)

const (
	wordSize = 8
	wordBits = 64

	// maxLeaves bounds the scalars that a value is split into.
	maxLeaves = 24
	// maxSize is where the size of a type stops counting.
	maxSize = 1 << 30
)

// A Scalar is the kind of one ir value.
type Scalar struct {
	Bits  uint8
	Flags ir.Flags
}

var (
	number  = Scalar{Bits: wordBits}
	pointer = Scalar{wordBits, ir.Pointer}
	truth   = Scalar{Bits: 1}
)

// A leaf is a scalar in a value.
type leaf struct {
	Scalar
	off     int64
	field   int64     // off with array indexes as zero, from the start of its shared field if it has one
	class   *ir.Class // of that field, or else of the struct that it is in
	kind    ir.FieldKind
	isSlice bool // it is the address of a slice's elements
}

// A layout says how the values of a type are held.
type layout struct {
	size, align int64
	leaves      []leaf // in memory; nil if there are too many
	isLarge     bool
	offsets     []int64     // of the fields of a struct
	class       *ir.Class   // of a struct; for one whose fields are shared, all of them at any depth
	fields      []*ir.Class // of each of those
}

// scalars returns what a value is made of outside memory.
func (l *layout) scalars() []leaf {
	if l.isLarge {
		return []leaf{{Scalar: pointer}}
	}
	return l.leaves
}

// stride is the distance between the elements of an array. None is 0, so that each has an address.
func (l *layout) stride() int64 { return max(l.size, 1) }

func (u *lowerer) layout(t types.Type) *layout {
	l := u.layouts[t]
	if l == nil {
		l = u.newLayout(t)
		u.layouts[t] = l
	}
	return l
}

func (u *lowerer) newLayout(t types.Type) *layout {
	l := &layout{align: 1}
	switch under := t.Underlying().(type) {
	case *types.Basic:
		return basicLayout(under)
	case *types.Slice:
		return words(leaf{Scalar: pointer, isSlice: true}, leaf{Scalar: number}, leaf{Scalar: number})
	case *types.Interface:
		return words(leaf{Scalar: pointer, kind: ir.BoxField})
	case *types.Struct:
		u.layOutStruct(l, t, under)
	case *types.Tuple:
		for v := range under.Variables() {
			l.leaves = append(l.leaves, u.layout(v.Type()).scalars()...)
		}
	case *types.Array:
		element := u.layout(under.Elem())
		l.size, l.align, l.class = min(min(under.Len(), maxSize)*element.stride(), maxSize), element.align, element.class
		if l.isLarge = element.isLarge || under.Len() > maxLeaves || int(under.Len())*len(element.leaves) > maxLeaves; !l.isLarge {
			for i := range under.Len() {
				for _, f := range element.leaves {
					f.off += i * element.stride()
					l.leaves = append(l.leaves, f)
				}
			}
		}
	default:
		return words(leaf{Scalar: pointer})
	}
	l.size = alignUp(l.size, l.align)
	return l
}

// layOutStruct shares the fields of the user's structs. Those of the standard library, which are
// mostly containers for any use, are told apart by object.
func (u *lowerer) layOutStruct(l *layout, t types.Type, fields *types.Struct) {
	name := crc32.ChecksumIEEE([]byte(u.typeKey(t)))
	l.class = &ir.Class{Name: name, Parts: []ir.ClassPart{{Name: name}}}
	for field := range fields.Fields() {
		inner, first := u.layout(field.Type()), len(l.leaves)
		class := u.sharedField(field)
		if class != nil {
			class.Fields[0].Struct = append(l.fields, class)[0].Name
		}
		if l.add(inner, class); class != nil {
			l.fields, l.class.Fields = append(l.fields, class), append(l.class.Fields, class.Fields...)
		}
		if isShared(inner.class) && len(l.class.Fields) < maxSharedFields {
			l.class.Fields = append(l.class.Fields, inner.class.Fields...)
		}
		for i := first; i < len(l.leaves); i++ {
			if !isShared(l.leaves[i].class) {
				l.leaves[i].class = l.class
			}
		}
	}
	l.class.Size = alignUp(l.size, l.align)
}

// maxSharedFields keeps structs that nest each other many times over from listing millions.
const maxSharedFields = 1 << 12

func isShared(c *ir.Class) bool { return c != nil && c.Fields != nil }

// sharedField returns the class of a field, or nil if it is not shared. It goes by the declaration,
// which the types that are defined from each other have in common.
func (u *lowerer) sharedField(field *types.Var) *ir.Class {
	pkg := field.Pkg()
	if pkg == nil || pkg.Path() == standInPath || u.IsStandard(pkg) && !u.IsOwn(pkg) {
		return nil
	}
	at := u.prog.Fset.Position(field.Origin().Pos())
	if at.Line > 1<<16 { // as in export data
		at.Line = 1
	}
	name := crc32.ChecksumIEEE(fmt.Appendln(nil, pkg.Path(), baseName(at.Filename), at.Line, field.Name(), u.typeKey(field.Type())))
	return &ir.Class{Name: name, Parts: []ir.ClassPart{{Name: name}}, Fields: []ir.SharedField{{Name: name, IsOpen: field.Exported() || !u.IsOwn(pkg)}}}
}

// fieldAt returns where field i of a struct is, as an OpOffset says it.
func (l *layout) fieldAt(i int) leaf {
	if len(l.fields) == len(l.offsets) {
		return leaf{off: l.offsets[i], class: l.fields[i]}
	}
	return leaf{off: l.offsets[i], field: l.offsets[i], class: l.class}
}

// add puts a field at the end of a struct. Its class is nil unless it is shared.
func (l *layout) add(field *layout, class *ir.Class) {
	off := alignUp(l.size, field.align)
	l.offsets, l.size, l.align = append(l.offsets, off), min(off+field.size, maxSize), max(l.align, field.align)
	for _, f := range field.leaves {
		switch f.off += off; {
		case isShared(f.class):
		case class != nil:
			f.class = class
		default:
			f.field += off
		}
		l.leaves = append(l.leaves, f)
	}
	if l.isLarge = l.isLarge || field.isLarge || len(l.leaves) > maxLeaves; l.isLarge {
		l.leaves = nil
	}
}

func alignUp(n, to int64) int64 { return (n + to - 1) / to * to }

func words(leaves ...leaf) *layout {
	for i := range leaves {
		leaves[i].off, leaves[i].field = int64(i)*wordSize, int64(i)*wordSize
	}
	return &layout{size: int64(len(leaves)) * wordSize, align: wordSize, leaves: leaves}
}

var basicSizes = types.SizesFor("gc", "amd64")

func basicLayout(t *types.Basic) *layout {
	t = types.Default(t).Underlying().(*types.Basic)
	switch info := t.Info(); {
	case info&types.IsString != 0:
		return words(leaf{Scalar: number, kind: ir.WordField})
	case info&types.IsComplex != 0:
		part := leaf{Scalar: Scalar{wordBits, ir.Float}, kind: ir.FloatField}
		return words(part, part)
	case info&(types.IsBoolean|types.IsNumeric) == 0:
		return words(leaf{Scalar: pointer})
	}
	size := basicSizes.Sizeof(t)
	f := leaf{Scalar: Scalar{Bits: uint8(8 * size)}}
	if t.Info()&types.IsBoolean != 0 {
		f.Bits = 1
	} else if t.Info()&types.IsFloat != 0 {
		f.Flags, f.kind = ir.Float, ir.FloatField
	}
	return &layout{size: size, align: size, leaves: []leaf{f}}
}

func hasPointers(l *layout) bool {
	for _, f := range l.scalars() {
		if f.Flags&ir.Pointer != 0 {
			return true
		}
	}
	return false
}

func is(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// elementOf returns what a pointer points to, or what a slice, an array, a map or a channel holds.
func elementOf(t types.Type) types.Type {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return types.Typ[types.Byte]
}

var errorType = types.Universe.Lookup("error").Type()
