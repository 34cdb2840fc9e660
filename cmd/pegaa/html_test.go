package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pegaa/pegaa/analyzer"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

// pageDriver gives a scenario the actions of a user, and writes what it sees into the page.
const pageDriver = `{
  const seen = {};
  const see = (name, ...values) => { seen[name] = values.flat().join(" | "); };
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).filter((e) => e.checkVisibility()).map((e) => e.textContent);
  const enter = (selector, value) => {
    one(selector).focus();
    one(selector).value = value;
    one(selector).dispatchEvent(new Event("input", { bubbles: true }));
  };
  const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const settle = () => new Promise((resolve) => setTimeout(resolve, 100));
  const step = () => ["#progress", ".line.current .number", "mark", ".note.current"].flatMap(texts);
  addEventListener("error", (e) => see("error", e.message));
  addEventListener("securitypolicyviolation", (e) => see("violation", e.violatedDirective));
  addEventListener("load", async () => {
    try { SCENARIO } catch (e) { see("error", e.stack); }
    await settle();
    document.body.textContent = "SEEN" + JSON.stringify(seen) + "SEEN";
  });
}`

var seenByDriver = regexp.MustCompile(`SEEN(\{.*\})SEEN`)

// browse plays a scenario in Chromium, and compares what it sees. The page keeps its policy, which
// is only made to allow the driver too.
func browse(t *testing.T, page []byte, fragment, window, scenario string, want map[string]string) {
	t.Helper()
	chromium, dir := clangtest.Need(t, "chromium"), t.TempDir()
	driver := strings.Replace(pageDriver, "SCENARIO", scenario, 1)
	sum := sha256.Sum256([]byte(driver))
	page = bytes.Replace(page, []byte("script-src "), []byte("script-src 'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"' "), 1)
	page = bytes.Replace(page, []byte("<title>"), []byte("<script>"+driver+"</script><title>"), 1)
	address := url.URL{Scheme: "file", Path: filepath.Join(dir, "report.html"), Fragment: fragment}
	writeSourceAt(t, address.Path, string(page))
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--user-data-dir=" + filepath.Join(dir, "profile"), "--window-size=" + window, "--virtual-time-budget=10000", "--dump-dom",
	}
	if os.Geteuid() == 0 { // Chromium has no sandbox for root
		args = append(args, "--no-sandbox")
	}
	dom := output(t, chromium, append(args, address.String())...)
	match := seenByDriver.FindSubmatch(dom)
	if match == nil {
		t.Fatalf("the scenario did not end:\n%.2000s", dom)
	}
	var got map[string]string
	if err := json.Unmarshal([]byte(html.UnescapeString(string(match[1]))), &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("in the browser (-want +got):\n%s", diff)
	}
}

func writeSourceAt(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func pageOf(t *testing.T, r *report.Report) []byte {
	t.Helper()
	var page bytes.Buffer
	if err := r.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	return page.Bytes()
}

func TestHTMLSteps(t *testing.T) {
	t.Chdir("../..")
	var page bytes.Buffer
	cmd := newRootCommand()
	cmd.SetOut(&page)
	cmd.SetArgs([]string{"analyze", "--format", "html", "testdata/example/shapes.ll"})
	if err := cmd.ExecuteContext(t.Context()); !errors.Is(err, errFindings) {
		t.Fatal(err)
	}
	const first, last = "Step 1 of 6 | 23 | suppose that measure() is called with 'sides == 4'", "Step 6 of 6 | 20 | radius | 'circle' is null: a Square is not a Circle"
	browse(t, page.Bytes(), "", "1280,800", `
		see("summary", texts("#summary"), texts("#help-summary"), all("select").length);
		press("ArrowLeft"); see("first", step());
		one("#next").click(); see("next", step(), texts(".line.current .k"));
		press("ArrowRight"); press("ArrowRight"); see("right", step());
		one("#back").click(); see("back", step());
		all("#steps button")[4].click(); see("clicked", step());
		press("ArrowRight"); press("ArrowRight"); see("last", step());
		all(".line .badge").at(-2).click(); see("badge", step());
		const top = (name) => all("svg .type").find((g) => g.textContent.startsWith(name)).getBoundingClientRect().top;
		see("diagram", ["object", "source", "target"].flatMap((role) => texts("svg ." + role + " .name")), all("svg .edge").length,
			top("Shape") < top("Circle") && top("Shape") < top("Polygon") && top("Polygon") < top("Square"));
		const colour = () => getComputedStyle(document.body).backgroundColor;
		const before = colour();
		one("#theme").click(); see("theme", colour() !== before);`,
		map[string]string{
			"summary": "1 error, 0 warnings. | The result of a failed dynamic_cast is used. | 2",
			"first":   first,
			"next":    "Step 2 of 6 | 14 | Square | Square created here | return | new",
			"right":   "Step 4 of 6 | 25 | radiusOf | passed to radiusOf() as 'shape'",
			"back":    "Step 3 of 6 | 16 | } | returned from makeShape()",
			"clicked": "Step 5 of 6 | 19 | dynamic_cast | dynamic_cast<Circle*> fails: Square derives from Polygon, not Circle",
			"last":    last,
			"badge":   first,
			"diagram": "Square | Shape | Circle | 3 | true",
			"theme":   "true",
		})
}

func TestHTMLKeepsTextAsText(t *testing.T) {
	t.Chdir(t.TempDir())
	const markup = `</script><img src=x onerror="alert('a')"><!--&amp;`
	const file, before = markup + ".cpp", "\t/* 図 " + markup + " */ p->"
	writeSourceAt(t, file, "\ufeffint i;\r\n"+before+"länge = \"\xff\";\r\n")
	r := &report.Report{
		Rules: []report.Rule{{ID: markup, Summary: markup, Help: markup}}, Notes: []string{markup},
		Findings: []report.Finding{{
			Rule: markup, Level: report.Error, Message: markup, Function: markup, Fingerprint: markup,
			Location: report.Location{File: file, Line: 2, Col: len(before) + 1},
			Path: []report.Step{
				{Location: report.Location{File: file, Line: 1, Col: 8}, Message: "one"},
				{Location: report.Location{File: "gone" + file, Line: 1, Col: 1}, Message: "two"},
			},
			Hierarchy: &report.Hierarchy{
				Reason: markup, Types: []report.Type{{Name: "</svg><img>"}, {Name: markup, IsTarget: true}},
				Methods: []report.Method{{Name: "<img>", Presence: report.Missing}, {Name: "&lt;", Presence: report.Present}},
			},
		}, {Rule: "other", Level: report.Warning, Message: "plain", Location: report.Location{File: "b.go", Line: 1}}},
	}
	browse(t, pageOf(t, r), "", "500,800", `
		enter("#text", "<\/script><IMG"); enter("#rule", one("#rule").options[1].value);
		see("filtered", texts("#count"), texts(".row .what"), texts(".row .place"));
		for (const where of ["#caveats li", "#message", "#about code", "#help-summary", "#help-text", "#reason"]) see(where, texts(where));
		see("diagram", all("svg title").map((e) => e.textContent), texts("svg .object .name"), texts("svg .method"));
		one("#list").focus();
		see("first", step(), texts(".line code"));
		press("ArrowRight"); see("missing", step(), texts("#file"), texts("#code .empty"));
		press("ArrowRight"); see("last", step());
		see("elements", all("img").length, all("script").length);
		see("fits", document.documentElement.scrollWidth <= innerWidth);`,
		map[string]string{
			"filtered":    fmt.Sprintf("1 of 2 findings | %s | %s:2:%d", markup, file, len(before)+1),
			"#caveats li": markup, "#message": markup, "#about code": markup, "#help-summary": markup, "#help-text": markup, "#reason": markup,
			"diagram":  "</svg><img> | " + markup + " | </svg><img> | ✗ <img>: missing | ✓ &lt;",
			"first":    "Step 1 of 3 | 1 | i | one | int i; | " + before + "länge = \"\ufffd\";",
			"missing":  "Step 2 of 3 | two | gone" + file + ":1:1 | This source was not available when the report was written.",
			"last":     "Step 3 of 3 | 2 | länge | " + markup,
			"elements": "0 | 3",
			"fits":     "true",
		})
}

func TestHTMLFiltersManyFindings(t *testing.T) {
	t.Chdir(t.TempDir())
	const count = 5000
	writeSourceAt(t, "a.cpp", strings.Repeat("  return p->next;\n", count))
	r := &report.Report{Baseline: true}
	for i := range count {
		at := report.Location{File: "a.cpp", Line: i + 1, Col: 10}
		r.Findings = append(r.Findings, report.Finding{
			Rule: []string{"leak", "null-deref"}[i%2], Level: []report.Level{report.Warning, report.Error, report.Error, report.Error, report.Error}[i%5],
			Message: fmt.Sprintf("fault %04d.", i), IsKnown: i >= 1000, Location: at, Path: []report.Step{{Location: at, Message: fmt.Sprintf("cause%d.", i)}},
		})
	}
	page := pageOf(t, r)
	if len(page) > 500*count {
		t.Errorf("the page has %d bytes", len(page))
	}
	fragments := regexp.MustCompile(`"fragment":"(\w+)"`).FindAllSubmatch(page, -1)
	browse(t, page, string(fragments[count-1][1]), "1280,800", `
		const shown = (name) => see(name, texts("#count"), texts("#message"), texts("[aria-selected=true] .what"), texts("#nothing"));
		shown("linked");
		see("few elements", all("*").length < 500);
		const link = location.hash;
		enter("#age", "new"); shown("new");
		enter("#level", "warning"); shown("level");
		enter("#rule", "null-deref"); shown("rule");
		enter("#age", "known"); shown("known");
		enter("#text", "FAULT 49 a.cpp:49"); shown("words");
		await settle(); see("focus", document.activeElement.id);
		press("ArrowDown"); press("ArrowDown"); press("ArrowUp"); shown("down");
		press("ArrowRight"); see("typing", texts("#progress"));
		all(".row")[3].click(); await settle(); shown("clicked");
		history.back(); await settle(); shown("back");
		enter("#text", "cause2005."); shown("step");
		enter("#text", "absent"); await settle(); shown("none");
		location.hash = link; await settle(); shown("followed");
		one("#list").scrollTop = one("#list").scrollHeight / 2;
		one("#list").dispatchEvent(new Event("scroll"));
		see("scrolled", texts(".row .what").includes("fault 2500."));`,
		map[string]string{
			"linked":       "5,000 findings | fault 4999. | fault 4999.",
			"few elements": "true",
			"new":          "1,000 of 5,000 findings | fault 0000. | fault 0000.",
			"level":        "200 of 5,000 findings | fault 0000. | fault 0000.",
			"rule":         "100 of 5,000 findings | fault 0005. | fault 0005.",
			"known":        "400 of 5,000 findings | fault 1005. | fault 1005.",
			"words":        "10 of 5,000 findings | fault 4905. | fault 4905.",
			"focus":        "text",
			"down":         "10 of 5,000 findings | fault 4915. | fault 4915.",
			"typing":       "Step 1 of 2",
			"clicked":      "10 of 5,000 findings | fault 4935. | fault 4935.",
			"back":         "10 of 5,000 findings | fault 4915. | fault 4915.",
			"step":         "1 of 5,000 findings | fault 2005. | fault 2005.",
			"none":         "0 of 5,000 findings | No finding matches the filters.",
			"followed":     "5,000 findings | fault 4999. | fault 4999.",
			"scrolled":     "true",
		})
}

func TestHTMLWithoutFindings(t *testing.T) {
	browse(t, pageOf(t, &report.Report{Hidden: 2}), "stale", "1280,800", `
		press("ArrowDown"); press("ArrowRight"); enter("#text", "a");
		see("page", ["#summary", "#caveats li", "#count", "#nothing", "#finding"].flatMap(texts));`,
		map[string]string{"page": "0 errors, 0 warnings. | 2 possible findings hidden; --possible lists them. | 0 findings | No findings."})
}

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
			var before = location.hash;
			press("ArrowDown");
		} while (location.hash !== before);`,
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
