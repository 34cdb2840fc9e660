package cxx_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/frontend/cxx"
	"github.com/pegaa/pegaa/frontend/ir"
)

// The flags of a base in a type_info, after its offset.
const (
	private       = 0
	public        = 2
	publicVirtual = 3
)

// typeInfo writes one of some kind of the runtime's, with the fields that follow its name.
func typeInfo(mangled, kind string, fields ...string) string {
	fields = append([]string{fmt.Sprintf("ptr getelementptr (ptr, ptr @_ZTVN10__cxxabiv1%d%sE, i64 2)", len(kind), kind), "ptr null"}, fields...)
	var types []string
	for _, field := range fields {
		types = append(types, strings.Fields(field)[0])
	}
	return fmt.Sprintf("@_ZTI%s = constant { %s } { %s }\n", mangled, strings.Join(types, ", "), strings.Join(fields, ", "))
}

func base(mangled string, offset, flags int) string {
	return fmt.Sprintf("ptr @_ZTI%s|i64 %d", mangled, offset<<8|flags)
}

func class(mangled string, bases ...string) string {
	if len(bases) == 0 {
		return typeInfo(mangled, "__class_type_info")
	}
	return typeInfo(mangled, "__vmi_class_type_info", strings.Split(fmt.Sprintf("i32 0|i32 %d|%s", len(bases), strings.Join(bases, "|")), "|")...)
}

func pointer(mangled, pointee string, qualifiers int) string {
	return typeInfo(mangled, "__pointer_type_info", fmt.Sprint("i32 ", qualifiers), "ptr @_ZTI"+pointee)
}

// vtable takes numbers, names of functions, and "*" for the class's type_info.
func vtable(mangled string, words ...any) string {
	var slots []string
	for _, word := range words {
		switch word {
		case 0:
			slots = append(slots, "ptr null")
		case "*":
			slots = append(slots, "ptr @_ZTI"+mangled)
		default:
			if name, ok := word.(string); ok {
				slots = append(slots, "ptr @"+name)
			} else {
				slots = append(slots, fmt.Sprintf("ptr inttoptr (i64 %d to ptr)", word))
			}
		}
	}
	return fmt.Sprintf("@_ZTV%s = constant [%d x ptr] [%s]\n", mangled, len(slots), strings.Join(slots, ", "))
}

func externals(names string) (text string) {
	for name := range strings.FieldsSeq(names) {
		text += "@" + name + " = external constant ptr\n"
	}
	return text
}

const header = `target datalayout = "e-i64:64"
declare void @a(ptr)
declare void @b(ptr)
declare void @both(ptr)
declare void @__cxa_pure_virtual()
`

