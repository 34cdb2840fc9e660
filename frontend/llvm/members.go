package llvm

import (
	"cmp"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A typeReader turns the debug types of one module into ir.SourceTypes.
type typeReader struct {
	*module
	known   map[int64]*ir.SourceType
	classes map[int64]*ir.Class
	pending []int64 // types lead to each other in chains that are too long for recursion
}

// declaredType returns the type of a variable's debug node.
func (l *lowerer) declaredType(variable node) *ir.SourceType {
	if l.typeReader == nil {
		l.typeReader = &typeReader{module: l.module, known: map[int64]*ir.SourceType{}, classes: map[int64]*ir.Class{}}
	}
	r := l.typeReader
	t := r.reserve(variable.ref("type:"))
	for len(r.pending) > 0 {
		id := r.pending[0]
		r.pending = r.pending[1:]
		r.read(id)
	}
	return t
}

// keepName ties a variable to the place that it lives in, for questions about it.
func (l *lowerer) keepName(variable node, storage, object ir.Value) {
	t := l.declaredType(variable)
	if in := l.b.Func().Def(storage); in.Op != ir.OpAlloc { // the caller has made room for it
		name := l.b.Name(variable.text("name:"))
		l.b.Emit(ir.Instr{Op: ir.OpName, A: storage, Aux: name})
		l.fn.Declare(name, ir.Indirect(t))
	} else if object != storage {
		l.fn.Declare(in.Aux, ir.Indirect(t))
	} else {
		l.fn.Declare(in.Aux, t)
	}
}

// global parses a global variable, and gives it its type if names are kept.
func (l *lowerer) global(e *entity) *ir.Var {
	v := l.variable(e)
	if l.b.KeepNames {
		if n := l.node(l.node(l.attached(e.sym)).ref("var:")); n != "" {
			v.Type = l.declaredType(n)
		}
	}
	return v
}

// reserve returns the type that a node stands for, which may have yet to be read.
func (r *typeReader) reserve(id int64) *ir.SourceType {
	var alias node
	for range maxNesting {
		n := r.node(id)
		switch n.word("tag:") {
		case "DW_TAG_typedef":
			alias, id = n, n.ref("baseType:")
			continue
		case "DW_TAG_const_type", "DW_TAG_volatile_type", "DW_TAG_restrict_type", "DW_TAG_atomic_type":
			id = n.ref("baseType:")
			continue
		}
		if r.known[id] == nil {
			r.known[id], r.pending = &ir.SourceType{}, append(r.pending, id)
		}
		if t := r.known[id]; isRecord(n) && t.Name == "" && n.text("name:") == "" && alias != "" { // clang names it after its typedef
			t.Name, r.class(id).Name = alias.text("name:"), r.className(alias)
		}
		return r.known[id]
	}
	return &ir.SourceType{}
}

func (r *typeReader) read(id int64) {
	n, t := r.node(id), r.known[id]
	t.Size = n.number("size:") / 8
	switch tag := n.word("tag:"); tag {
	case "DW_TAG_pointer_type":
		t.Kind, t.Elem = ir.PointerType, r.reserve(n.ref("baseType:"))
	case "DW_TAG_reference_type", "DW_TAG_rvalue_reference_type":
		t.Kind, t.Elem = ir.ReferenceType, r.reserve(n.ref("baseType:"))
	case "DW_TAG_array_type":
		t.Kind, t.Elem = ir.ArrayType, r.reserve(n.ref("baseType:"))
		inner := strings.Count(string(r.node(n.ref("elements:"))), ",")
		for range min(inner, maxNesting) { // one node has all the dimensions
			t.Elem = &ir.SourceType{Kind: ir.ArrayType, Size: t.Size, Elem: t.Elem}
		}
	case "DW_TAG_structure_type", "DW_TAG_class_type", "DW_TAG_union_type":
		t.Kind, t.Name = ir.RecordType, cmp.Or(n.text("name:"), t.Name)
		t.Key, t.IsDeclared = cmp.Or(n.text("identifier:"), n.text("name:")), strings.Contains(n.field("flags:"), "DIFlagFwdDecl")
		t.IsLibrary = strings.HasPrefix(r.scopedName(n), "std::")
		if t.IsLibrary && (strings.HasPrefix(t.Name, "unique_ptr<") || strings.HasPrefix(t.Name, "shared_ptr<")) {
			_, parameters, _ := strings.Cut(string(r.node(n.ref("templateParams:"))), "{")
			t.Elem = r.reserve(r.node(leadingRef(parameters)).ref("type:"))
		}
		r.readMembers(id, tag == "DW_TAG_union_type")
	}
}

func (r *typeReader) readMembers(id int64, isUnion bool) {
	n, t, class := r.node(id), r.known[id], r.class(id)
	if class.Size = t.Size; n.text("name:") != "" {
		class.Name = r.className(n)
	}
	for element := range r.elements(n) {
		tag, flags := element.word("tag:"), element.field("flags:")
		if tag != "DW_TAG_member" && tag != "DW_TAG_inheritance" || strings.Contains(flags, "DIFlagStaticMember") {
			continue
		}
		m := ir.Member{Name: element.text("name:"), Type: r.reserve(element.ref("baseType:")), Off: element.number("offset:") / 8}
		m.IsEmbedded, m.Field = m.Name == "", int32(m.Off)
		if tag == "DW_TAG_member" && !isUnion {
			m.Class = class
		} else if strings.Contains(flags, "DIFlagVirtual") {
			m.Off = ir.VirtualBase
		}
		t.Members = append(t.Members, m)
	}
}

func (r *typeReader) class(id int64) *ir.Class {
	if r.classes[id] == nil {
		r.classes[id] = &ir.Class{}
	}
	return r.classes[id]
}

// className returns the ir.Class.Name of the LLVM struct that clang makes for a record or a typedef.
func (r *typeReader) className(n node) uint32 { return className("struct." + r.scopedName(n)) }

// scopedName spells a name as clang does in that of a struct: with the template arguments of its
// scopes but without its own, and with no scope if it is local to a function.
func (r *typeReader) scopedName(n node) string {
	name, _, _ := strings.Cut(n.text("name:"), "<")
	for range maxNesting {
		switch n = r.node(n.ref("scope:")); {
		case strings.Contains(string(n), "!DINamespace("):
			name = cmp.Or(n.text("name:"), "(anonymous namespace)") + "::" + name
		case isRecord(n) && r.isCxx:
			name = n.text("name:") + "::" + name
		default:
			return name
		}
	}
	return name
}
