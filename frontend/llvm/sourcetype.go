package llvm

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A sourceType is what matters here of a variable's type in the source.
type sourceType struct {
	reference    bool
	constant     bool
	isFloat      bool
	number       bool
	isSize       bool
	isUnsigned   bool
	constantText bool   // a pointer to constant characters
	numbers      bool   // a pointer to constant ones
	record       string // the name of the struct, class or union that it is or refers to
	isRecord     bool
	text         uint8   // 1 for a character, and 1 more for each pointer to one
	choices      []int64 // of an enumeration
	size         int64
	// pointee is the node of the constant thing that it points or refers to, and self that of a struct; or 0.
	pointee, self int64
}

// sentinel matches the name of an enumerator that only counts the others.
var sentinel = regexp.MustCompile(`(?i)(count|max|last)_*$|^[_k]*num`)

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
		t.isSize = t.isSize || n.text("name:") == "size_t"
	case "DW_TAG_pointer_type":
		pointee := base()
		t.pointee, t.constantText = pointee.self*ir.Bool(pointee.constant), pointee.constant && pointee.text == 1
		if t.numbers = pointee.number && pointee.constant; pointee.text > 0 {
			t.text = min(pointee.text+1, 4)
		}
	case "":
		t.text, t.number = uint8(ir.Bool(strings.HasSuffix(n.word("encoding:"), "_char"))), n.word("encoding:") != ""
		t.isUnsigned = strings.HasPrefix(n.word("encoding:"), "DW_ATE_unsigned")
		if t.isFloat = n.word("encoding:") == "DW_ATE_float"; n.word("encoding:") == "DW_ATE_boolean" {
			t.choices = []int64{0, 1}
		}
	case "DW_TAG_reference_type", "DW_TAG_rvalue_reference_type":
		to := base()
		t.reference, t.record, t.pointee = true, to.record, to.self*ir.Bool(to.constant)
	case "DW_TAG_structure_type", "DW_TAG_class_type", "DW_TAG_union_type":
		t.isRecord, t.record, t.self = true, n.text("name:"), id*ir.Bool(tag == "DW_TAG_structure_type")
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
	t.size = cmp.Or(t.size, n.number("size:")/8)
	m.debug.types[id] = t
	return t
}

// maxFields bounds the structs that count as plain.
const maxFields = 64

// plainFields returns the fields of a struct that only gathers some numbers and texts, so that its
// users may fill it as they like. For any other it returns nil.
func (m *module) plainFields(id int64) (fields []ir.Field) {
	if id <= 0 {
		return nil
	}
	if known, ok := m.debug.fields[id]; ok {
		return known
	}
	m.debug.fields[id] = nil
	m.nest()
	defer func() { m.depth-- }()
	for member := range m.elements(m.node(id)) {
		flags, _, _ := strings.Cut(member.field("flags:"), ",")
		if strings.Contains(flags, "Static") || strings.Contains(string(member), "!DICompositeType(") {
			continue
		}
		if member.word("tag:") != "DW_TAG_member" || flags != "" && !strings.HasPrefix(flags, "DIFlagPublic") || strings.Contains(flags, "BitField") {
			return nil
		} else if name := member.text("name:"); strings.HasPrefix(name, "_") || name == "unused" { // as in a handle, which stands for another struct
			return nil
		}
		t := m.sourceType(member.ref("baseType:"))
		field := ir.Field{Name: member.text("name:"), Off: member.number("offset:") / 8, Size: member.number("size:") / 8, Choices: t.choices, IsUnsigned: t.isUnsigned}
		switch inner := m.plainFields(t.self); {
		case inner != nil:
			for _, f := range inner {
				f.Name, f.Off = field.Name+"."+f.Name, field.Off+f.Off
				fields = append(fields, f)
			}
			continue
		case t.isRecord && strings.HasPrefix(t.record, "basic_string<char,"):
			field.Kind = ir.StringField
		case t.constantText:
			field.Kind = ir.TextField
		case !t.number && t.choices == nil || field.Size > 8 || field.Size == 0:
			return nil
		case t.isFloat:
			field.Kind = ir.FloatField
		}
		fields = append(fields, field)
	}
	if len(fields) <= maxFields {
		m.debug.fields[id] = fields
	}
	return m.debug.fields[id]
}

// isEnumless reports whether a type is a number, or a plain struct with no enumeration in it.
func (m *module) isEnumless(t sourceType) bool {
	fields := m.plainFields(t.self)
	return t.number || fields != nil && !slices.ContainsFunc(fields, func(f ir.Field) bool { return f.Choices != nil && f.Size > 1 })
}

// plainElement returns the size of the elements of a std::vector if they are plain structs that any
// bytes make a value of, and otherwise 0. A vector is mostly only declared, so this goes by its name.
func (m *module) plainElement(record string) int64 {
	element, _, isVector := strings.Cut(strings.TrimPrefix(record, "vector<"), ", std::")
	if !isVector || !strings.HasPrefix(record, "vector<") || strings.ContainsAny(element, "<* ") {
		return 0
	}
	size, ok := m.debug.elementSizes[element]
	if !ok {
		heading := `DW_TAG_structure_type, name: "` + element[strings.LastIndexByte(element, ':')+1:] + `"`
		if before, after, found := strings.Cut(m.text, heading); found && !strings.Contains(after, heading) {
			if t := m.sourceType(leadingRef(before[strings.LastIndexByte(before, '\n')+1:])); m.isEnumless(t) {
				size = t.size
			}
		}
		m.debug.elementSizes[element] = size
	}
	return size
}
