package graphfile_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"log"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/pegaa/pegaa/solver"
	"github.com/pegaa/pegaa/solver/graphfile"
)

var forwardOnly = graphfile.Options{Bidirectional: true}

// describe lists a file's vertices, then its distinct edges.
func describe(f *graphfile.File) string {
	var names, edges []string
	for v := range solver.Vertex(f.Graph.Vertices) {
		names = append(names, f.Name(v))
	}
	for label, list := range map[string][]solver.Edge{"a": f.Graph.Assignments, "d": f.Graph.Dereferences} {
		for _, e := range list {
			edges = append(edges, names[e.From]+" "+label+" "+names[e.To])
		}
	}
	slices.Sort(edges)
	return strings.Join(names, " ") + ": " + strings.Join(slices.Compact(edges), "; ")
}

const small = "&x x y: &x d x; y a x"

var accepted = []struct{ name, text, want string }{
	{"empty", "", ": "},
	{"only comments", "# nothing\n\n", ": "},
	{"text", "&x x d\ny x a\n", small},
	{"text as people write it", "# title\n\n &x\tx\td \n,,\n  # x = y\ny, x, a", small},
	{"text with reverse labels", "&x x d\nx y abar\nx &x dbar\n", small},
	{"CSV with quotes", `"&x","x","d"` + "\n" + `y,"x","a"`, small},
	{"text with quotes in a name", `"p" q d`, `"p" q: "p" d q`},
	{"text with CR line ends", "&x x d\ry x a\r", small},
	{"text that starts like JSON", "[p] q d\n", "[p] q: [p] d q"},
	{"text that starts like DOT", "digraph q d\n", "digraph q: digraph d q"},
	{"text with # in a name", "p x#1 d\n", "p x#1: p d x#1"},
	{"DOT", `digraph { "&x" -> x [label=d]; y -> x [label="a"] }`, small},
	{"DOT with colours", "digraph g {\n\"&x\"->x[color=d]\ny->x[color=red, label=a;weight=-1.5][x=y]\n}", small},
	{"DOT with comments", "// one\n/* two\n*/ STRICT DiGraph \"g\" {\n# three\n p -> q [label=d] }", "p q: p d q"},
	{"DOT with lone nodes", `digraph { rankdir=LR; node [label=a]; lone [label="x"]; "node"; p, q }`, "lone node p q: "},
	{"DOT with a chain and ports", `digraph { p:n -> q:f:s -> r [label=d] }`, "p q r: p d q; q d r"},
	{
		"DOT with defaults and subgraphs",
		`digraph { edge [label=d]; subgraph s { edge [label=a]; p -> q }; r -> {p q} }`,
		"p q r: p a q; r d p; r d q",
	},
	{"DOT with strings", `digraph { "a\"b" + "\\" -> <<i>c</i>> [label=d] }`, `a"b\\ <i>c</i>: a"b\\ d <i>c</i>`},
	{"DOT with a broken line", "digraph { \"a\\\nb\" }", "ab: "},
	{
		"JSON array",
		`[{"source":"&x","target":"x","label":"d"},` + "\n" + `{"label":"a","target":"x","source":"y","note":[{}]}]`,
		small,
	},
	{
		"JSON object",
		`{"name":"g","nodes":["lone",{"id":7,"x":1}],` + "\n" + `"edges":[{"source":7,"target":"\u00e9","label":"d"}]}`,
		"lone 7 é: 7 d é",
	},
}

