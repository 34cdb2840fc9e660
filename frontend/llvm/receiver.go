package llvm

import (
	"iter"
	"math"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An opaque pointer does not say which class a virtual call is for. That is found here, by following
// the object back to a variable or a function whose type the debug information gives.

// A pointee is what a pointer points into: an offset in an object of a debug type.
type pointee struct {
	typ int64 // -1 if it is not known
	off int64 // with array indexes as zero, or ir.VirtualBase
}

var unknownPointee = pointee{typ: -1}

// receiver returns what is known of the object of a call through a pointer that is read from a
// table, as the B of that call.
func (l *lowerer) receiver(callee ir.Value) ir.Value {
	f := l.b.Func()
	if !l.isCxx || f.Def(callee).Op != ir.OpLoad {
		return ir.None
	}
	table, _ := f.Base(f.Def(callee).A)
	if f.Def(table).Op != ir.OpLoad {
		return ir.None
	}
	object := f.Def(table).A
	var static ir.Static
	for v := l.b.Next() - 1; v > callee; v-- {
		if in := f.Def(v); in.Op == ir.OpUse && in.A == object {
			static.Size = uint16(min(in.Imm, math.MaxUint16))
		}
	}
	p := l.pointeeOf(object, 0)
	for hops := 0; hops < maxNesting; hops++ {
		inner := l.memberAt(p)
		if !isRecord(l.node(inner.typ)) {
			break
		}
		p = inner
	}
	if isRecord(l.node(p.typ)) && p.off == int64(int16(p.off)) {
		static.Name, static.Off = l.recordName(p.typ), int16(p.off)
	}
	return l.b.Int(static.Pack())
}

// maxPointeeDepth bounds how far an expression is followed.
const maxPointeeDepth = 32

func (l *lowerer) pointeeOf(v ir.Value, depth int) pointee {
	f := l.b.Func()
	if !l.hasDebug || depth > maxPointeeDepth {
		return unknownPointee
	}
	if v.IsConst() {
		c := f.Const(v)
		variable := l.node(l.node(l.attached(c.Sym)).ref("var:"))
		return pointee{l.plainType(variable.ref("type:")), int64(c.Field)}
	}
	if variable, ok := l.variables[v]; ok {
		return pointee{typ: l.plainType(l.node(variable).ref("type:"))}
	}
	switch in := f.Def(v); in.Op {
	case ir.OpOffset:
		p := l.pointeeOf(in.A, depth+1)
		if p.off != ir.VirtualBase {
			p.off += int64(in.Imm)
		}
		if in.Aux == 0 { // it leads to a base
			return p
		}
		return l.memberAt(p)
	case ir.OpIndex:
		p := l.pointeeOf(in.A, depth+1)
		if in.Imm == 1 {
			p.off = ir.VirtualBase
		}
		return p
	case ir.OpLoad:
		p := l.pointeeOf(in.A, depth+1)
		for hops := 0; hops < maxNesting && isRecord(l.node(p.typ)); hops++ {
			p = l.memberAt(p)
		}
		return l.behind(p.typ)
	case ir.OpCall:
		signature := l.node(l.node(l.attached(f.Callee(in))).ref("type:"))
		_, types, _ := strings.Cut(string(l.node(signature.ref("types:"))), "{")
		return l.behind(l.plainType(leadingRef(types)))
	}
	return unknownPointee
}

// pointsToText reports whether the source declares a value as a pointer to characters or bytes.
func (l *lowerer) pointsToText(v ir.Value) bool {
	return !l.optimised && l.sourceType(l.pointeeOf(v, 0).typ).text == 1
}

// behind returns what a pointer or a reference of some type points to.
func (m *module) behind(typ int64) pointee {
	switch n := m.node(typ); n.word("tag:") {
	case "DW_TAG_pointer_type", "DW_TAG_reference_type", "DW_TAG_rvalue_reference_type":
		return pointee{typ: m.plainType(n.ref("baseType:"))}
	}
	return unknownPointee
}

// plainType strips typedefs, qualifiers and array bounds.
func (m *module) plainType(typ int64) int64 {
	for range maxNesting {
		switch n := m.node(typ); n.word("tag:") {
		case "DW_TAG_typedef", "DW_TAG_const_type", "DW_TAG_volatile_type", "DW_TAG_restrict_type", "DW_TAG_array_type":
			typ = n.ref("baseType:")
		default:
			return typ
		}
	}
	return -1
}

func isRecord(n node) bool {
	tag := n.word("tag:")
	return tag == "DW_TAG_class_type" || tag == "DW_TAG_structure_type"
}

// memberAt returns the member of a class, or of one of its bases, that an offset lies in.
func (m *module) memberAt(p pointee) pointee {
	if found, ok := m.debug.members[p]; ok {
		return found
	}
	found := unknownPointee
	if !isRecord(m.node(p.typ)) {
		return found
	}
	m.nest()
	for element := range m.elements(m.node(p.typ)) {
		if strings.HasPrefix(strings.TrimSpace(string(element)), "!DISubprogram") {
			continue
		}
		inner := pointee{m.plainType(element.ref("baseType:")), p.off - element.number("offset:")/8}
		switch tag := element.word("tag:"); {
		case inner.off < 0:
		case tag == "DW_TAG_member" && inner.off < element.number("size:")/8:
			found = inner
		case tag == "DW_TAG_inheritance" && !strings.Contains(element.field("flags:"), "DIFlagVirtual"):
			if inherited := m.memberAt(inner); inherited.typ >= 0 {
				found = inherited
			}
		}
	}
	m.depth--
	m.debug.members[p] = found
	return found
}

// elements yields the members of a class or of an enumeration.
func (m *module) elements(n node) iter.Seq[node] {
	return func(yield func(node) bool) {
		for item := range strings.SplitSeq(string(m.node(n.ref("elements:"))), ",") {
			if id := leadingRef(item[max(strings.LastIndexByte(item, '!'), 0):]); id >= 0 && !yield(m.node(id)) {
				return
			}
		}
	}
}

// recordName returns the ir.Static.Name of a class: of its mangled name if it has one, or else of its
// name in the source. It is 0 where a demangler may write that name in another way.
func (m *module) recordName(typ int64) uint32 {
	n := m.node(typ)
	if mangled := n.text("identifier:"); mangled != "" {
		return ir.ClassName(mangled)
	}
	name := n.text("name:")
	for range maxNesting {
		n = m.node(n.ref("scope:"))
		switch scope := n.text("name:"); {
		case n == "" && name != "" && !strings.Contains(name, "<"):
			return ir.ClassName(name)
		case strings.Contains(string(n), "!DINamespace(") && scope == "":
			name = "(anonymous namespace)::" + name
		case strings.Contains(string(n), "!DINamespace(") || isRecord(n) && scope != "":
			name = scope + "::" + name
		default:
			return 0
		}
	}
	return 0
}

// attached returns the debug node of a function or a global that the module defines, or -1.
func (m *module) attached(sym ir.Sym) int64 {
	if m.debug.entities == nil {
		m.debug.entities = make(map[ir.Sym]int, len(m.entities))
		for _, e := range m.entities {
			m.debug.entities[e.sym] = e.at
		}
	}
	at, ok := m.debug.entities[sym]
	if !ok || sym < ir.FirstSym {
		return -1
	}
	line, _, _ := strings.Cut(m.text[at:], "\n")
	_, attachment, _ := strings.Cut(line[strings.LastIndexByte(line, '"')+1:], " !dbg ")
	return leadingRef(attachment)
}

// passedByValue rebinds a parameter that points to the callee's own copy of an object. That is a
// complete object, as a member is, and so is given a class that has nothing but this member.
func (l *lowerer) passedByValue(param ir.Value, variable int64) {
	typ := l.plainType(l.node(variable).ref("type:"))
	n := l.node(typ)
	if !isRecord(n) || n.field("vtableHolder:") == "" && !strings.Contains(n.field("flags:"), "DIFlagFwdDecl") {
		return
	}
	if name := l.recordName(typ); name != 0 {
		holder := &ir.Class{Name: ^name, Size: n.number("size:") / 8, Parts: []ir.ClassPart{{Name: ^name}}, Members: []ir.ClassPart{{Name: name}}}
		*l.params[param-1] = l.offset(param, 0, 0, holder)
		l.variables[*l.params[param-1]] = variable
	}
}
