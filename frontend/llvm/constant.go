package llvm

import (
	"math"
	"strconv"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

var unknown = ir.Const{Sym: ir.SymUnknown}

// startsValue reports whether the word w, which follows a type, is a value and no attribute.
func startsValue(w string) bool {
	if w == "" || !isLetter(w[0]) {
		return true
	}
	switch w {
	case "null", "true", "false", "undef", "poison", "zeroinitializer", "none", "c", "splat", "asm",
		"getelementptr", "bitcast", "inttoptr", "ptrtoint", "ptrtoaddr", "addrspacecast", "trunc", "zext", "sext",
		"add", "sub", "mul", "xor", "and", "or", "shl", "lshr", "ashr", "udiv", "sdiv", "urem", "srem",
		"icmp", "fcmp", "select", "blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth":
		return true
	}
	return false
}

// scalar parses a constant of a type that is one leaf.
func (m *module) scalar(t *typ) ir.Const {
	switch b := m.space(); {
	case b == '@':
		if e := m.entity(); !e.mayLack { // which the linker may leave null
			return ir.Const{Sym: e.sym}
		}
		return unknown
	case isDigit(b) || b == '-' || b == '+':
		return m.literal(t)
	case b == '<' || b == '[' || b == '{':
		m.skipGroup()
		return unknown
	case !isLetter(b):
		m.expected("a value")
	}
	switch w := m.word(); w {
	case "null", "zeroinitializer":
		if t == m.pointer { // in another address space, 0 is an address like any other
			return ir.Const{Sym: ir.SymNull}
		}
		return ir.Const{}
	case "true", "false":
		return ir.Const{Off: ir.Bool(w == "true")}
	case "undef", "poison", "none":
		return unknown
	case "dso_local_equivalent", "no_cfi":
		return ir.Const{Sym: m.symbol()}
	default:
		m.nest()
		c := m.expression(w, t)
		m.depth--
		return c
	}
}

// literal parses a number.
func (m *module) literal(t *typ) ir.Const {
	start := m.at
	for m.at++; wordByte[m.byteAt(m.at)] || m.byteAt(m.at) == '+'; {
		m.at++
	}
	text := m.text[start:m.at]
	if t.kind == floatType {
		return floatLiteral(text, t)
	}
	digits := strings.TrimPrefix(text, "-")
	n, size := leadingNumber(digits)
	if size == 0 || size < len(digits) || t.bits > 64 && size > 18 {
		return unknown
	}
	if text[0] == '-' {
		n = -n
	}
	if t.bits > 0 && t.bits < 64 {
		n = ir.Wrap(n, uint8(t.bits))
	}
	return ir.Const{Off: n}
}

// floatLiteral reads the decimal form, and the hexadecimal one that holds a double's bits.
func floatLiteral(text string, t *typ) ir.Const {
	x, err := strconv.ParseFloat(text, 64)
	if hex, ok := strings.CutPrefix(text, "0x"); ok && err != nil {
		var bits uint64
		bits, err = strconv.ParseUint(hex, 16, 64)
		x = math.Float64frombits(bits)
	}
	if err != nil || !t.isScalar() {
		return unknown
	}
	return ir.Const{Off: ir.FloatBits(x, uint8(t.bits))}
}

// expression parses a constant expression, after its keyword.
func (m *module) expression(keyword string, t *typ) ir.Const {
	for isLetter(m.blanks()) { // flags and predicates
		if m.word() == "inrange" {
			m.skipArguments()
		}
	}
	if m.blanks() != '(' {
		return unknown
	}
	switch keyword {
	case "getelementptr":
		return m.constantAddress()
	case "bitcast", "addrspacecast", "inttoptr", "ptrtoint", "ptrtoaddr":
		m.at++
		c := m.scalar(m.parseType())
		m.expectKeyword("to")
		m.parseType()
		m.expect(')')
		switch {
		case c.Sym == ir.SymNull && t.kind != pointerType:
			c.Sym = ir.SymInt
		case c.Sym != ir.SymInt && t.bits != m.pointer.bits:
			c = unknown
		}
		return c
	case "add":
		m.at++
		a := m.scalar(m.parseType())
		m.expect(',')
		b := m.scalar(m.parseType())
		m.expect(')')
		if b.Sym != ir.SymInt || t.bits != 64 {
			return unknown
		}
		a.Off += b.Off
		return a
	}
	m.skipGroup()
	return unknown
}

// constantAddress parses the operands of a constant getelementptr.
func (m *module) constantAddress() ir.Const {
	m.expect('(')
	walk := addressWalk{at: m.sizedType()}
	m.expect(',')
	base := m.scalar(m.parseType())
	for m.more(false, ')') {
		m.keyword("inrange")
		index := m.scalar(m.parseType())
		if index.Sym != ir.SymInt {
			base = unknown
		}
		m.step(&walk, index.Off)
	}
	if base.Sym == ir.SymUnknown {
		return unknown
	}
	base.Off += walk.off
	base.Field = m.fieldOffset(base.Off, int64(base.Field)+walk.field)
	return base
}

// An addressWalk follows the indexes of a getelementptr through a type.
type addressWalk struct {
	at         *typ
	inside     bool // the first index, which steps over whole objects, has been taken
	off, field int64
	class      *ir.Class // of the outermost struct whose field has been chosen
}

// step takes a constant index.
func (m *module) step(w *addressWalk, index int64) {
	if !w.inside {
		w.inside = true
		w.off += index * w.at.size
		if w.at.kind == intType && w.at.bits == 8 { // how a base class or a field is reached without its type
			w.field += index
		}
		return
	}
	member, off := w.at.member(index)
	if member == nil {
		m.failAt(m.at, "the index %d selects nothing in its type", index)
	}
	if w.off += off; w.at.kind == structType {
		w.field += off
		if w.class == nil && w.field == off {
			w.class = m.classOf(w.at)
		}
	}
	w.at = member
}