func gzipped(t *testing.T, text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	if _, err := io.WriteString(w, text); errors.Join(err, w.Close()) != nil {
		t.Fatal("cannot compress")
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	for _, c := range accepted {
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(c.text)
		if err != nil {
			t.Fatal(err)
		}
		for form, text := range map[string]string{
			"plain":   c.text,
			"CRLF":    strings.ReplaceAll(c.text, "\n", "\r\n"),
			"BOM":     "\ufeff" + c.text,
			"UTF-16":  utf16,
			"gzipped": gzipped(t, "\ufeff"+c.text),
		} {
			f, err := graphfile.Read(iotest.OneByteReader(strings.NewReader(text)), "g", forwardOnly)
			if err != nil {
				t.Errorf("%s, %s: %v", c.name, form, err)
			} else if got := describe(f); got != c.want {
				t.Errorf("%s, %s: got %q, want %q", c.name, form, got, c.want)
			}
		}
	}
}

var rejected = []struct{ text, want string }{
	{"p q d\n\np q f_1\n", `g:3: the edge from "p" to "q" has the unknown label "f_1"; use a, abar, d or dbar`},
	{"p q d\r\np q\r\n", `g:2: the edge from "p" to "q" has no label; give it a, abar, d or dbar`},
	{"p;q;d\n", `g:1: the line has only the field "p;q;d"; want "source target label"`},
	{"p q d # why\n", `g:1: the line that starts with "p q d" has 5 fields`},
	{"p q d\nq r a\n", `g:2: "q" is assigned to "r", which has no incoming d edge; add one from its address, such as from "&r"`},
	{"p q d\np q a\n\nr q abar\n", `g:4: "q" is assigned to "r", which has no incoming d edge`},
	{"caf\xe9 q d\n", `g:1: the name "caf\xe9" is not UTF-8`},
	{"p \x1b[2J \x07\n", `g:1: the edge from "p" to "\x1b[2J" has the unknown label "\a"`},
	{"\x1f\x8b\x08", "reading g: unexpected EOF"},

	{"digraph {\n p\n -> q\n}", `g:3: the edge from "p" to "q" has no label`},
	{"digraph {\n/*\n*/ p -> q [color=red] }", `g:3: the edge from "p" to "q" has the unknown label "red"`},
	{"digraph { {edge [label=d]} p -> q }", `g:1: the edge from "p" to "q" has no label`},
	{"graph { p -- q }", "g:1: the graph is undirected"},
	{"digraph { p -- q }", `g:1: invalid DOT: found "--", want "->"`},
	{"digraph { p -> *p }", `g:1: invalid DOT: found "*", want a name; one with symbols such as * or & needs double quotes`},
	{"digraph {\np", `g:2: invalid DOT: found the end of the file, want "}"`},
	{"digraph {}\ndigraph {}", `g:2: invalid DOT: found "digraph", want the end of the file`},
	{"digraph { \"p\n}", "g:1: invalid DOT: the string is never closed"},
	{"digraph { <p }", "g:1: invalid DOT: the string in angle brackets is never closed"},
	{"digraph { /* }", "g:1: invalid DOT: the comment is never closed"},
	{`digraph { "p" + q }`, "g:1: invalid DOT: a string in quotes must follow +"},
	{`digraph { "" }`, "g:1: a vertex has an empty name"},

	{"[\n{\"source\":\"p\",\n\"target\":\"q\"}]", `g:2: the edge from "p" to "q" has no label`},
	{`[{"source":"p","label":"d"}]`, `g:1: an edge has no "target"`},
	{`[{"source":"p","source":"q"}]`, `g:1: the object has "source" twice`},
	{`[{"source":null}]`, `g:1: "source" must be a string or a number`},
	{`[["p","q","d"]]`, "g:1: an edge is not an object"},
	{`{"nodes":[],"links":[]}`, `g:1: the object has no "edges"`},
	{`{"nodes":[{"name":"p"}],"edges":[]}`, `g:1: a node must be a name or {"id": name}`},
	{`{"edges":{}}`, `g:1: "edges" must be an array`},
	{"[\n{},\n]", "g:3: invalid JSON"},
	{"// edges\n[]", "g:1: a comment comes before what looks like JSON"},
	{`"",q,"d"`, "g:1: a vertex has an empty name"},
	{"[]\n[]", "g:2: invalid JSON"},
	{"[\n\"caf\xe9\"]", "g:2: the line is not UTF-8"},
}

func wantError(t *testing.T, text string, opts graphfile.Options, want string) {
	t.Helper()
	if _, err := graphfile.Read(strings.NewReader(text), "g", opts); err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("%.60q:\n got %v\nwant %s", text, err, want)
	}
}

func TestErrors(t *testing.T) {
	for _, c := range rejected {
		wantError(t, c.text, forwardOnly, c.want)
	}
}

