package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pegaa/pegaa/analyzer"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

// hierarchiesIn analyses a program. It returns the report, and each hierarchy in words by level and function.
func hierarchiesIn(t *testing.T, input string) (*report.Report, map[string][]string) {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	p, err := analyzer.Load(t.Context(), []string{input}, analyzer.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	r, _, err := p.Analyze(t.Context(), analyzer.Search{})
	if err != nil {
		t.Fatal(err)
	}
	described := map[string][]string{}
	for _, f := range r.Findings {
		var decoded *report.Hierarchy
		text, err := json.Marshal(f.Hierarchy)
		if err := errors.Join(err, json.Unmarshal(text, &decoded)); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(f.Hierarchy, decoded); diff != "" {
			t.Errorf("%s, through JSON (-want +got):\n%s", f.Function, diff)
		}
		described[string(f.Level)+" in "+f.Function] = describeHierarchy(f.Hierarchy)
	}
	return r, described
}

func describeHierarchy(h *report.Hierarchy) (lines []string) {
	if h == nil {
		return nil
	}
	when := func(is bool, word string) string { return map[bool]string{true: word}[is] }
	for _, t := range h.Types {
		line := t.Name + when(t.IsSource, " source") + when(t.IsTarget, " target")
		for _, b := range t.Bases {
			line += fmt.Sprint(" :", when(b.IsNonPublic, "private "), when(b.IsVirtual, "virtual "), when(b.IsIndirect, "indirect "), b.Type)
		}
		lines = append(lines, line)
	}
	for _, m := range h.Methods {
		lines = append(lines, m.Name+" "+string(m.Presence))
	}
	if h.OmittedTypes+h.OmittedMethods > 0 {
		lines = append(lines, fmt.Sprintf("without %d types and %d methods", h.OmittedTypes, h.OmittedMethods))
	}
	return lines
}

func TestHTMLHierarchiesInCxx(t *testing.T) {
	t.Chdir(t.TempDir())
	writeSourceAt(t, "a.cpp", `
struct Node { virtual ~Node() = default; int id = 0; };
struct Named { virtual ~Named() = default; };
struct Reader : Node {};
struct Writer : Node {};
struct Pipe : Reader, Writer, Named {};
int ambiguous() { Pipe p; Named *n = &p; return dynamic_cast<Node *>(n)->id; }
int onlyBase() { Reader r; Node *n = &r; return dynamic_cast<Pipe *>(n)->Reader::id; }
struct In : virtual Node {};
struct Secret { virtual ~Secret() = default; int key = 0; };
struct Both : In, private Secret, virtual Node {};
int hidden() { Both b; Node *n = &b; return dynamic_cast<Secret *>(n)->key; }
struct Slot { void fill(); int read(); private: Node *node; };
void Slot::fill() { node = new Reader; }
int Slot::read() { return dynamic_cast<Writer *>(node)->id; }
int use(Slot &s, int (*between)(Slot &)) { s.fill(); between(s); return s.read(); }
template <int N> struct Deep : Deep<N - 1> {};
template <> struct Deep<0> : Node {};
template <> struct Deep<20> : private Deep<19> { Node *node() { return this; } };
int deep() { Deep<30> d; return dynamic_cast<Secret *>(d.node())->key; }
int null() { int *p = nullptr; return *p; }
`)
	r, got := hierarchiesIn(t, build{clang: clangtest.Need(t, "clang++-22")}.compile(t, "a.cpp"))
	deep := []string{"Deep<30> :private indirect 1"}
	for n := 12; n >= 0; n-- {
		deep = append(deep, fmt.Sprintf("Deep<%d> :%d", n, len(deep)+1))
	}
	want := map[string][]string{
		"error in ambiguous":    {"Pipe :1 :2 :3", "Reader :4", "Writer :5", "Named source", "Node target", "Node target"},
		"error in onlyBase":     {"Reader :1", "Node source", "Pipe target :0 :3 :4", "Writer :1", "Named"},
		"error in hidden":       {"Both :1 :private 2 :virtual 3", "In :virtual 3", "Secret target", "Node source"},
		"warning in Slot::read": {"Reader :1", "Node source", "Writer target :1"},
		"error in deep":         append(deep, "Node source", "Secret target", "without 17 types and 0 methods"),
		"error in null":         nil,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	browse(t, pageOf(t, r), "", "1280,800", `
		do {
			const boxes = all("svg rect").filter((e) => e.checkVisibility()).map((e) => e.getBoundingClientRect());
			const overlap = boxes.some((a) => boxes.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
			see(one("#about code").textContent, boxes.length, overlap ? "overlapping" : [], texts(".target .role"), texts(".edge text"));
			var before = one("#link").href;
			press("ArrowDown");
		} while (one("#link").href !== before);`,
		map[string]string{
			"ambiguous": "6 | cast to: ambiguous | cast to: ambiguous", "onlyBase": "5 | cast to", "hidden": "4 | cast to | not public | virtual | virtual",
			"Slot::read": "3 | cast to", "deep": "16 | cast to | not public, indirect", "null": "0",
		})
}

func TestHTMLHierarchiesInGo(t *testing.T) {
	t.Chdir(t.TempDir())
	writeSourceAt(t, "go.mod", "module a\n\ngo 1.26\n")
	writeSourceAt(t, "a.go", `package a

type Store interface { Get() int; Put(int); Close() error }
type Large interface { Get() int; A(); B(); C(); D(); E(); F(); H(); I(); J(); K(); L(); M() }
type cache struct{ size int }

func (cache) Get() int { return 0 }
func (cache) Close()   {}

func Methods() { any(cache{}).(Store).Put(1) }
func Many() { any(cache{}).(Large).A() }
func Pointer() int { c, _ := any(cache{}).(*cache); return c.size }
func Nil() int { m := map[string]any{"a": 1}; return m["b"].(int) }
`)
	_, got := hierarchiesIn(t, "./...")
	var many []string
	for _, name := range "ABCDEFHIJKLM" {
		many = append(many, string(name)+" missing")
	}
	want := map[string][]string{
		"error in a.Methods": {"a.cache", "a.Store target", "Close different", "Put missing", "Get present"},
		"error in a.Many":    slices.Concat([]string{"a.cache", "a.Large target"}, many, []string{"without 0 types and 1 methods"}),
		"error in a.Pointer": {"a.cache", "*a.cache target"},
		"error in a.Nil":     nil,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestHTMLHierarchiesOfOtherCasts(t *testing.T) {
	t.Chdir(t.TempDir())
	writeSourceAt(t, "a.cpp", `
struct Node { virtual ~Node() = default; };
struct Leaf : Node { long size = 0; long twice() { return 2 * size; } virtual int depth() { return 0; } };
struct Text : Node { long length = 0; };
struct Unmade : Node { long count = 0; };
struct Listener { virtual void notify() {} long calls = 0; };
struct Button : Node, Listener { long clicks = 0; };
Node *make() { return new Leaf; }
long reference() noexcept { Text t; Node &n = t; return dynamic_cast<Leaf &>(n).size; }
long again() noexcept { Text t; Node &n = t; try { return dynamic_cast<Leaf &>(n).size; } catch (...) { throw; } }
long unrelated() noexcept { Text t; Node &n = t; try { return dynamic_cast<Leaf &>(n).size; } catch (...) { throw 1; } }
long byHand() noexcept { Text t; Node *n = &t; if (!dynamic_cast<Leaf *>(n)) throw 1; return 0; }
long field() { Text t; Node *n = &t; return static_cast<Leaf *>(n)->size; }
Leaf *asLeaf(Node *n) { return static_cast<Leaf *>(n); }
long call() { Node n; return asLeaf(&n)->twice(); }
long method() { return asLeaf(new Text)->depth(); }
long unmade() { Text t; Node *n = &t; return static_cast<Unmade *>(n)->count; }
long throughVoid() { Button b; void *v = static_cast<Listener *>(&b); return static_cast<Button *>(v)->clicks; }
struct Plain { long tag; };
struct Larger : Plain { long more; };
long plain() { Plain p{1}; return static_cast<Larger *>(&p)->more; }
`)
	failed := []string{"Text :1", "Node source", "Leaf target :1"}
	want := map[string][]string{
		"error in reference": failed, "error in again": failed, "error in unrelated": nil, "error in byHand": nil,
		"error in field":       {"Text source :1", "Node", "Leaf target :1"},
		"error in call":        {"Node source", "Leaf target :0"},
		"error in method":      {"Text source :1", "Node", "a class with other methods target"},
		"error in unmade":      {"Text source :1", "Node", "another class target"},
		"error in throughVoid": {"Button target :1 :2", "Node", "Listener source"},
		"error in plain":       nil, // a known miss: IR has no bases for classes without virtual functions
	}
	var r *report.Report
	for _, clang := range []string{"clang++-14", "clang++-22"} {
		var got map[string][]string
		r, got = hierarchiesIn(t, build{clang: clangtest.Need(t, clang)}.compile(t, "a.cpp"))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", clang, diff)
		}
	}
	browse(t, pageOf(t, r), "", "1280,800", `
		enter("#text", "reference"); see("path", texts("#steps .what"));
		for (const name of ["reference", "throughVoid"]) {
			enter("#text", name); see(name, ["#cast-title", "svg .role", "#reason"].flatMap(texts));
		}`,
		map[string]string{
			"path": "Text created here | dynamic_cast<Leaf&> fails: Text derives from Node, not Leaf | std::bad_cast is thrown | " +
				"reference() may not throw, so the program is terminated | no handler catches this std::bad_cast",
			"reference":   "Why the cast fails | the object | cast from | cast to | dynamic_cast<Leaf&> fails: Text derives from Node, not Leaf",
			"throughVoid": "Why the cast is wrong | the object, used as this | at this address | the address of the Listener in the Button is used as that of Button",
		})
}

func TestHTMLTellsInstancesApart(t *testing.T) {
	t.Chdir(t.TempDir())
	long := "Policy" + strings.Repeat("Long", 60) // so the names differ only past what even JSON keeps of each end
	writeSourceAt(t, "a.cpp", strings.ReplaceAll(`
struct Node { virtual ~Node() = default; };
struct P;
template <class, class, class> struct Handler : Node { int n = 0; };
int f() { Handler<P, float, P> h; Node *n = &h; return dynamic_cast<Handler<P, double, P> *>(n)->n; }
`, "P", long))
	const float, double = "Handler<PolicyLongLo…float…ongLongLongLongLong>", "Handler<PolicyLongLo…double…ongLongLongLongLong>"
	browse(t, analyzedPage(t, build{clang: clangtest.Need(t, "clang++-22")}.compile(t, "a.cpp")), "", "1280,800",
		`see("names", texts("svg .name")); see("reason", texts("#reason")); see("line", inSight("mark"));`,
		map[string]string{
			"names": float + " | Node | " + double, "line": "true",
			"reason": "dynamic_cast<" + double + "*> fails: " + float + " derives from Node, not " + double,
		})
}
