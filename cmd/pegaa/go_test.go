package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// goMarks returns the marks in the Go files below the working directory, by top folder.
func goMarks(t *testing.T) map[string][]mark {
	marks := map[string][]mark{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if top, _, _ := strings.Cut(filepath.ToSlash(path), "/"); err == nil && filepath.Ext(path) == ".go" {
			marks[top] = append(marks[top], marksIn(t, path)...)
		}
		return err
	})
	if err != nil || len(marks) == 0 {
		t.Fatal("the test programs are missing:", err)
	}
	return marks
}

func TestMarkedGoModules(t *testing.T) {
	for _, module := range []string{"programs", "commands", "entries", "flows", "real", "manuals"} {
		t.Run(module, func(t *testing.T) {
			t.Chdir(filepath.Join("../../testdata/go", module))
			var want []mark
			for _, marks := range goMarks(t) {
				want = append(want, marks...)
			}
			got := analyze(t, "./...")
			inAnyOrder := cmpopts.SortSlices(func(a, b mark) bool { return fmt.Sprint(a) < fmt.Sprint(b) })
			if diff := cmp.Diff(want, got, inAnyOrder); diff != "" {
				t.Errorf("findings (-want +got):\n%s", diff)
			}
		})
	}
}

var vetLine = regexp.MustCompile(`(?m)^([^/\\\s]+)[/\\]\S+: .* \[([a-z-]+)\]$`)

// A fault in an imported package stands at the call, so only programs and rules are compared.
func TestGoVet(t *testing.T) {
	t.Chdir("../../testdata/go/programs")
	tool, err := exec.LookPath("pegaa")
	if err != nil {
		t.Fatal(err)
	}
	vet := exec.CommandContext(t.Context(), "go", "vet", "-vettool="+tool, "./...")
	vet.Env = append(os.Environ(), "GOFLAGS=")
	out, _ := vet.CombinedOutput()
	want, got := map[string]string{}, map[string]string{}
	for program, marks := range goMarks(t) {
		for _, m := range marks {
			want[program] += m.Rule
		}
	}
	delete(want, "service_locator_lookup_a") // it goes through a generic function of another package
	for _, match := range vetLine.FindAllStringSubmatch(string(out), -1) {
		got[match[1]] += match[2]
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("rules by program (-want +got):\n%s\n%.1000s", diff, out)
	}
}

func TestGoVetGetsEvidenceFromImports(t *testing.T) {
	t.Chdir("../../testdata/go/flows")
	tool, err := exec.LookPath("pegaa")
	if err != nil {
		t.Fatal(err)
	}
	vet := exec.CommandContext(t.Context(), "go", "vet", "-vettool="+tool, "-pegaa.warnings", "./evidence/...")
	vet.Env = append(os.Environ(), "GOFLAGS=")
	out, _ := vet.CombinedOutput()
	if want := "report.go:7:28: 'p.Sender' may be nil: all 3 other places test it"; !strings.Contains(string(out), want) {
		t.Errorf("got %s, want %s", out, want)
	}
}
