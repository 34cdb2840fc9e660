package llvm

import (
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

type typeKind uint8

const (
	voidType typeKind = iota // also labels, metadata, tokens and opaque structs: nothing is stored
	intType
	floatType
	pointerType
	arrayType
	vectorType
	structType
	functionType
)

// A typ is an LLVM type. Its size is known only after module.measure.
type typ struct {
	kind   typeKind
	packed bool
	bits   int64 // of a number or a pointer
	count  int64 // of an array or a vector
	elem   *typ  // of an array or a vector; a function's result
	fields []*typ
	name   string // of a named struct
	bodyAt int    // where a named type is defined, until that has been parsed
	class  *ir.Class

	measured    bool
	size, align int64
	offsets     []int64
	leaves      []leaf
}

// isScalar reports whether a value of the type is one ir value that ir can compute with.
func (t *typ) isScalar() bool {
	return t.kind == pointerType || t.kind == intType && t.bits <= 64 ||
		t.kind == floatType && (t.bits == 32 || t.bits == 64)
}

// typeWord returns the type that the keyword w stands for, or nil.
func (m *module) typeWord(w string) *typ {
	switch w {
	case "ptr":
		return m.pointer
	case "void", "label", "metadata", "token", "x86_amx", "target":
		return m.void
	case "half", "bfloat":
		return m.numberType(floatType, 16)
	case "float":
		return m.numberType(floatType, 32)
	case "double":
		return m.numberType(floatType, 64)
	case "x86_fp80":
		return m.numberType(floatType, 80)
	case "fp128", "ppc_fp128":
		return m.numberType(floatType, 128)
	case "x86_mmx":
		return m.numberType(intType, 64)
	}
	if len(w) > 1 && len(w) < 9 && (w[0] == 'i' || w[0] == 'b') {
		if bits, size := leadingNumber(w[1:]); size == len(w)-1 && bits > 0 {
			return m.numberType(intType, bits)
		}
	}
	return nil
}

func (m *module) numberType(kind typeKind, bits int64) *typ {
	if bits > 128 {
		return &typ{kind: kind, bits: bits}
	}
	t := &m.numbers[kind-intType][bits]
	if t.kind == voidType {
		*t = typ{kind: kind, bits: bits}
	}
	return t
}

// startsType reports whether a type comes next.
func (m *module) startsType() bool {
	switch m.space() {
	case '%', '[', '{', '<':
		return true
	}
	return m.typeWord(m.peekWord()) != nil
}

func (m *module) parseType() *typ {
	t := m.parseTypeHead()
	for {
		switch m.blanks() {
		case '*':
			m.at++
			t = m.pointer
		case '(':
			m.skipGroup()
			t = &typ{kind: functionType, elem: t}
		case 'a':
			if !m.keyword("addrspace") {
				return t
			}
			m.expect('(')
			space, _ := leadingNumber(m.word())
			for m.space() != ')' {
				m.skipToken()
			}
			m.at++
			if m.blanks() == '*' {
				m.at++
			}
			t = m.pointerIn(space)
		default:
			return t
		}
	}
}

func (m *module) parseTypeHead() *typ {
	switch m.space() {
	case 'p':
		if m.keyword("ptr") {
			return m.pointer
		}
	case '%':
		at := m.at
		name := m.name('%')
		if m.byteAt(m.at) == '*' {
			return m.void // only pointed to: spare the look-up
		}
		t := m.named[name]
		if t == nil {
			m.failAt(at, "the type %s is not defined", excerpt("%"+name))
		}
		return t
	case '[', '{':
		return m.parseAggregate()
	case '<':
		if m.at++; m.space() == '{' {
			t := m.parseStruct(true)
			m.expect('>')
			return t
		}
		if m.keyword("vscale") {
			m.expectKeyword("x")
		}
		return m.parseSequence(vectorType, '>')
	}
	w := m.peekWord()
	t := m.typeWord(w)
	if t == nil {
		m.expected("a type")
	}
	if m.at += len(w); w == "target" {
		m.skipArguments()
	}
	return t
}

// parseAggregate parses an array or a struct. Short ones recur, and are measured only once.
func (m *module) parseAggregate() (t *typ) {
	start, opening := m.at, m.text[m.at]
	end := start + 1 + strings.IndexByte(m.text[start:min(start+32, len(m.text))], opening+2)
	if t = m.aggregates[m.text[start:end]]; t != nil {
		m.at = end
		return t
	}
	if opening == '{' {
		t = m.parseStruct(false)
	} else {
		m.at++
		t = m.parseSequence(arrayType, ']')
	}
	if m.at == end {
		m.aggregates[m.text[start:end]] = t
	}
	return t
}

func (m *module) parseSequence(kind typeKind, closing byte) *typ {
	m.nest()
	t := &typ{kind: kind, count: m.number()}
	m.expectKeyword("x")
	t.elem = m.parseType()
	m.expect(closing)
	m.depth--
	return t
}

func (m *module) parseStruct(packed bool) *typ {
	m.nest()
	m.expect('{')
	t := &typ{kind: structType, packed: packed}
	for first := true; m.more(first, '}'); first = false {
		t.fields = append(t.fields, m.parseType())
	}
	m.depth--
	return t
}

// sizedType parses a type whose layout is needed.
func (m *module) sizedType() *typ { return m.measure(m.parseType()) }

// define parses the body of a named type.
func (m *module) define(t *typ) {
	resume, name := m.at, t.name
	m.at, t.bodyAt = t.bodyAt, 0
	if !m.keyword("opaque") {
		*t = *m.measureIfNamed(m.parseType())
		t.name, t.class = name, nil
	}
	m.at = resume
}

func (m *module) measureIfNamed(t *typ) *typ {
	if t.name != "" {
		return m.measure(t)
	}
	return t
}
