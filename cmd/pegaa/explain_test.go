package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/rule"
	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

// runWithExplain runs a command line under a root that has only that command.
func runWithExplain(args ...string) (string, error) {
	var out, ignored strings.Builder
	root := &cobra.Command{Use: "pegaa", SilenceUsage: true}
	root.AddCommand(newExplainCommand())
	root.SetOut(&out)
	root.SetErr(&ignored)
	root.SetArgs(args)
	err := root.Execute()
	return out.String(), err
}

func TestExplainListsRules(t *testing.T) {
	out, err := runWithExplain("explain")
	lines := slices.Collect(strings.Lines(out))
	if err != nil || len(lines) != len(rule.All()) {
		t.Fatalf("got %v and\n%s", err, out)
	}
	for i, r := range rule.All() {
		if !strings.HasPrefix(lines[i], r.ID+" ") || !strings.HasSuffix(lines[i], " "+r.Summary+"\n") {
			t.Errorf("the line of %s is %q", r.ID, lines[i])
		}
	}
}

func TestExplainDescribesRule(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for _, r := range rule.All() {
		want := r.ID + ": " + r.Summary + " " + r.Help
		for _, e := range examplesOf(t, r) {
			want += " Faulty, in " + e.Language + ": " + e.Faulty + " Fixed: " + e.Fixed
		}
		out, err := runWithExplain("explain", r.ID)
		if err != nil || words(out) != words(want) {
			t.Errorf("%s: got %v and\n%s", r.ID, err, out)
		}
		for line := range strings.Lines(out) {
			if len(line) > helpWidth+len("\n") {
				t.Errorf("%s: this line is too wide: %q", r.ID, line)
			}
		}
	}
}

func TestExplainRefuses(t *testing.T) {
	out, err := runWithExplain("explain", "null")
	if err == nil || out != "" || !strings.Contains(err.Error(), `unknown rule "null"`) {
		t.Fatalf("got %v and %q", err, out)
	}
	for _, r := range rule.All() {
		if !strings.Contains(err.Error(), r.ID) {
			t.Errorf("%s is not in %q", r.ID, err)
		}
	}
	if _, err := runWithExplain("explain", "leak", "double-free"); err == nil {
		t.Error("two rules were accepted")
	}
}

func TestExplainCompletes(t *testing.T) {
	const noFiles = ":4\n"
	for line, want := range map[string]string{
		"double-": "double-free\ndouble-close\n" + noFiles,
		"leak l":  noFiles,
	} {
		got, err := runWithExplain(append([]string{cobra.ShellCompNoDescRequestCmd, "explain"}, strings.Fields(line)...)...)
		if err != nil || got != want {
			t.Errorf("%q: got %v and %q, want %q", line, err, got, want)
		}
	}
}

func examplesOf(t *testing.T, r *check.Rule) []check.Example {
	t.Helper()
	examples := r.Examples()
	if len(examples) == 0 {
		t.Fatalf("%s has no example", r.ID)
	}
	return examples
}

// writeExamples writes the examples of one language, each in a folder of its own. It returns their
// paths, with what should be found in each.
func writeExamples(t *testing.T, dir, extension string) map[string][]mark {
	want := map[string][]mark{}
	write := func(name, source string) string {
		path := filepath.Join(dir, name, name+extension)
		if err := os.Mkdir(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for _, r := range rule.All() {
		for _, e := range examplesOf(t, r) {
			if e.Extension != extension {
				continue
			}
			before, _, isMarked := strings.Cut(e.Faulty, "// <-")
			if !isMarked || e.Fixed == "" {
				t.Fatalf("the example of %s in %s lacks its mark or its fix", r.ID, e.Language)
			}
			faulty := write(r.ID+"-faulty", e.Faulty)
			want[faulty] = []mark{{filepath.Base(faulty), strings.Count(before, "\n") + 1, r.ID, "error"}}
			want[write(r.ID+"-fixed", e.Fixed)] = nil
		}
	}
	return want
}

func TestExplainExamplesInCxx(t *testing.T) {
	b := build{clang: clangtest.Need(t, "clang++-22")}
	for source, want := range writeExamples(t, t.TempDir(), ".cpp") {
		if diff := cmp.Diff(want, analyze(t, "--possible", b.compile(t, source))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", filepath.Base(source), diff)
		}
	}
}

func TestExplainExamplesInGo(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("go.mod", []byte("module examples\n\ngo 1.26\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for source, want := range writeExamples(t, ".", ".go") {
		if diff := cmp.Diff(want, analyze(t, "--possible", "./"+filepath.Dir(source))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", filepath.Base(source), diff)
		}
	}
}
