package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

// An identityCase is a source whose findings are accepted, edits of it, and what a gate then says: the lines of the new
// findings, and how many are fixed. Edits are pairs of old and new text; an empty old text stands for the end.
type identityCase struct {
	name, source string
	edits        []string
	want         string
}

const (
	twoPaths = "int f(int n) {\n  int *p = 0;\n  if (n == 1)\n    return p[1] + n;\n  return 0;\n}\n"
	helper   = "int *find(int n) { static int v; return n ? &v : 0; }\nint length(int *p) {\n  return *p;\n}\nint old(int n) {\n  return length(find(n));\n}\n"
	shapes   = "struct S { virtual ~S() {} };\nstruct A : S { int a; };\nstruct B : S {};\nstruct C : S {};\n" +
		"int get(S *s) { return dynamic_cast<A *>(s)->a; }\nint old() { B b; return get(&b); }\n"
	owners = "extern \"C\" { void *malloc(__SIZE_TYPE__); void free(void *); int puts(const char *); }\n" +
		"int *make() { return (int *)malloc(4); }\nvoid old() { *make() = 1; }\n" +
		"void twice(int n) {\n  int *p = make();\n  if (n == 1) free(p);\n  free(p);\n}\n"
	namesakes = "namespace n {\nstruct A { int get(); };\nstruct B { int get() { return 1; } };\nint A::get() {\n  int *p = 0;\n  return *p;\n}\n}\nint use(n::B b) { return b.get(); }\n"
	generic   = "template <class T> T first(T n) {\n  T *p = 0;\n  return [&] { return *p; }() + n;\n}\nint a() { return first(1); }\n"
	unproved  = "extern \"C\" int puts(const char *);\nstruct S { int *p; };\nint get(S *s) {\n  if (!s->p) puts(\"none\");\n  return *s->p;\n}\n"
	crasher   = "int main() { S s = {0}; return get(&s); }\n"
)

var cxxIdentities = []identityCase{
	{"new use", twoPaths, []string{"return 0", "return p[2]"}, "5, 0 fixed"},
	{"new use before", twoPaths, []string{"  if", "  if (n == 2) return p[2];\n  if"}, "3, 0 fixed"},
	{"like use before", twoPaths, []string{"  if", "  if (n == 2)\n    return p[1] + n;\n  if"}, "4, 0 fixed"},
	{"other use", twoPaths, []string{"p[1]", "p[2]"}, "4, 1 fixed"},
	{"other cause", twoPaths, []string{"*p = 0;", "*p = &n;\n  if (n > 0) p = 0;"}, "5, 0 fixed"},
	{"second cause", helper, []string{"return n ?", "if (n == 9) return 0; return n ?"}, "3, 0 fixed"},
	{"new caller with a null", helper, []string{"", "int young() { return length(0); }"}, "3, 0 fixed"},
	{"new caller with the same null", helper, []string{"", "int young(int n) { return length(find(n)); }"}, "3, 0 fixed"},
	{"second call in a function", helper, []string{"  return length", "  if (n < 0) return 1 + length(find(0));\n  return length"}, "3, 0 fixed"},
	{"new class", shapes, []string{"", "int young() { C c; return get(&c); }"}, "5, 0 fixed"},
	{"new leak of an allocation", owners, []string{"", "void young() { *make() = 2; }"}, "2, 0 fixed"},
	{"new free", owners, []string{"  if (n == 1)", "  if (n == 2) { free(p); n = 0; }\n  if (n == 1)"}, "8, 0 fixed"},
	{"copied function", twoPaths, []string{"int f(", strings.Replace(twoPaths, "f(", "g(", 1) + "int f("}, "4, 0 fixed"},
	{"copy of a mended function", twoPaths, []string{"*p = 0", "*p = &n - 1", "", strings.Replace(twoPaths, "f(", "g(", 1)}, "10, 1 fixed"},
	{"warning becomes error", unproved, []string{"", crasher}, "5, 0 fixed"},

	{"error becomes warning", unproved + crasher, []string{crasher, ""}, "0 fixed"},
	{"mended", twoPaths, []string{"p[1]", "1"}, "1 fixed"},
	{"shifted and commented", twoPaths, []string{"int f", "// f\n\nint f", "+ n;", "/* more */ + n; // why"}, "0 fixed"},
	{"rewrapped", helper, []string{"*p;", "*\n      p;", "n ? &v : 0", "n\n ? &v\n : 0", "length(find(n))", "length(\nfind(n))"}, "0 fixed"},
	{"joined and braced", twoPaths, []string{")\n    return p[1] + n;", ") { return p[1]+n; }"}, "0 fixed"},
	{"spaces around a comparison", strings.Replace(twoPaths, "p[1] + n", "n < p[1]", 1), []string{"n < p", "n<p"}, "0 fixed"},
	{"renamed template", generic + "template <class T> T *none() { return 0; }\nint c() { return *none<int>(); }\n", []string{"none<", "nothing <", "none", "nothing"}, "0 fixed"},
	{"all renamed", helper, []string{"find", "search", "length", "size", "old", "older"}, "0 fixed"},
	{"renamed beside a namesake", namesakes, []string{"int get();", "int take();", "A::get", "A::take"}, "0 fixed"},
	{"renamed class and namespace", namesakes, []string{"A", "Z", "namespace n", "namespace m", "n::", "m::"}, "0 fixed"},
	{"renamed allocator", owners, []string{"make", "create"}, "0 fixed"},
	{"another instance", generic, []string{"", "long b() { return first(1L); }"}, "0 fixed"},
	{"caller of a leaking function", owners, []string{"", "int main() { old(); }"}, "0 fixed"},
	{"caller of the faulty function", helper, []string{"", "int main() { return old(0); }"}, "0 fixed"},

	{"known miss: a renamed variable is an edit", twoPaths, []string{"*p", "*q", "p[", "q["}, "4, 1 fixed"},
	{"known miss: a second leak of an allocation that only a caller's arguments bring about", owners,
		[]string{"", "void young(int *n) { int *p = make(); if (*n != 1) free(p); }\nint main() { int n = 1; young(&n); }"}, "0 fixed"},
	{"known miss: overloads go by one name", twoPaths + "int f() { return 0; }\n", []string{"f(int", "g(int"}, "4, 1 fixed"},
}