// classes is laid out as the Itanium ABI says, where each class without bases is just a vtable pointer:
//
//	struct A; struct B; struct Both : A, B; struct Shy : A, private B;
//	struct L : A; struct R : A; struct Twice : L, R, B;
//	struct V : virtual Data; struct W : virtual Data; struct Diamond : V, W;  // Data has a field too
//	struct Plugin : A, Foreign; struct Failure : std::runtime_error; struct Loop : Loop (damaged).
var classes = header + externals(`_ZTVN10__cxxabiv117__class_type_infoE _ZTVN10__cxxabiv121__vmi_class_type_infoE _ZTVN10__cxxabiv119__pointer_type_infoE
	_ZTI7Foreign _ZTI1X _ZTISt13runtime_error _ZTISt9exception _ZTISt11logic_error _ZTIi _ZTIl _ZTIPv _ZTIPKv _ZTIPi _ZTIPKi _ZTIDn`) +
	class("1A") + vtable("1A", 0, "*", "a") +
	class("1B") + vtable("1B", 0, "*", "__cxa_pure_virtual") +
	class("4Both", base("1A", 0, public), base("1B", 8, public)) + vtable("4Both", 0, "*", "a", "both", -8, "*", "b") +
	class("3Shy", base("1A", 0, public), base("1B", 8, private)) + vtable("3Shy", 0, "*", "a", -8, "*", "b") +
	class("1L", base("1A", 0, public)) + class("1R", base("1A", 0, public)) +
	class("5Twice", base("1L", 0, public), base("1R", 8, public), base("1B", 16, public)) + vtable("5Twice", 0, "*", "a", -8, "*", "a", -16, "*", "b") +
	class("4Data") + class("1V", base("4Data", -24, publicVirtual)) + class("1W", base("4Data", -24, publicVirtual)) +
	class("7Diamond", base("1V", 0, public), base("1W", 8, public)) + vtable("7Diamond", 16, 0, "*", "a", 8, -8, "*", "b", -16, "*", "both") +
	class("6Plugin", base("1A", 0, public), base("7Foreign", 8, public)) + vtable("6Plugin", 0, "*", "a") +
	class("7Failure", base("St13runtime_error", 0, public)) +
	class("4Loop", base("4Loop", 8, public)) + vtable("4Loop", 0, "*", "a") +
	pointer("P4Both", "4Both", 0) + pointer("PK4Both", "4Both", 1) + pointer("P1B", "1B", 0) + pointer("PK1B", "1B", 1) +
	pointer("PPi", "Pi", 0) + pointer("PPKi", "PKi", 0) + pointer("PKPKi", "PKi", 1)

// symbol finds one by its name, or by a prefix and what the source calls the rest.
func symbol(t *testing.T, prog *ir.Program, prefix, name string) ir.Sym {
	t.Helper()
	sym := slices.IndexFunc(prog.Symbols, func(s ir.Symbol) bool {
		return s.Name == prefix+name || strings.HasPrefix(s.Name, prefix) && cxx.SourceName(s.Name) == name
	})
	if sym < 0 {
		t.Fatalf("there is no %s%s", prefix, name)
	}
	return ir.Sym(sym)
}

var answers = map[ir.Answer]string{ir.Yes: "yes", ir.No: "no", ir.Unsure: "unsure"}

func TestDynamicCasts(t *testing.T) {
	prog := bind(t, classes)
	for _, c := range []struct {
		object         string
		point          int64 // in its vtable
		from, to, want string
	}{
		{"Both", 16, "A", "Both", "yes 0"},
		{"Both", 48, "B", "Both", "yes -8"},
		{"Both", 16, "A", "B", "yes 8"},
		{"Both", 48, "B", "L", "no: a Both is not a L"},
		{"A", 16, "A", "Both", "no: an A is not a Both"},
		{"Shy", 16, "A", "B", "no: B is not a public base of Shy"},
		{"Shy", 40, "B", "Shy", "no: B is not a public base of Shy"},
		{"Twice", 40, "A", "R", "yes 0"},
		{"Twice", 40, "A", "L", "yes -8"},
		{"Twice", 64, "B", "A", "no: a Twice has more than one A"},
		{"Diamond", 80, "Data", "W", "yes -8"},
		{"Diamond", 80, "Data", "Diamond", "yes -16"},
		{"Diamond", 24, "V", "W", "yes 8"},
		{"Plugin", 16, "A", "Foreign", "yes 8"},
		{"Plugin", 16, "A", "B", "unsure 0"},
		{"Both", 16, "B", "Both", "unsure 0"}, // no B is there
		{"Loop", 16, "Loop", "A", "unsure 0"},
	} {
		object := ir.DynType{Sym: symbol(t, prog, "_ZTV", c.object), Off: c.point}
		cast := ir.Cast{From: symbol(t, prog, "_ZTI", c.from), To: symbol(t, prog, "_ZTI", c.to)}
		delta, answer := prog.Language.Cast(object, cast)
		got := fmt.Sprint(answers[answer], " ", delta)
		if answer == ir.No {
			brief, _ := prog.Language.WhyNot(object, cast)
			got = "no: " + brief
			parts := prog.Language.Mismatch(object, cast).Parts
			if parts[0].Name != c.object || !slices.ContainsFunc(parts, func(p ir.TypePart) bool { return p.IsTarget && p.Name == c.to }) {
				t.Errorf("the picture of %v is %v", c, parts)
			}
		}
		if got != c.want {
			t.Errorf("a %s from %s to %s: got %q, want %q", c.object, c.from, c.to, got, c.want)
		}
	}
}

