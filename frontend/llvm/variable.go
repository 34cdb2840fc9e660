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
	constant  bool
	number    bool
	numbers   bool   // a pointer to constant ones
	record    string // the name of the struct, class or union that it is or refers to
	isRecord  bool
	text      uint8   // 1 for a character, and 1 more for each pointer to one
	choices   []int64 // of an enumeration
}

// sentinel matches the name of an enumerator that only counts the others.
var sentinel = regexp.MustCompile(`(?i)(count|max|last)_*$|^[_k]*num`)

// declare reads the operands of a dbg.declare, which ties a source variable to its storage.
func (l *lowerer) declare() {
	l.expect('(')
	l.keyword("metadata")
	if !l.startsType() {
		return
	}
	if l.parseType(); l.space() != '%' {
		return
	}
	storage := l.local(l.name('%'))
	l.expect(',')
	l.keyword("metadata")
	l.space()
	f, variable := l.b.Func(), leadingRef(l.text[l.at:])
	if len(storage.values) != 1 {
		return
	}
	object := storage.values[0]
	if rest, _, _ := strings.Cut(l.text[l.at:], ")"); strings.HasSuffix(rest, "(DW_OP_deref") { // its address was just stored there
		object = f.Def(l.b.Next() - 1).B
	}
	if object > 0 {
		l.variables[object] = variable
	}
	if l.fn.Library {
		return
	}
	n := l.node(variable)
	if f.Def(object).Op == ir.OpParam && n.field("arg:") != "" { // an object that the caller has copied
		l.describe(object, n.text("name:"), l.sourceType(n.ref("type:")))
		l.passedByValue(object, variable)
	}
	if f.Def(storage.values[0]).Op != ir.OpAlloc {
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
	// clang stores a parameter, or each piece of it, just before it declares the variable. Those
	// in pieces come before all the others.
	for at := l.b.Next() - 1; at > 0; at-- {
		store := f.Def(at)
		if store.Op != ir.OpStore || f.Root(store.A) != storage.values[0] {
			continue
		}
		v := store.B
		if f.Def(v).Op == ir.OpArith {
			v = f.Def(v).A
		}
		if f.Def(v).Op == ir.OpParam {
			l.describe(v, name, t)
		}
		if !t.isRecord {
			break
		}
	}
}

// describe says what the source says of a parameter.
func (l *lowerer) describe(v ir.Value, name string, t sourceType) {
	p := &l.fn.Params[v-1]
	p.Name, p.Choices, p.Scalar, p.Text, p.Record = name, t.choices, p.Scalar && !t.isRecord, max(t.text, 1)-1, t.record
	if t.numbers {
		p.Shape.Kind = ir.Flat
	}
}

func (m *module) sourceType(id int64) sourceType {
	t, ok := m.debug.types[id]
	if ok || id < 0 {
		return t
	}
	n := m.node(id)
	base := func() sourceType {
		m.nest()
		defer func() { m.depth-- }()
		return m.sourceType(n.ref("baseType:"))
	}
	switch tag := n.word("tag:"); tag {
	case "DW_TAG_typedef", "DW_TAG_const_type", "DW_TAG_volatile_type":
		t = base()
		t.constant = t.constant || tag == "DW_TAG_const_type"
	case "DW_TAG_pointer_type":
		pointee := base()
		if t.numbers = pointee.number && pointee.constant; pointee.text > 0 {
			t.text = min(pointee.text+1, 4)
		}
	case "":
		t.text, t.number = uint8(ir.Bool(strings.HasSuffix(n.word("encoding:"), "_char"))), n.word("encoding:") != ""
	case "DW_TAG_reference_type", "DW_TAG_rvalue_reference_type":
		t.reference, t.record = true, base().record
	case "DW_TAG_structure_type", "DW_TAG_class_type", "DW_TAG_union_type":
		t.isRecord, t.record = true, n.text("name:")
	case "DW_TAG_enumeration_type":
		var last node
		for last = range m.elements(n) {
			t.choices = append(t.choices, last.number("value:"))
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
