package llvm

import (
	"cmp"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// attributes are the few function attributes that matter here.
type attributes struct {
	flags    attributeFlags
	size     ir.Args // allocsize
	heapKind string  // allockind
}

type attributeFlags uint8

const (
	noUnwind attributeFlags = 1 << iota
	noReturn
	readOnly
	optNone
	nullIsValid
	unsplit // a coroutine as the front end writes it, before LLVM has given it a frame
)

var flagWords = map[string]attributeFlags{
	"nounwind": noUnwind, "noreturn": noReturn, "optnone": optNone, "readnone": readOnly, "readonly": readOnly,
	"null_pointer_is_valid": nullIsValid, "presplitcoroutine": unsplit,
}

func (a attributes) has(flag attributeFlags) bool { return a.flags&flag != 0 }

// functionAttribute takes one attribute, or a reference to a group of them.
func (m *module) functionAttribute(a *attributes) {
	if m.space() == '#' {
		at := m.at
		m.at++
		id := m.number()
		group, ok := m.groups[id]
		if !ok {
			m.failAt(at, "the attribute group #%d is never defined; the file may be truncated", id)
		}
		*a = attributes{a.flags | group.flags, a.size | group.size, cmp.Or(a.heapKind, group.heapKind)}
		return
	}
	w := m.word()
	start := m.at
	switch w {
	case "":
		if m.skipToken(); strings.HasSuffix(m.text[start:m.at], `"coroutine.presplit"`) {
			a.flags |= unsplit
		}
	case "memory":
		if m.skipArguments(); !strings.Contains(m.text[start:m.at], "write") {
			a.flags |= readOnly
		}
	case "allocsize":
		m.expect('(')
		for first := true; m.more(first, ')'); first = false {
			a.size |= 1 << min(uint64(m.number()), 16)
		}
	case "allockind":
		m.expect('(')
		a.heapKind = strings.Clone(m.quoted())
		m.expect(')')
	default:
		a.flags |= flagWords[w]
	}
}

// paramAttributes are the attributes of a parameter, an argument or a result that matter here.
type paramAttributes struct {
	extent   int64 // of the object that it must point to
	byValue  bool  // the callee gets its own copy of that object
	output   bool  // sret
	defined  bool  // noundef, which clang leaves off the pieces of a struct
	readOnly bool
	notNull  bool
	noAlias  bool
}

// paramAttribute takes the attribute w, which is at the cursor.
func (m *module) paramAttribute(w string, a *paramAttributes) {
	m.at += len(w)
	switch w {
	case "noundef":
		a.defined = true
	case "nonnull":
		a.notNull = true
	case "noalias":
		a.noAlias = true
	case "readonly", "readnone":
		a.readOnly = true
	case "align", "cc":
		if m.blanks() == '(' {
			m.skipGroup()
		} else {
			m.number()
		}
	case "dereferenceable":
		m.expect('(')
		a.extent = m.number()
		m.expect(')')
	case "byval", "sret":
		m.expect('(')
		a.extent, a.byValue, a.output = m.sizedType().size, w == "byval", w == "sret"
		m.expect(')')
	default:
		if m.byteAt(m.at) == '(' {
			m.skipGroup()
		}
	}
}

// attributesAfterType takes the attributes between a type and a value or a name.
func (m *module) attributesAfterType() (a paramAttributes) {
	for {
		if m.space() == '"' { // "key"="value"
			if m.quoted(); m.accept('=') {
				m.quoted()
			}
			continue
		}
		w := m.peekWord()
		if startsValue(w) {
			return a
		}
		m.paramAttribute(w, &a)
	}
}

// attributesBeforeType takes the linkage, calling convention, flags and attributes that come
// before a result type.
func (m *module) attributesBeforeType() (a paramAttributes) {
	for !m.startsType() {
		if w := m.peekWord(); w != "" {
			m.paramAttribute(w, &a)
		} else if b := m.space(); b == '!' || b == '"' || b == '=' {
			m.skipToken()
		} else {
			m.expected("a type")
		}
	}
	return a
}
