package report

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Each text has a comment at '@'. That must cover each word 'in', and no word 'out'.
var coverTests = map[string][]string{
	"a.cpp": {
		"out; \n@\nreturn g(in,\n in);\nout;",
		"out; g(in,\n in, @\n in); out;",
		"g(in,\n in); @\nout;",
		"@\nif (in &&\n in) {\n out;\n}",
		"@\nif (in)\n for (in; in;\n in)\n in;\nelse\n in;\nout;",
		"if (out)\n@\n in;\nelse\n out;",
		"@\nint f(int in,\n int in) {\n out;\n}",
		"@\nA::A() : a{in},\n b(in) {}\nint f() { out; }",
		"@\nS s = {in,\n {in}};\nout;",
		"@\nS s{in,\n in};\nout;",
		"@\nrun([&] {\n in;\n}, in);\nout;",
		"@\nauto f = [&](int n) {\n in;\n};\nout;",
		"run(out, [&] {\n@\n in;\n out;\n});",
		"@\nint &A::operator[](int in) {\n out;\n}",
		"@\ncase A::in:\n in;\n out;",
		"@\nx = in ? in :\n in;\nout;",
		"@\ng(\"a;}\", ';', // ;\n#if A\n in\n#else\n in\n#endif\n);\nout;",
		"#if A\nif (g(\n#else\nif (h(\n#endif\n a)) { b; }\nc;\nd; }\n@\ng(in,\n in);\nout;",
		"EACH(out) {\n@\n in;\n}\nout;",
	},
	"a.go": {
		"func f() {\nout()\n@\nreturn g(in,\nin,\n)\nout()\n}",
		"func f() {\nin.a(). @\nb(in)\nout()\n}",
		"func f() {\n@\nif v := in(); in &&\nin {\nout()\n}\n}",
		"func f() {\n@\nx := T{\nin,\n}\nout()\n}",
		"func f() {\n@\ndefer func() {\nin()\n}()\nout()\n}",
		"func f() {\nswitch {\ncase out:\n@\nin(`\n`, in)\nout()\n}\n}",
		"@\nfunc f(in,\nin int) {\nout()\n}",
		"var (\n@\na = in +\nin\nb = out\n)",
	},
}

func TestACommentCoversItsStatement(t *testing.T) {
	t.Chdir(t.TempDir())
	for file, texts := range coverTests {
		for _, text := range texts {
			text = map[string]string{"a.go": "package p\n"}[file] + strings.Replace(text, "@", "// pegaa:ignore x why", 1)
			for _, saved := range savedAs(text)[:3] {
				if err := os.WriteFile(file, []byte(saved), 0o666); err != nil {
					t.Fatal(err)
				}
				r, want := &Report{Files: []string{file}}, []Finding{}
				for _, l := range outlineOf(file, saved).lexemes {
					f := Finding{Rule: "x", Location: Location{file, l.line, l.col}}
					if l.text == "in" || l.text == "out" {
						r.Findings = append(r.Findings, f)
					}
					if l.text == "out" {
						want = append(want, f)
					}
				}
				if r.Suppress(); !cmp.Equal(want, r.Findings) || r.Ignored == 0 {
					t.Errorf("%q (-want +got):\n%s", saved, cmp.Diff(want, r.Findings))
				}
			}
		}
	}
}

func TestDefinitions(t *testing.T) {
	const cxx = `namespace a::b { namespace { int hidden() { return called(1); } }
		template <class T> struct EXPORT Box<T *> final : Base { T get() const { return {}; } ~Box() {} bool operator<(Box) { x; } int declared(); }; }
		template <class T> void Pair<T, int>::set(Other *o) { if (o) { x; } }
		extern "C" { __attribute__((cold)) std::string plain(void) { x; } }`
	const golang = "package cart\nfunc (l *List[T]) Add() { called() }\nfunc New() {}"
	outlines := []*outline{outlineOf("a.cpp", cxx), outlineOf("a.go", golang)}
	for name, want := range map[string]bool{
		"a::b::hidden": true, "a::b::Box<int*>::get": true, "a::b::Box<int*>::~Box": true, "a::b::Box<int*>::operator<": true,
		"Pair<std::function<void (int)>, int>::set": true, "Pair<int, int>::set(Other*)::lambda": true, "plain": true, "plain::$_0::operator()<int>": true,
		"cart.List.Add": true, "cart.New.func1.func2": true,
		"called": false, "get": false, "Base::get": false, "Other::set": false, "a::b::Box<int*>::declared": false, "cart.Add": false,
	} {
		if got := slices.ContainsFunc(outlines, func(o *outline) bool { return o.definitions[definitionOf(writtenName(name))] }); got != want {
			t.Errorf("%s, as %v: defined is %t", name, definitionOf(writtenName(name)), got)
		}
	}
}

// FuzzOutline checks that each lexeme lies within its statement, and that any line can be covered and marked.
func FuzzOutline(f *testing.F) {
	for file, texts := range coverTests {
		for _, text := range texts {
			f.Add(strings.ReplaceAll(text, "@", ""), file == "a.go")
		}
	}
	f.Fuzz(func(t *testing.T, text string, isGo bool) {
		o := outlineOf("a.c", text)
		if isGo {
			o = outlineOf("a.go", "package p\n"+text)
		}
		for i, l := range o.lexemes {
			if first, last := o.reach(l.line); first > i || last < i || !slices.Contains(o.own(i), i) {
				t.Fatalf("%+v is not from %d to %d, or not among %v", l, first, last, o.own(i))
			}
			o.code(i)
		}
	})
}
