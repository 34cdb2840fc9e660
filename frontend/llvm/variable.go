package llvm

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A sourceType is what matters here of a variable's type in the source.
type sourceType struct {
	reference bool
	record    bool    // a struct, class or union
	text      uint8   // 1 for a character, and 1 more for each pointer to one
	choices   []int64 // of an enumeration
}

// sentinel matches the name of an enumerator that only counts the others.
var sentinel = regexp.MustCompile(`(?i)(count|max|last)_*$|^[_k]*num`)

// declare reads the operands of a dbg.declare, which ties a source variable to its storage.
func (l *lowerer) declare() {
	l.expect('(')
	l.keyword("metadata")
	if l.fn.Library || !l.startsType() {
		return
	}
	if l.parseType(); l.space() != '%' {
		return
	}
	storage := l.local(l.name('%'))
	l.expect(',')
	l.keyword("metadata")
	l.space()
	n := l.node(leadingRef(l.text[l.at:]))
	f := l.b.Func()
	if len(storage.values) != 1 || f.Def(storage.values[0]).Op != ir.OpAlloc {
		return
	}
	alloc, name, t := f.Def(storage.values[0]), n.text("name:"), l.sourceType(n.ref("type:"))
	alloc.Aux = l.b.Name(name)
	if n.field("arg:") == "" {
		if t.reference {
			alloc.Flags |= ir.Reference
		}
		return
	}
	// clang stores a parameter just before it declares the variable.
	if store := f.Def(l.b.Next() - 1); store.Op == ir.OpStore && store.A == storage.values[0] {
		v := store.B
		if f.Def(v).Op == ir.OpArith {
			v = f.Def(v).A
		}
		if f.Def(v).Op == ir.OpParam {
			p := &l.fn.Params[v-1]
			p.Name, p.Choices, p.Scalar, p.Text = name, t.choices, p.Scalar && !t.record, max(t.text, 1)-1
		}
	}
}

func (m *module) sourceType(id int64) sourceType {
	t, ok := m.debug.types[id]
	if ok || id < 0 {
		return t
	}
	switch n := m.node(id); n.word("tag:") {
	case "DW_TAG_typedef", "DW_TAG_const_type", "DW_TAG_volatile_type":
		m.nest()
		t = m.sourceType(n.ref("baseType:"))
		m.depth--
	case "DW_TAG_pointer_type":
		m.nest()
		if pointee := m.sourceType(n.ref("baseType:")); pointee.text > 0 {
			t.text = min(pointee.text+1, 4)
		}
		m.depth--
	case "":
		t.text = uint8(ir.Bool(strings.HasSuffix(n.word("encoding:"), "_char")))
	case "DW_TAG_reference_type", "DW_TAG_rvalue_reference_type":
		t.reference = true
	case "DW_TAG_structure_type", "DW_TAG_class_type", "DW_TAG_union_type":
		t.record = true
	case "DW_TAG_enumeration_type":
		var last node
		for item := range strings.SplitSeq(string(m.node(n.ref("elements:"))), ",") {
			if id := leadingRef(item[max(strings.LastIndexByte(item, '!'), 0):]); id >= 0 {
				last = m.node(id)
				t.choices = append(t.choices, last.number("value:"))
			}
		}
		if len(t.choices) > 2 && sentinel.MatchString(last.text("name:")) {
			t.choices = t.choices[:len(t.choices)-1]
		}
		slices.Sort(t.choices)
		t.choices = slices.Compact(t.choices)
	}
	m.debug.types[id] = t
	return t
}
