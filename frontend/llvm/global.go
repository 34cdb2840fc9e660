package llvm

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// maxGap bounds the zeros that are kept between the data of a variable's first value. A variable
// with more, which takes little text to write, is treated as if it were defined elsewhere.
const maxGap = 64 << 10

// variable parses a global variable, from just after its name.
func (m *module) variable(e *entity) *ir.Var {
	m.at = e.at
	v := &ir.Var{Optimised: m.optimised}
	changedOutside := false
	for w := m.word(); w != "global"; w = m.word() {
		if w == "" {
			m.expected("'global' or 'constant'")
		}
		if v.Constant = w == "constant"; v.Constant {
			break
		}
		v.PerThread = v.PerThread || w == "thread_local"
		changedOutside = changedOutside || w == "externally_initialized"
		m.skipArguments()
	}
	t := m.sizedType()
	v.Size, v.Class = t.size, m.classOf(t)
	if e.strength == declared {
		return v
	}
	v.Defined = !changedOutside
	m.fill(v, t, 0, 0)
	e.initPriority = m.initPriority()
	if dbg := m.trailer(); dbg >= 0 && !v.Constant {
		v.Place = m.variablePlace(dbg)
	}
	return v
}

// initSection matches the sections whose words a loader calls before main, each with its priority if it has one.
var initSection = regexp.MustCompile(`^, section "(?:\.(pre)?init_array|\.ctors|\.CRT\$XC\w+|__DATA,__mod_init_func[^"]*)(?:\.(\d+))?"`)

// The priorities of initialisers. The lowest runs first.
const (
	firstPriority   = -1
	defaultPriority = 65535
)

// initPriority returns that of the variable whose value has just been read, or 0 if it lists no initialisers.
func (m *module) initPriority() int64 {
	if !strings.HasPrefix(m.text[m.at:], ", section") {
		return 0
	}
	switch match := initSection.FindStringSubmatch(m.text[m.at:min(m.at+100, len(m.text))]); {
	case match == nil:
		return 0
	case match[1] != "":
		return firstPriority
	case match[2] != "":
		priority, _ := leadingNumber(match[2])
		return max(priority, 1)
	}
	return defaultPriority
}

// fill parses a constant of type t into v at off. field is off with array indexes as zero.
func (m *module) fill(v *ir.Var, t *typ, off, field int64) {
	m.measure(t)
	switch b := m.space(); {
	case m.keyword("zeroinitializer"):
	case b == 'c' && m.byteAt(m.at+1) == '"':
		m.at++
		put(v, off, []byte(unescape(m.quoted())))
	case t.kind == vectorType && t.elem.bits%8 != 0:
		m.scalar(t)
		m.putUnknown(v, t, off, field)
	case b == '[' || b == '{' || b == '<':
		m.fillMembers(v, t, off, field)
	case t.kind == vectorType && m.keyword("splat"):
		m.expect('(')
		c := m.scalar(m.parseType())
		m.expect(')')
		for i := range min(t.count, 1<<16) {
			m.putScalar(v, t.elem, c, off+i*t.elem.size, field)
		}
	case t.kind == arrayType && (m.keyword("undef") || m.keyword("poison")): // padding
	default:
		m.putScalar(v, t, m.scalar(t), off, field)
	}
}

func (m *module) fillMembers(v *ir.Var, t *typ, off, field int64) {
	m.nest()
	packed := m.space() == '<' && t.kind == structType
	if packed {
		m.at++
	}
	closing := m.space() + 2 // in ASCII, so it is for [ ], { } and < >
	m.at++
	hasFields := t.kind == structType && !t.spellsArray()
	for i := int64(0); m.more(i == 0, closing); i++ {
		member, at := t.member(i)
		if member == nil || t.kind != structType && i >= t.count {
			m.failAt(m.at, "this constant has more members than its type")
		}
		m.parseType()
		m.fill(v, member, off+at, field+at*ir.Bool(hasFields))
	}
	if packed {
		m.expect('>')
	}
	m.depth--
}

// spellsArray reports whether a measured struct is how clang writes the first value of an array whose
// elements it gives different types, or whose end is all zeros: the elements, then an array of the rest.
func (t *typ) spellsArray() bool {
	if !t.packed || t.name != "" || len(t.fields) < 2 {
		return false
	}
	first, last := t.fields[0], t.fields[len(t.fields)-1]
	if last.kind == arrayType && len(t.fields) == 2 && first.kind == arrayType && first.elem.size == last.elem.size {
		return true // many elements before the zeros are an array too
	}
	return !slices.ContainsFunc(t.fields, func(f *typ) bool {
		return f.size != first.size && (f != last || f.kind != arrayType || f.elem.size != first.size)
	})
}

func (m *module) putScalar(v *ir.Var, t *typ, c ir.Const, off, field int64) {
	switch {
	case c.Sym == ir.SymInt && t.size <= 8:
		if c.Off != 0 {
			put(v, off, m.bytesOf(c.Off, t.size))
		}
	case c.Sym == ir.SymInt && t.kind == intType && t.size == 16:
		put(v, off, append(m.bytesOf(c.Off, 8), m.bytesOf(c.Off>>63, 8)...))
	case c.Sym != ir.SymInt && t.size == m.pointer.size:
		v.Links = append(v.Links, ir.Link{Off: off, Field: m.fieldOffset(off, field), To: c})
	default:
		m.putUnknown(v, t, off, field)
	}
}

func (m *module) bytesOf(n, size int64) []byte {
	b := make([]byte, size)
	for at := range size {
		b[at] = byte(n >> m.target.Shift(at, 1, size))
	}
	return b
}

func (m *module) putUnknown(v *ir.Var, t *typ, off, field int64) {
	if t.size > maxLeaves*8 {
		v.Defined = false
		return
	}
	for at := int64(0); at < t.size; at += m.pointer.size {
		v.Links = append(v.Links, ir.Link{Off: off + at, Field: m.fieldOffset(off+at, field), To: unknown})
	}
}

func put(v *ir.Var, off int64, data []byte) {
	end := off + int64(len(data))
	if off > int64(len(v.Data))+maxGap {
		v.Defined = false
		return
	}
	if grow := end - int64(len(v.Data)); grow > 0 {
		v.Data = append(v.Data, make([]byte, grow)...)
	}
	copy(v.Data[off:], data)
}

// aliasTarget parses an alias, and returns what it names. The target of an ifunc is unknown.
func (m *module) aliasTarget(e *entity) ir.Const {
	m.at = e.at
	for !m.keyword("alias") {
		if m.keyword("ifunc") {
			return unknown
		}
		m.skipToken()
	}
	m.parseType()
	m.expect(',')
	if m.startsType() {
		m.parseType()
	}
	return m.scalar(m.pointer)
}

// trailer skips the rest of a line, and returns the node of its !dbg attachment, or -1.
func (m *module) trailer() int64 {
	dbg := int64(-1)
	for {
		switch m.blanks() {
		case '\n', '}':
			return dbg
		case ',':
			m.at++
		case '!':
			if m.at++; m.keyword("dbg") && m.accept('!') && isDigit(m.byteAt(m.at)) {
				dbg = m.number()
			}
		default:
			m.skipToken()
		}
	}
}