const goCart = `package cart

type Cart struct{ n int }

func sum(a, b int) int { return a + b }

func (c *Cart) size() int { return c.n }

func Total(k int) int {
	var c *Cart
	if k == 1 {
		return sum(k, c.n)
	}
	return 0
}

func Old() int {
	return func() int {
		var c *Cart
		return c.size()
	}()
}
`

var goIdentities = []identityCase{
	{"new use", goCart, []string{"return 0", "return c.n"}, "14, 0 fixed"},
	{"new caller", goCart, []string{"", "func Young() int { return (*Cart)(nil).size() }"}, "7, 0 fixed"},
	{"copy of a mended function", goCart, []string{"k == 1", "c != nil", "", "func Young(k int) int {\n\tvar c *Cart\n\treturn sum(k, c.n)\n}"}, "25, 1 fixed"},
	{"rewrapped", goCart, []string{"sum(k, c.n)", "sum(\n\t\t\tk,\n\t\t\tc.n,\n\t\t)", "{ return c.n }", "{\n\treturn c.n\n}"}, "0 fixed"},
	{"all renamed", goCart, []string{"package cart", "package basket", "Total", "All", "sum", "add", "size", "count"}, "0 fixed"},
	{"closure before", goCart, []string{"\treturn func", "\tfunc() {}()\n\treturn func"}, "0 fixed"},
}

func TestIdentitiesInCxx(t *testing.T) {
	before, after := clangtest.Need(t, "clang++-14"), clangtest.Need(t, "clang++-22")
	for _, c := range cxxIdentities {
		t.Run(c.name, func(t *testing.T) {
			c.check(t, "m.cpp", []string{"m.cpp", "--clang", before}, []string{"m.cpp", "--clang", after})
		})
	}
}

func TestIdentitiesInGo(t *testing.T) {
	for _, c := range goIdentities {
		t.Run(c.name, func(t *testing.T) { c.check(t, "cart.go", []string{"./..."}, []string{"./..."}) })
	}
}

func (c identityCase) check(t *testing.T, file string, before, after []string) {
	t.Chdir(t.TempDir())
	run := func(source string, args ...string) []byte {
		for name, text := range map[string]string{file: source, "go.mod": "module cart\n\ngo 1.26\n"} {
			if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		return pegaa(t, append([]string{"analyze", "--fail-on", "never"}, args...)...)
	}
	run(c.source, append(before, "--format", "sarif", "-o", "b.sarif")...)
	edited := c.source
	for i := 0; i < len(c.edits); i += 2 {
		if old := c.edits[i]; old == "" {
			edited += c.edits[i+1]
		} else if !strings.Contains(edited, old) {
			t.Fatalf("the source has no %q", old)
		} else {
			edited = strings.ReplaceAll(edited, old, c.edits[i+1])
		}
	}
	var r report.Report
	if err := json.Unmarshal(run(edited, append(after, "--format", "json", "--baseline", "b.sarif")...), &r); err != nil {
		t.Fatal(err)
	}
	got := ""
	for _, f := range r.Findings {
		if !f.IsKnown {
			got += fmt.Sprintf("%d, ", f.Location.Line)
		}
	}
	if got += fmt.Sprintf("%d fixed", r.Fixed); got != c.want || len(r.Findings)+r.Fixed == 0 {
		t.Errorf("got %q of %d findings, want %q, for\n%s", got, len(r.Findings), c.want, edited)
	}
}
