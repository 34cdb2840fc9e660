package main

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

const libraryFolder = "../../testdata/libraries/"

func printed(t *testing.T, args ...string) string {
	t.Helper()
	return string(pegaa(t, args...))
}

func wantMarks(t *testing.T, want []mark, units ...string) {
	t.Helper()
	if diff := cmp.Diff(want, analyze(t, units...)); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestCastsToFinalClasses(t *testing.T) {
	for _, name := range []string{"clang++-19", "clang++-22"} {
		t.Run(name, func(t *testing.T) {
			clang, source := clangtest.Need(t, name), libraryFolder+"rtti_final.cpp"
			unit := build{clang: clang, flags: "-O1 -Xclang -disable-llvm-passes"}.compile(t, source)
			if text, err := os.ReadFile(unit); err != nil || bytes.Contains(text, []byte("__dynamic_cast")) {
				t.Fatalf("the casts are not inline (error: %v)", err)
			}
			wantMarks(t, marksIn(t, source), unit)
			wantText(t, printed(t, "analyze", unit), "is null: a Circle is not a Ring", "dynamic_cast<Ring*> fails: Circle is only a base of Ring")
			wantText(t, printed(t, "calls", unit), "cast to Pair in gapOf()", "for Lower: a Lower is not a Pair")

			optimised := build{clang: clang, flags: "-O2"}.compile(t, source)
			wantText(t, printed(t, "calls", optimised), "cast to Ring in tests()", "cast to Ring in byReference()")
		})
	}
}

func TestWithoutRTTI(t *testing.T) {
	screen, widget := libraryFolder+"dispatch_units/screen.cpp", libraryFolder+"dispatch_units/widget.cpp"
	for _, name := range []string{"clang++-14", "clang++-22"} {
		t.Run(name, func(t *testing.T) {
			with := build{clang: clangtest.Need(t, name)}
			without := build{clang: with.clang, flags: "-fno-rtti"}
			for _, pair := range [][2]build{{without, without}, {with, without}, {without, with}} {
				units := []string{pair[0].compile(t, screen), pair[1].compile(t, widget)}
				wantMarks(t, slices.Concat(marksIn(t, screen), marksIn(t, widget)), units...)
				wantText(t, printed(t, append([]string{"analyze"}, units...)...),
					"the Slider is used as Knob", "the Link is deleted", "the Widget has no derived part", "catches this Jammed")
			}
			for _, file := range []string{"dispatch_exact.cpp", "downcast_kinds.cpp", "handlers_flow.cpp"} {
				wantMarks(t, marksIn(t, libraryFolder+file), without.compile(t, libraryFolder+file))
			}
		})
	}
}

// An exception passes through C that was compiled without -fexceptions, but runs no clean-up there.
func TestCWithoutExceptions(t *testing.T) {
	clang := clangtest.Need(t, "clang++-22")
	client, walk := libraryFolder+"mixed_languages/client.cpp", libraryFolder+"mixed_languages/walk.c"
	want := slices.Concat(marksIn(t, client), []mark{{"walk.c", 10, "leak", "error"}}, marksIn(t, walk))
	wantMarks(t, want, build{clang: clang}.compile(t, client), build{clang: clang, flags: "-fno-exceptions"}.compile(t, walk))
}
