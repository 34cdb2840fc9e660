package report

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

func writeSource(t *testing.T, name, text string) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestHTMLHighlights(t *testing.T) {
	for _, c := range []struct{ file, source, want string }{
		{"a.cpp", `return f(1'0, "a\"//", '"'); // x`, `k«return» f«f»(n«1'0», s«"a\"//"», s«'"'»); c«// x»`},
		{"a.cpp", "int /* a\n\nb */ c; /*/ d", "t«int» c«/* a»\n\nc«b */» c; c«/*/ d»"},
		{"a.cpp", "R\"x(a)\"\n\\)x\" true", "s«R\"x(a)\"»\ns«\\)x\"» n«true»"},
		{"a.h", " # error don't\na # b // c\\\nd\ne", " d«# error» dons«'t»\na # b c«// c\\»\nc«d»\ne"},
		{"a.go", "var s = `a\\`\n`\n` // \\\nnil class", "k«var» s = s«`a\\`»\ns«`»\ns«`» c«// \\»\nn«nil» class"},
		{"a.ll", `call void @f("x")`, `call void @f("x")`},
	} {
		h := highlighterFor(c.file)
		var lines []string
		for line := range strings.SplitSeq(c.source, "\n") {
			tokens, _ := cutLine(line, h.styles(line), nil)
			shown := ""
			for _, token := range tokens {
				if style(token[0]) == plain {
					shown += string(token[1:])
				} else {
					shown += fmt.Sprintf("%c«%s»", token[0], token[1:])
				}
			}
			lines = append(lines, shown)
		}
		if got := strings.Join(lines, "\n"); got != c.want {
			t.Errorf("%q:\n got %q\nwant %q", c.source, got, c.want)
		}
	}
}

// markedLine returns the line at a place as a page shows it, with the mark in brackets.
func markedLine(q *quotation, at Location) (shown string) {
	for i, token := range q.files[q.fileIndex[at.File]].Lines[at.Line] {
		if i == q.tokenAt(at) {
			shown += "[" + string(token[1:]) + "]"
		} else {
			shown += string(token[1:])
		}
	}
	return shown
}

func TestHTMLMarksColumns(t *testing.T) {
	filler := strings.Repeat("é ", 100_000)
	writeSource(t, "a.cpp", "\ufeffint one;\r\n\t図\xff\x1b\u202e p->länge;\r\n"+filler+"far near "+filler+"end\n")
	const start, some = "é ", 53
	for _, c := range []struct {
		line, col int
		want      string
	}{
		{1, 1, "[int] one;"}, {1, 8, "int [one];"}, {1, 0, "int one;"}, {1, 12, "int one;"}, {1, -1, "int one;"},
		{2, 11, "\t図��� [p]->länge;"}, {2, 12, "\t図��� p[->]länge;"}, {2, 14, "\t図��� p->[länge];"}, {2, 16, "\t図��� p->l[änge];"},
		{3, len(filler) + 1, strings.Repeat(start, 2*some) + "é… " + strings.Repeat(start, some) + "[far] near " + strings.Repeat(start, some-3) + "é…"},
		{4, 1, ""}, {0, 1, ""},
	} {
		at := Location{"a.cpp", c.line, c.col}
		if got := markedLine(quoteSources([]Location{at}), at); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", at, got, c.want)
		}
	}

	places := map[string]Location{"[far]": {"a.cpp", 3, len(filler) + 1}, "[near]": {"a.cpp", 3, len(filler) + 5}, "[end]": {"a.cpp", 3, 2*len(filler) + 10}}
	q := quoteSources(slices.Collect(maps.Values(places)))
	for word, at := range places {
		if got := markedLine(q, at); !strings.Contains(got, word) || len(got) > 8*maxQuoted {
			t.Errorf("with several marks on the line, %s is in %q", word, got)
		}
	}
}

func TestHTMLQuotesOnlyNearSteps(t *testing.T) {
	var source strings.Builder
	for n := 1; n <= 100; n++ {
		fmt.Fprintf(&source, "line%d;\n", n)
	}
	writeSource(t, "a.cpp", "/*"+source.String())
	r := &Report{}
	for _, line := range []int{50, 50, 52, 99, 101} {
		r.Findings = append(r.Findings, Finding{Location: Location{"a.cpp", line, 0}, Path: []Step{{Location: Location{"gone.cpp", 1, 1}}}})
	}
	var page, again strings.Builder
	for _, out := range []*strings.Builder{&page, &again} {
		if err := r.WriteHTML(out); err != nil {
			t.Fatal(err)
		}
	}
	if page.String() != again.String() {
		t.Error("the same report gave different pages")
	}
	for n := 1; n <= 100; n++ {
		want := 0
		if n >= 45 && n <= 57 || n >= 94 {
			want = 1
		}
		// Each is in the comment that the first line opens.
		if got := strings.Count(page.String(), fmt.Sprintf(`"%cline%d;"`, comment, n)); got != want {
			t.Errorf("line %d is quoted %d times, want %d", n, got, want)
		}
	}
}

// Each line "use(p); // N" is finding N, and all look alike. Whatever is done to the source, an ID
// must name the same finding or none.
func TestHTMLLinksNameNoOtherFinding(t *testing.T) {
	t.Chdir(t.TempDir())
	idsIn := func(lines []string) map[string]string {
		if err := os.WriteFile("a.cpp", []byte(strings.Join(lines, "\n")), 0o666); err != nil {
			t.Fatal(err)
		}
		r, function := &Report{}, ""
		var names []string
		for i, line := range lines {
			if strings.HasPrefix(line, "void") {
				function = line
			} else if name, ok := strings.CutPrefix(line, "use(p); // "); ok {
				names = append(names, name)
				r.Findings = append(r.Findings, Finding{Function: function, Fingerprint: fmt.Sprint("alike:", len(names)), Location: Location{"a.cpp", i + 1, 1}})
			}
		}
		ids := map[string]string{}
		for i, f := range r.htmlData().Findings {
			ids[f.ID] = names[i]
		}
		if len(ids) != len(names) {
			t.Fatalf("%d findings have %d IDs", len(names), len(ids))
		}
		return ids
	}
	random, kept := rand.New(rand.NewPCG(1, 2)), 0
	for range 200 {
		var lines []string
		for n := range 12 {
			lines = append(lines, fmt.Sprintf([]string{"void f%d() {", "use(p); // %d", "use(p); // %d", "other(%d);"}[random.IntN(4)], n))
		}
		before := idsIn(lines)
		if shifted := idsIn(append([]string{"", "// A new comment."}, lines...)); !maps.Equal(before, shifted) {
			t.Fatalf("the IDs changed when these lines shifted:\n%s", strings.Join(lines, "\n"))
		}
		at := random.IntN(len(lines))
		for _, edited := range [][]string{slices.Delete(slices.Clone(lines), at, at+1), slices.Insert(slices.Clone(lines), at, "use(p); // new")} {
			for id, name := range idsIn(edited) {
				if was, ok := before[id]; ok && was != name {
					t.Fatalf("the link to %s leads to %s in:\n%s", was, name, strings.Join(edited, "\n"))
				} else if ok {
					kept++
				}
			}
		}
	}
	if kept == 0 {
		t.Error("no link outlived an edit of another function")
	}
}