func TestLimits(t *testing.T) {
	var many strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&many, "v%d ", i)
	}
	wantError(t, "digraph {{"+many.String()+"}->{"+many.String()+"}}", forwardOnly, "g:1: a graph may have 268435456 edges")
	wantError(t, "p q d\n"+strings.Repeat("x", 1<<21), forwardOnly, "g:2: the line is longer than 1048576 bytes")
	wantError(t, strings.Repeat("x", 1<<20)+" q d\n", forwardOnly, "g:1: the line is longer than 1048576 bytes")
	wantError(t, "digraph "+strings.Repeat("{", 1<<21), forwardOnly, "g:1: subgraphs are nested more than 100 deep")
	wantError(t, strings.Repeat("[", 1<<21), forwardOnly, "g:1: invalid JSON")
}

func TestReverseEdges(t *testing.T) {
	wantError(t, "p q d\nq p dbar\nq r d\n", graphfile.Options{},
		`g:3: the d edge from "q" to "r" has no reverse; add the dbar edge from "r" to "q", or use --bidirectional`)
	wantError(t, "p q d\nq p dbar\nq r abar\n", graphfile.Options{},
		`g:3: the abar edge from "q" to "r" has no reverse; add the a edge from "r" to "q", or use --bidirectional`)
	f, err := graphfile.Read(strings.NewReader("p q d\nq r d\nr q dbar\nq p dbar\nq p dbar"), "g", graphfile.Options{})
	if want := "p q r: p d q; q d r"; err != nil || describe(f) != want {
		t.Errorf("reverses in another order: got error %v, want %s", err, want)
	}
}

func TestLongFile(t *testing.T) {
	const lines = 300000 // enough to be read on two cores
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "v%d v%d d\r\n", i, i+1)
	}
	// A file tells its size, which lets the reader make room in advance.
	in, err := fstest.MapFS{"g": {Data: []byte(text.String())}}.Open("g")
	if err != nil {
		t.Fatal(err)
	}
	f, err := graphfile.Read(in, "g", forwardOnly)
	if err != nil || f.Graph.Vertices != lines+1 {
		t.Fatalf("got error %v, want %d vertices", err, lines+1)
	}
	for want := range solver.Vertex(lines + 1) {
		if got, ok := f.Lookup(fmt.Sprint("v", want)); !ok || got != want {
			t.Fatalf("v%d is vertex %d, %v", want, got, ok)
		}
	}
	if _, ok := f.Lookup("v"); ok {
		t.Error("found a name that is not in the file")
	}
	// A CRLF that straddles two reads is still one line end.
	for pad := range 7 {
		wantError(t, strings.Repeat(" ", pad)+strings.Repeat("p q d\r\n", 9999)+"p q", forwardOnly, "g:10000: ")
	}
	wantError(t, text.String()+"p q", forwardOnly, fmt.Sprintf("g:%d: ", lines+1))
	cut := gzipped(t, text.String())
	wantError(t, cut[:len(cut)/2], forwardOnly, "reading g: unexpected EOF")
}

// FuzzRead checks that any input gives a graph that can be solved, or an error that
// is safe to print and points into the input.
func FuzzRead(f *testing.F) {
	for _, c := range accepted {
		f.Add(c.text, true)
	}
	for _, c := range rejected {
		f.Add(c.text, true)
	}
	f.Fuzz(func(t *testing.T, text string, bidirectional bool) {
		file, err := graphfile.Read(strings.NewReader(text), "g", graphfile.Options{Bidirectional: bidirectional})
		if err != nil {
			fault, ok := errors.AsType[*graphfile.Error](err)
			if ok && fault.Line < 1 || strings.ContainsAny(err.Error(), "\n\r\x1b") {
				t.Fatalf("bad error %q", err)
			}
			return
		}
		for v := range solver.Vertex(file.Graph.Vertices) {
			if got, ok := file.Lookup(file.Name(v)); !ok || got != v {
				t.Fatalf("vertex %d is not found by its name", v)
			}
		}
		if _, err := solver.Solve(t.Context(), &file.Graph, solver.Options{}); err != nil {
			t.Fatal(err)
		}
	})
}

func ExampleRead() {
	const text = "&x x d\n&y y d\nx y a\n" // y = x
	file, err := graphfile.Read(strings.NewReader(text), "copy.peg", graphfile.Options{Bidirectional: true})
	if err != nil {
		log.Fatal(err)
	}
	copied := file.Graph.Assignments[0]
	fmt.Println(file.Graph.Vertices, "vertices;", file.Name(copied.To), "=", file.Name(copied.From))
	// Output: 4 vertices; y = x
}
