package report

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Each comment is given as its line, the line that it is for, its rules, and whether it has a reason.
var commentTests = map[string]string{
	"a; // pegaa:ignore x, y why\nb;":                       "1 1 [x y] true",
	"// pegaa:ignore x a long\n// reason\n\nb;":             "1 4 [x] true",
	"// pegaa:ignore x\n/// pegaa:ignore: y --\nb;":         "1 3 [x] false; 2 3 [y] false",
	"/* pegaa:ignore x */ b;":                               "1 1 [x] false",
	"/*\n * pegaa:ignore x why\n */\nb;":                    "2 4 [x] true",
	"a; // NOLINT //\u00a0pegaa:ignore\u00a0x why":          "1 1 [x] true",
	"c = '\"'; // pegaa:ignore x \"why\"":                   "1 1 [x] true",
	"// pegaa:ignore":                                       "1 0 [] false",
	"s = \"// pegaa:ignore x\"; // or pegaa:ignore y":       "",
	"s = R\"(\n// pegaa:ignore x\n)\"; // pegaa:ignored it": "",
}

func comments(text string) string {
	var all []string
	for _, c := range ignoresIn("a.c", text) {
		all = append(all, fmt.Sprint(c.at.Line, c.target, c.rules, c.hasReason))
	}
	return strings.Join(all, "; ")
}

// savedAs returns a text as other editors save it.
func savedAs(text string) []string {
	return []string{text, byteOrderMark + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r")}
}

func TestComments(t *testing.T) {
	for text, want := range commentTests {
		for _, saved := range savedAs(text) {
			if got := comments(saved); got != want {
				t.Errorf("%q gives %q, want %q", saved, got, want)
			}
		}
	}
}

// FuzzSource checks all that reads a source: comments, fingerprints, and the quoting and highlighting of each format.
func FuzzSource(f *testing.F) {
	for text := range commentTests {
		f.Add(text, false, uint8(1), uint16(4))
	}
	f.Add("s := `\n図`\t// "+strings.Repeat("long ", 100), true, uint8(2), uint16(400))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string, isGo bool, line uint8, col uint16) {
		at := Location{filepath.Join(dir, map[bool]string{false: "a.c", true: "a.go"}[isGo]), int(line), int(col)}
		outcome := func(text string) *Report {
			if err := os.WriteFile(at.File, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			r := &Report{Files: []string{at.File}, Findings: []Finding{{Rule: "x", Location: at}, {Rule: "other", Location: at}}}
			r.Suppress()
			r.SetFingerprints()
			return r
		}
		r := outcome(text)
		r.htmlData()
		if err := errors.Join(r.WriteText(io.Discard, true), r.WriteSARIF(io.Discard)); err != nil {
			t.Fatal(err)
		}
		if strings.ContainsAny(text, "\r"+byteOrderMark) {
			return
		}
		if diff := cmp.Diff(r, outcome(byteOrderMark+strings.ReplaceAll(text, "\n", "\r\n"))); diff != "" {
			t.Errorf("as Windows saves it (-want +got):\n%s", diff)
		}
	})
}
