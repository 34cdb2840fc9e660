package report

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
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

func TestHTMLFragments(t *testing.T) {
	names := func(findings ...Finding) (names []string) {
		for _, f := range (&Report{Findings: findings}).htmlData().Findings {
			names = append(names, f.Fragment)
		}
		return names
	}
	printed, bare := Finding{Fingerprint: "x", Location: Location{"a", 1, 1}}, Finding{Location: Location{"a", 2, 1}}
	before := names(printed, bare)
	printed.Location.Line = 7
	if diff := cmp.Diff([]string{before[1], before[1] + "-2", before[0]}, names(bare, bare, printed)); diff != "" {
		t.Errorf("after findings have moved (-want +got):\n%s", diff)
	}
}
