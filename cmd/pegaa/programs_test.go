package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

// A build is one way of turning the test programs into IR.
type build struct {
	clang   string
	flags   string
	library bool // main becomes an ordinary function
}

// optimises says that the compiler may delete the bugs, so that only false alarms count.
func (b build) optimises() bool { return strings.Contains(b.flags, "-O") }

func TestMarkedPrograms(t *testing.T) {
	programs, _ := filepath.Glob("../../testdata/programs/*")
	libraries, _ := filepath.Glob("../../testdata/libraries/*")
	if len(programs) == 0 || len(libraries) == 0 {
		t.Fatal("the test programs are missing")
	}
	for _, b := range []build{
		{clang: "clang++-14"}, {clang: "clang++-19"}, {clang: "clang++-22"},
		{clang: "clang++-22", library: true}, {clang: "clang++-22", flags: "-stdlib=libc++"},
		{clang: "clang++-14", flags: "-O2"}, {clang: "clang++-22", flags: "-O2"},
	} {
		t.Run(fmt.Sprintf("%s%s,library=%t", b.clang, b.flags, b.library), func(t *testing.T) {
			b.checkAll(t, slices.Concat(programs, libraries))
		})
	}
}

// The entries are slow to compile, so each standard library gets one build.
func TestEntries(t *testing.T) {
	found, _ := filepath.Glob("../../testdata/entries/*.cpp")
	if len(found) == 0 {
		t.Fatal("the test programs are missing")
	}
	for _, b := range []build{{clang: "clang++-22"}, {clang: "clang++-22", flags: "-stdlib=libc++"}} {
		t.Run(b.clang+b.flags, func(t *testing.T) {
			b.checkAll(t, found)
		})
	}
}

func TestLibraryCode(t *testing.T) {
	found, _ := filepath.Glob("../../testdata/real/*")
	if len(found) == 0 {
		t.Fatal("the test programs are missing")
	}
	build{clang: "clang++-22"}.checkAll(t, found)
}

// These go through pegaa's own compiling, each with the flags of its first line.
func TestManuals(t *testing.T) {
	found, _ := filepath.Glob("../../testdata/manuals/*")
	if len(found) == 0 {
		t.Fatal("the test programs are missing")
	}
	clang := clangtest.Need(t, "clang-22")
	for _, source := range found {
		t.Run(filepath.Base(source), func(t *testing.T) {
			t.Parallel()
			text, _ := os.ReadFile(source)
			heading, _, _ := strings.Cut(string(text), "\n")
			args := []string{"--clang", clang, source, "--", "-D_GNU_SOURCE"}
			if flags, ok := strings.CutPrefix(heading, "// flags:"); ok {
				args = append(args, strings.Fields(flags)...)
			}
			if diff := cmp.Diff(marksIn(t, source), analyze(t, args...), cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("findings (-want +got):\n%s", diff)
			}
		})
	}
}

func (b build) checkAll(t *testing.T, programs []string) {
	b.clang = clangtest.Need(t, b.clang)
	for _, program := range programs {
		t.Run(filepath.Base(program), func(t *testing.T) {
			t.Parallel()
			b.check(t, program)
		})
	}
}

func (b build) check(t *testing.T, program string) {
	sources, _ := filepath.Glob(program + "/*")
	if len(sources) == 0 {
		sources = []string{program}
	}
	var want []mark
	var units []string
	for _, source := range sources {
		if want = append(want, marksIn(t, source)...); filepath.Ext(source) != ".h" {
			units = append(units, b.compile(t, source))
		}
	}
	got := analyze(t, units...)
	if b.library { // only main may not throw
		isUncaught := func(m mark) bool { return m.Rule == "uncaught-exception" }
		want, got = slices.DeleteFunc(want, isUncaught), slices.DeleteFunc(got, isUncaught)
	}
	if b.optimises() {
		if len(want) > 0 && strings.Contains(program, "programs") { // a bug may move, once it is undefined behaviour
			return
		}
		got = slices.DeleteFunc(got, func(m mark) bool {
			return slices.ContainsFunc(want, func(w mark) bool { return w.File == m.File && w.Line == m.Line && w.Rule == m.Rule })
		})
		want = nil
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
}

func (b build) compile(t *testing.T, source string) string {
	language := "-std=c++17 "
	if filepath.Ext(source) == ".c" {
		language = "-x c -fexceptions "
	}
	text := output(t, b.clang, append(strings.Fields(language+b.flags), "-w", "-g", "-S", "-emit-llvm", "-o", "-", source)...)
	if b.library {
		text = bytes.ReplaceAll(text, []byte("@main("), []byte("@entry("))
	}
	unit := filepath.Join(t.TempDir(), filepath.Base(source)+".ll")
	if err := os.WriteFile(unit, text, 0o666); err != nil {
		t.Fatal(err)
	}
	return unit
}

var wantComment = regexp.MustCompile(`// (want|warn): ([\w-]+)`)

func marksIn(t *testing.T, source string) (marks []mark) {
	text, err := os.ReadFile(source)
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(string(text), "\n") {
		if match := wantComment.FindStringSubmatch(line); match != nil {
			marks = append(marks, mark{filepath.Base(source), i + 1, match[2], map[string]string{"want": "error", "warn": "warning"}[match[1]]})
		}
	}
	return marks
}

func TestBitcode(t *testing.T) {
	for _, name := range []string{"clang++-14", "clang++-22"} {
		t.Run(name, func(t *testing.T) {
			clang, dir := clangtest.Need(t, name), t.TempDir()
			unit := filepath.Join(dir, "shapes.bc")
			output(t, clang, "-g", "-c", "-emit-llvm", "-o", unit, "../../testdata/example/shapes.cpp")
			want := []mark{{"shapes.cpp", 20, "null-deref-after-cast", "error"}}
			if got := analyze(t, unit); !slices.Equal(got, want) {
				t.Errorf("with all of PATH: got %v, want %v", got, want)
			}
			if err := os.Symlink(clang, filepath.Join(dir, name)); err != nil {
				t.Fatal(err)
			}
			t.Setenv("PATH", dir)
			if got := analyze(t, unit); !slices.Equal(got, want) {
				t.Errorf("with only %s: got %v, want %v", name, got, want)
			}
		})
	}
}
