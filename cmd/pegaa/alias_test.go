package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

var markerFiles = flag.String("markers", "", "check the marker calls in the IR files that match this `pattern`, each a program")

// markerCall matches a call of a marker, as C or C++ names it.
var markerCall = regexp.MustCompile(`(?m)^(\s.*\b(?:call|invoke) .*)@(?:_Z\d+)?(MAYALIAS|MUSTALIAS|NOALIAS)(?:PvS_)?\b`)

// A program says what it expects by calling MAYALIAS, MUSTALIAS or NOALIAS with two pointers. No
// alias may be missed. Our own programs must have every other pair told apart, and others 95%.
// Others may also claim an alias that only a coarser analysis sees; running them shows that.
func TestAliasMarkers(t *testing.T) {
	clang := clangtest.Need(t, "clang-22")
	units, share := markedUnits(t, clang), 1.0
	if *markerFiles != "" {
		share = 0.95
	}
	held, total := map[string]int{}, map[string]int{}
	for _, unit := range units {
		kinds, files := separateMarkers(t, clang, unit)
		for i, kind := range kinds {
			answer := pegaaSays(t, append([]string{"alias", "--at", fmt.Sprintf("probes.c:%d", i+1)}, append(files, "p", "q")...)...)
			verdict, _, _ := strings.Cut(answer, "\n")
			failure := fmt.Sprintf("%s: marker %d is %s, but %s", filepath.Base(unit), i+1, kind, verdict)
			switch total[kind]++; {
			case strings.Contains(verdict, " may alias.") == (kind != "NOALIAS"):
				held[kind]++
			case kind == "NOALIAS":
				t.Log(failure)
			case *markerFiles != "" && alwaysDiffer(t, files, i+1):
				t.Log(failure, "Nor do they when it runs.")
			default:
				t.Error(failure)
			}
		}
	}
	for _, kind := range []string{"MAYALIAS", "MUSTALIAS", "NOALIAS"} {
		t.Logf("%s: %d of %d hold", kind, held[kind], total[kind])
	}
	if len(total) == 0 {
		t.Error("there are no marker calls")
	}
	if float64(held["NOALIAS"]) < share*float64(total["NOALIAS"]) {
		t.Errorf("fewer than %.0f%% of the NOALIAS pairs are told apart", 100*share)
	}
}

// markedUnits returns the files that the flag names, or else compiles our own.
func markedUnits(t *testing.T, clang string) []string {
	pattern := *markerFiles
	if pattern == "" {
		pattern = "testdata/markers/*.c*"
	}
	paths, err := filepath.Glob(pattern)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(paths) && *markerFiles == ""; i++ {
		paths[i] = emitIR(t, clang, paths[i])
	}
	return paths
}

// separateMarkers sends each marker call to a function of its own, so that the command can be asked
// about its parameters. That of marker i is on line i+1 of probes.c.
func separateMarkers(t *testing.T, clang, unit string) (kinds, files []string) {
	text, err := os.ReadFile(unit)
	if err != nil {
		t.Fatal(err)
	}
	var probes, declarations []byte
	text = markerCall.ReplaceAllFunc(text, func(call []byte) []byte {
		parts := markerCall.FindSubmatch(call)
		kinds = append(kinds, string(parts[2]))
		probes = fmt.Appendf(probes, "void marker_probe%d(void *p, void *q) { int printf(const char *, ...); printf(\"\\n<%[1]d %%d>\", p == q); }\n", len(kinds))
		declarations = fmt.Appendf(declarations, "\ndeclare void @marker_probe%d(ptr, ptr)\n", len(kinds))
		return fmt.Appendf(nil, "%s@marker_probe%d", parts[1], len(kinds))
	})
	return kinds, []string{tempFile(t, "program.ll", slices.Concat(text, declarations)), emitIR(t, clang, tempFile(t, "probes.c", probes))}
}

// alwaysDiffer runs a program, and reports whether it gets to a marker, and never with equal pointers.
func alwaysDiffer(t *testing.T, files []string, marker int) bool {
	program := filepath.Join(t.TempDir(), "program")
	output(t, clangtest.Need(t, "clang++-22"), append([]string{"-w", "-o", program}, files...)...)
	out := string(output(t, program))
	return strings.Contains(out, fmt.Sprintf("<%d 0>", marker)) && !strings.Contains(out, fmt.Sprintf("<%d 1>", marker))
}

func tempFile(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func emitIR(t *testing.T, clang, source string, flags ...string) string {
	t.Helper()
	unit := filepath.Join(t.TempDir(), filepath.Base(source)+".ll")
	output(t, clang, append([]string{"-w", "-g", "-S", "-emit-llvm", "-o", unit, source}, flags...)...)
	return unit
}

// pegaaSays runs the command, and returns what it prints.
func pegaaSays(t *testing.T, args ...string) string {
	t.Helper()
	var out bytes.Buffer
	cmd := newRootCommand()
	cmd.SetOut(&out)
	cmd.SetArgs(args)
	if err := cmd.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
