package llvm

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A dataLayout holds the sizes and alignments that a module's "target datalayout" sets.
type dataLayout struct {
	pointers map[int64]*typ     // by address space
	aligns   map[alignKey]int64 // in bytes
}

type alignKey struct {
	kind byte // 'i', 'f' or 'v', as in the layout string
	bits int64
}

// setLayout applies a layout string over the defaults of the LLVM Language Reference.
func (m *module) setLayout(spec string, at int) {
	m.layout = dataLayout{pointers: map[int64]*typ{}, aligns: map[alignKey]int64{}}
	for item := range strings.SplitSeq("p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32-"+spec, "-") {
		parts := strings.Split(item, ":")
		if len(parts) < 2 || parts[0] == "" || !strings.Contains("pifv", item[:1]) {
			continue
		}
		number := func(i int) int64 {
			n, err := strconv.ParseUint(parts[min(i, len(parts)-1)], 10, 16)
			if err != nil || n == 0 || n%8 != 0 {
				m.failAt(at, "the data layout has a bad size in %s", excerpt(item))
			}
			return int64(n)
		}
		head, _ := leadingNumber(strings.TrimLeft(parts[0][1:], "ue"))
		if item[0] != 'p' {
			m.layout.aligns[alignKey{item[0], head}] = number(1) / 8
			continue
		}
		t := &typ{kind: pointerType, bits: min(number(1), 64), size: number(1) / 8, align: number(2) / 8, measured: true}
		m.layout.pointers[head] = t
	}
	m.pointer = m.layout.pointers[0]
	has := func(item string) bool { return slices.Contains(strings.Split(spec, "-"), item) }
	m.target = ir.Target{PointerBits: uint8(m.pointer.bits), IsBigEndian: has("E"), IsWindows: has("m:w") || has("m:x"), IsApple: has("m:o")}
}

func (m *module) pointerIn(space int64) *typ {
	if m.layout.pointers[space] == nil {
		m.layout.pointers[space] = new(*m.pointer)
	}
	return m.layout.pointers[space]
}

// alignOf returns the alignment of a number or a vector.
func (l *dataLayout) alignOf(kind byte, width int64) int64 {
	if align, ok := l.aligns[alignKey{kind, width}]; ok {
		return align
	}
	if kind != 'i' {
		return 1 << bits.Len64(uint64(max((width+7)/8, 1)-1))
	}
	// An integer is aligned like the next wider one that is listed, or else like the widest.
	var wider, widest int64
	for key := range l.aligns {
		if key.kind == 'i' {
			widest = max(widest, key.bits)
			if key.bits > width && (wider == 0 || key.bits < wider) {
				wider = key.bits
			}
		}
	}
	if wider == 0 {
		wider = widest
	}
	return l.aligns[alignKey{'i', wider}]
}

func roundUp(n, align int64) int64 { return (n + align - 1) / align * align }

// measure computes the size, the alignment and the field offsets of t, and returns t.
func (m *module) measure(t *typ) *typ {
	if t.measured {
		return t
	}
	m.nest() // this also stops a struct that contains itself
	if t.bodyAt != 0 {
		m.define(t)
	}
	t.size, t.align, t.offsets = 0, 1, nil
	switch t.kind {
	case intType:
		t.size, t.align = (t.bits+7)/8, m.layout.alignOf('i', t.bits)
	case floatType:
		t.size, t.align = t.bits/8, m.layout.alignOf('f', t.bits)
	case pointerType:
		t.size, t.align = m.pointer.size, m.pointer.align
	case arrayType, vectorType:
		elem := m.measure(t.elem)
		if t.count > maxTypeSize/max(elem.size, 1) {
			m.failAt(m.at, "a type is larger than %d bytes", maxTypeSize)
		}
		t.size, t.align = t.count*elem.size, elem.align
		if t.kind == vectorType {
			t.size, t.align = (t.count*elem.bits+7)/8, m.layout.alignOf('v', t.count*elem.bits)
		}
	case structType:
		m.measureStruct(t)
	}
	t.size, t.measured = roundUp(t.size, t.align), true
	m.depth--
	return t
}

func (m *module) measureStruct(t *typ) {
	offsets, size, align := make([]int64, len(t.fields)), int64(0), int64(1)
	for i, field := range t.fields {
		if m.measure(field); !t.packed {
			size, align = roundUp(size, field.align), max(align, field.align)
		}
		offsets[i] = size
		if size += field.size; size > maxTypeSize {
			m.failAt(m.at, "a type is larger than %d bytes", maxTypeSize)
		}
	}
	t.offsets, t.size, t.align = offsets, size, align
}

// A leaf is one of the scalars that a value is split into.
type leaf struct {
	off   int64
	field int64 // off with array indexes as zero
	bits  uint8
	flags ir.Flags
}

// maxLeaves bounds the splitting. Of a larger value, only the start is followed.
const maxLeaves = 64

// leavesOf returns the scalars of t in memory order. Numbers wider than 64 bits, and vectors of
// narrower elements, are cut into words.
func (m *module) leavesOf(t *typ) []leaf {
	if t.leaves != nil {
		return t.leaves
	}
	m.measure(t)
	leaves := []leaf{}
	include := func(part *typ, off, field int64) {
		for _, l := range m.leavesOf(part) {
			if len(leaves) < maxLeaves {
				leaves = append(leaves, leaf{l.off + off, l.field + field, l.bits, l.flags})
			}
		}
	}
	switch {
	case t.kind == pointerType:
		leaves = append(leaves, leaf{bits: uint8(t.bits), flags: ir.Pointer})
	case t.kind == floatType && t.bits <= 64:
		leaves = append(leaves, leaf{bits: uint8(t.bits), flags: ir.Float})
	case t.kind == structType:
		for i, field := range t.fields {
			include(field, t.offsets[i], t.offsets[i])
		}
	case t.kind == arrayType || t.hasLanes():
		for i := range min(t.count, maxLeaves) {
			off := i * t.elem.size
			include(t.elem, off, off*ir.Bool(t.kind == vectorType))
		}
	default:
		width := t.bits
		if t.kind == vectorType {
			width = t.count * t.elem.bits
		}
		for at := int64(0); at < width && len(leaves) < maxLeaves; at += 64 {
			leaves = append(leaves, leaf{off: at / 8, field: at / 8, bits: uint8(min(width-at, 64))})
		}
	}
	t.leaves = leaves
	return leaves
}

// hasLanes reports whether t is a vector whose elements are its leaves.
func (t *typ) hasLanes() bool {
	return t.kind == vectorType && (t.elem.kind == pointerType || t.elem.bits == 64)
}

// member returns the type and offset of member i of an aggregate, or nil if there is none.
func (t *typ) member(i int64) (*typ, int64) {
	switch {
	case t.kind == structType && i >= 0 && i < int64(len(t.fields)):
		return t.fields[i], t.offsets[i]
	case t.kind == arrayType || t.kind == vectorType:
		return t.elem, i * t.elem.size
	}
	return nil, 0
}

// fieldOffset chooses how the alias analysis sees an offset. An optimiser writes the same
// address in many ways, and only the exact offset is the same in all of them.
func (m *module) fieldOffset(exact, folded int64) int32 {
	if m.optimised {
		folded = exact
	}
	return int32(max(min(folded, 1<<30), -1<<30))
}
