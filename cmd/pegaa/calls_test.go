package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

var compilers = []string{"clang++-14", "clang++-22"}

// outcomesByLine returns what pegaa calls lists for each line of a source file.
func outcomesByLine(t *testing.T, compiler, source string, flags ...string) map[int][]string {
	t.Helper()
	heading := regexp.MustCompile(regexp.QuoteMeta(filepath.Base(source)) + `:(\d+):`)
	outcomes, line := map[int][]string{}, 0
	for text := range strings.Lines(pegaaSays(t, "calls", emitIR(t, clangtest.Need(t, compiler), source, flags...))) {
		if !strings.HasPrefix(text, " ") {
			if line = 0; heading.MatchString(text) {
				line, _ = strconv.Atoi(heading.FindStringSubmatch(text)[1])
			}
		} else if !strings.HasPrefix(text, "   ") {
			outcomes[line] = append(outcomes[line], strings.TrimSpace(text))
		}
	}
	return outcomes
}

// The compiled program is the oracle: each method that runs must be listed for its call.
func TestCallsListWhatRuns(t *testing.T) {
	const source = "testdata/calls/running.cpp"
	program := filepath.Join(t.TempDir(), "running")
	output(t, clangtest.Need(t, "clang++-22"), "-w", "-o", program, source)
	ran := regexp.MustCompile(`(\d+) .*?(\w+::\w+\(\))`).FindAllStringSubmatch(string(output(t, program)), -1)
	if len(ran) < 15 {
		t.Fatalf("only %d methods ran", len(ran))
	}
	for _, compiler := range compilers {
		for _, rtti := range []string{"-frtti", "-fno-rtti"} {
			outcomes := outcomesByLine(t, compiler, source, rtti)
			for _, call := range ran {
				line, _ := strconv.Atoi(call[1])
				if !slices.Contains(outcomes[line], call[2]) || slices.Contains(outcomes[line], "unknown code") {
					t.Errorf("%s %s: line %d runs %s, but has %q", compiler, rtti, line, call[2], outcomes[line])
				}
			}
		}
	}
}

func TestCallsOnOutsideObjects(t *testing.T) {
	const source = "testdata/calls/outside.cpp"
	text, err := os.ReadFile(source)
	if err != nil {
		t.Fatal(err)
	}
	for _, compiler := range compilers {
		outcomes := outcomesByLine(t, compiler, source)
		for i, line := range strings.Split(string(text), "\n") {
			_, want, _ := strings.Cut(line, "// calls: ")
			slices.Sort(outcomes[i+1])
			if got := strings.Join(outcomes[i+1], ", "); got != want {
				t.Errorf("%s, line %d: %s\ngot %s", compiler, i+1, line, got)
			}
		}
	}
}

// Without debug information, a field that the caller uses shows the class. Failing that, any method
// that fits is listed.
func TestCallsWithoutDebugInformation(t *testing.T) {
	source := tempFile(t, "plain.cpp", []byte(`
		struct Cat { virtual int age(); long lives; };
		struct Oak { virtual int age(); long rings; };
		struct Map { virtual int find(int key); };
		int Cat::age() { return 1; }
		int Oak::age() { return 2; }
		int Map::find(int) { return 3; }
		int byField(Cat *c) { return c->lives ? c->age() : 0; }
		int byShape(Cat *c) { return c->age(); }`))
	listing := pegaaSays(t, "calls", emitIR(t, clangtest.Need(t, "clang++-22"), source, "-g0"))
	got := strings.Join(regexp.MustCompile(`\w+(::\w+)?\(\)|shape`).FindAllString(listing, -1), " ")
	if want := "byField() Cat::age() byShape() Cat::age() shape Oak::age() shape"; got != want {
		t.Errorf("got %s, want %s, in\n%s", got, want, listing)
	}
}

// Unknown code can hand back only the functions that it has been given.
func TestCallsOfPointersFromOutside(t *testing.T) {
	source := tempFile(t, "hooks.c", []byte(`typedef void (*Hook)(int);
		void give(Hook), giveOther(void (*)(int, int));
		Hook take(void);
		static void given(int n) {}
		static void other(int n, int m) {}
		static void kept(int n) {}
		static Hook volatile own = kept;
		int main(void) { give(given); giveOther(other); own(1);
			take()(1); }`))
	got := outcomesByLine(t, "clang-22", source)
	if !slices.Equal(got[8], []string{"kept()"}) || !slices.Equal(got[9], []string{"given()", "unknown code"}) {
		t.Errorf("got %v", got)
	}
}

// An override that only an outside object leads to is still an entry, and a type that its caller
// may never get is no ground for an error.
func TestOverridesStayEntries(t *testing.T) {
	got := analyze(t, emitIR(t, clangtest.Need(t, "clang++-22"), "testdata/calls/entries.cpp"))
	if want := []mark{{"entries.cpp", 17, "null-deref", "error"}, {"entries.cpp", 21, "null-deref", "warning"}, {"entries.cpp", 23, "null-deref", "warning"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