func TestHandlers(t *testing.T) {
	prog := bind(t, classes)
	for _, c := range []struct{ thrown, handler, want string }{
		{"Both", "Both", "yes 0"}, {"Both", "B", "yes 8"}, {"B", "Both", "no"}, {"Shy", "B", "no"}, {"Twice", "A", "no"}, {"Diamond", "Data", "yes 16"},
		{"Plugin", "B", "unsure"}, {"Loop", "A", "unsure"},
		{"Failure", "std::exception", "yes 0"}, {"Failure", "std::logic_error", "no"},
		{"int", "int", "yes 0"}, {"int", "long", "no"}, {"int", "A", "no"}, {"Plugin", "int", "no"}, {"X", "A", "unsure"},
		{"Both*", "B const*", "yes 8"}, {"Both const*", "B*", "no"}, {"Both*", "B", "no"}, {"Both", "B*", "no"},
		{"Both*", "void*", "yes 0"}, {"Both const*", "void*", "no"}, {"Both const*", "void const*", "yes 0"},
		{"Dn", "B*", "yes 0"}, {"Dn", "int", "no"},
		{"int*", "int const*", "yes 0"}, {"int**", "int const**", "no"}, {"int**", "int const* const*", "yes 0"},
	} {
		catch := prog.Language.Catch(symbol(t, prog, "_ZTI", c.thrown), symbol(t, prog, "_ZTI", c.handler))
		got := answers[catch.Answer]
		if catch.Answer == ir.Yes {
			got += fmt.Sprint(" ", catch.Delta)
		}
		if got != c.want || catch.Indirect != strings.HasSuffix(c.handler, "*") {
			t.Errorf("%s in a handler for %s: got %q and %+v, want %q", c.thrown, c.handler, got, catch, c.want)
		}
	}
}

func TestVtables(t *testing.T) {
	prog := bind(t, classes)
	lang, both := prog.Language, ir.DynType{Sym: symbol(t, prog, "_ZTV", "Both"), Off: 16}
	second := ir.DynType{Sym: both.Sym, Off: 48}
	if got, want := lang.Methods(both), []ir.Sym{symbol(t, prog, "", "a"), symbol(t, prog, "", "both")}; !slices.Equal(got, want) || lang.Method(both, 16) != 0 {
		t.Errorf("the methods are %v, want %v", got, want)
	}
	if got, want := lang.Facets(second), []ir.Facet{{Off: -8, Type: both}, {Type: second}}; !slices.Equal(got, want) {
		t.Errorf("the facets are %v, want %v", got, want)
	}
	if got := lang.Complete(ir.ClassName("Both")); !slices.Equal(got, []ir.DynType{both}) {
		t.Errorf("a complete object has the type %v", got)
	}
	if delta, answer := lang.Cast(second, ir.Cast{Kind: ir.AdjustCast}); delta != -8 || answer != ir.Yes {
		t.Errorf("the whole object is %d bytes on (%s)", delta, answers[answer])
	}
	types, closed := lang.Subtypes(ir.Static{Name: ir.ClassName("B")})
	var got []string
	for _, t := range types {
		got = append(got, fmt.Sprint(lang.TypeName(t), "+", t.Off))
	}
	if want := []string{"B+16", "Both+48", "Shy+40", "Twice+64"}; !slices.Equal(got, want) || closed {
		t.Errorf("a B may be %v, want %v; closed is %t", got, want, closed)
	}
}
