package cxx_test

import (
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
	"github.com/pegaa/pegaa/frontend/cxx"
	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/ir/irtest"
	"github.com/pegaa/pegaa/frontend/llvm"
)

var modules = flag.String("modules", "../../testdata/example/*.ll", "a pattern of files of LLVM text whose ir is checked")

// bind makes a program of a module, and checks its invariants before and after.
func bind(t testing.TB, text string) *ir.Program {
	t.Helper()
	open := func(text string) func() (io.ReadCloser, int64, error) {
		return func() (io.ReadCloser, int64, error) { return io.NopCloser(strings.NewReader(text)), 0, nil }
	}
	prog, err := llvm.Read(t.Context(), []llvm.Source{{Path: "m.ll", Open: open(text)}, {Path: cxx.StandInPath, StandIn: true, Open: open(cxx.StandIns()[0])}})
	if err != nil {
		t.Fatal(err)
	}
	irtest.MustBeValid(t, prog)
	cxx.Bind(prog)
	irtest.MustBeValid(t, prog)
	return prog
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatal("nothing matches", pattern, err)
	}
	return paths
}

func TestModulesKeepInvariants(t *testing.T) {
	for _, path := range glob(t, *modules) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			bind(t, string(text))
		})
	}
}

// Compiling takes nearly all the time, so the sources share out the builds among them.
func TestSourcesKeepInvariants(t *testing.T) {
	builds := [][]string{{"clang-22"}, {"clang-14"}, {"clang-22", "-O2"}, {"clang-19", "-stdlib=libc++"}, {"clang-14", "-O2"}}
	for i, build := range builds {
		builds[i][0] = clangtest.Need(t, build[0])
	}
	sources := slices.Concat(glob(t, "../../testdata/*/*.c*"), glob(t, "../../testdata/*/*/*.c*"))
	sources = slices.DeleteFunc(sources, func(source string) bool { return filepath.Base(filepath.Dir(source)) == "manuals" }) // they need flags of their own
	for i, source := range sources {
		build := builds[i%len(builds)]
		t.Run(filepath.Base(source)+","+filepath.Base(strings.Join(build, "")), func(t *testing.T) {
			t.Parallel()
			standard := map[string]string{".c": "-std=gnu17", ".cpp": "-std=c++17"}[filepath.Ext(source)]
			text, err := exec.CommandContext(t.Context(), build[0], slices.Concat(build[1:], []string{standard, "-w", "-g", "-S", "-emit-llvm", "-o", "-", source})...).Output()
			if err != nil {
				t.Fatal(err)
			}
			bind(t, string(text))
		})
	}
}
