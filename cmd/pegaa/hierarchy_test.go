package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

var (
	hierarchySeeds = flag.Int("hierarchy.seeds", 1, "how many programs of random class hierarchies to try")
	hierarchyClang = flag.String("hierarchy.clang", "clang++-22", "the compiler for those programs, with any flags")
)

// The size of one program.
const (
	hierarchies       = 30
	classesInEach     = 7
	probesInHierarchy = 70
)

// A second unit defines running and expected: one for the run, and another for pegaa.
var preamble = fmt.Sprintf("const long unit = %d;\n", verdictUnit) + `#include <typeinfo>
extern const bool running;
extern const long expected[][2];
static long asked, answer, sink;
static long mix(long a, long b) { return (a * 1009 + b + 1000000007) % 1000000007; }
static bool agrees(long got, int n) { return got / expected[n][1] == expected[n][0]; }
static void again(long got) { answer = got - got % unit + mix(answer % unit, got % unit); }
static long distance(const void *a, const void *b) { return (const char *)a - (const char *)b; }
static long *nullIf(bool condition) { return condition ? nullptr : &sink; }`

// A probe puts a question to an object. It is followed by two lines, of which the first faults if
// the answer is not the expected one, and the second if it is. An unknown answer faults on neither.
type probe struct {
	question
	unfinished bool // the object is being constructed or destroyed, perhaps as a base
	line       int
}

// A probeProgram is generated source code.
type probeProgram struct {
	lines  []string
	probes []probe
}

func (p *probeProgram) add(format string, args ...any) {
	p.lines = append(p.lines, fmt.Sprintf(format, args...))
}

func (p *probeProgram) addHierarchy(rng *rand.Rand, h *hierarchy) {
	p.lines = append(p.lines, h.declare()...)
	cases := make([][2]string, len(h.classes)) // of each constructor and destructor
	for range probesInHierarchy {
		whole := max(rng.IntN(len(h.classes)), rng.IntN(len(h.classes)))
		n, q := len(p.probes), questioner{h, rng, whole}
		next, ask := probe{line: len(p.lines) + 1}, fmt.Sprintf("answer = question%d(&x);", n)
		switch rng.IntN(3) {
		case 0:
			next.question = q.exception()
		case 1:
			next.question = q.dispatch()
		default:
			parts := h.object(whole).parts()
			q.class = parts[min(rng.IntN(len(parts)), 1+rng.IntN(2))].class
			next.question, next.unfinished, ask = q.dispatch(), true, ""
			cases[q.class][rng.IntN(2)] += fmt.Sprintf("case %d: again(question%[1]d(this)); break; ", n)
		}
		p.probes = append(p.probes, next)
		p.add("static long question%d(%s *x) { %s }", n, h.name(q.class), next.body)
		p.add("long probe%d() { asked = %[1]d; answer = 0; { %s x; %s } return answer; } "+
			"void check%[1]d() { long got = probe%[1]d(); *nullIf(!agrees(got, %[1]d)) = 1;", n, h.name(whole), ask)
		p.add("*nullIf(agrees(got, %d)) = 1; }", n)
	}
	for class, c := range cases {
		p.add("%s::%[1]s() { switch (asked) { %s} } %[1]s::~%[1]s() { switch (asked) { %[3]s} }", h.name(class), c[0], c[1])
	}
}

// driver returns a unit that prints the answer of each probe.
func (p *probeProgram) driver() string {
	var declarations, calls strings.Builder
	for n := range p.probes {
		fmt.Fprintf(&declarations, "long probe%d();\n", n)
		fmt.Fprintf(&calls, "probe%d, ", n)
	}
	return fmt.Sprintf(`extern "C" int printf(const char *, ...);
		extern const bool running = true; extern const long expected[1][2] = {};
		%s long (*probes[])() = {%s};
		int main() { for (auto probe : probes) printf("%%ld\n", probe()); }`, &declarations, &calls)
}

// The compiled program is the oracle for casts, virtual calls and handlers, except where it departs
// from the standard. With -artifacts, the programs are kept.
func TestHierarchiesAgreeWithTheRuntime(t *testing.T) {
	for seed := range uint64(*hierarchySeeds) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			rng, p := rand.New(rand.NewPCG(seed, 2)), probeProgram{lines: strings.Split(preamble, "\n")}
			for i := range hierarchies {
				p.addHierarchy(rng, randomHierarchy(rng, fmt.Sprint("h", i), classesInEach))
			}
			answers, marks := p.runAndAnalyze(t)
			p.checkVariety(t, answers)
			p.compare(t, answers, marks)
		})
	}
}

// runAndAnalyze gives the same IR to the linker and to pegaa.
func (p *probeProgram) runAndAnalyze(t *testing.T) (answers []int64, marks []mark) {
	command := strings.Fields(*hierarchyClang)
	clang, linker, dir := clangtest.Need(t, command[0]), clangtest.Need(t, "clang++-22"), t.ArtifactDir()
	lift := func(name, text string) string {
		source := filepath.Join(dir, name+".cpp")
		if err := os.WriteFile(source, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		// Virtual bases that are private somewhere must still be constructible.
		output(t, clang, append(command[1:], "-w", "-fno-access-control", "-gline-tables-only", "-S", "-emit-llvm", "-o", source+".ll", source)...)
		return source + ".ll"
	}
	unit, object, program := lift("probes", strings.Join(p.lines, "\n")), filepath.Join(dir, "probes.o"), filepath.Join(dir, "probes")
	output(t, clang, "-c", "-o", object, unit)
	output(t, linker, "-stdlib=libc++", "-o", program, object, lift("driver", p.driver()))
	for line := range strings.FieldsSeq(string(output(t, program))) {
		answer, _ := strconv.ParseInt(line, 10, 64)
		answers = append(answers, answer)
	}
	if len(answers) != len(p.probes) {
		t.Fatalf("%d probes gave %d answers", len(p.probes), len(answers))
	}
	return answers, analyze(t, unit, lift("expected", p.expectations(t, answers)))
}

// expectations returns a unit that holds the answers. With some repeated bases, a runtime enters
// the wrong handler, or clang's hint makes it fail a cast. Then it corrects the answer, and only the
// standard's verdict is expected.
func (p *probeProgram) expectations(t *testing.T, answers []int64) string {
	var rows strings.Builder
	departures := 0
	for n, answer := range answers {
		unit := int64(1)
		if want := p.probes[n].verdict; answer/verdictUnit != want {
			answers[n], unit, departures = want*verdictUnit, verdictUnit, departures+1
		}
		fmt.Fprintf(&rows, "{%d, %d}, ", answers[n]/unit, unit)
	}
	if t.Logf("the runtime departs from the standard in %d of %d probes", departures, len(answers)); departures > len(answers)/40 {
		t.Error("that is too many to be the runtime's fault")
	}
	return "extern const bool running = false; extern const long expected[][2] = {" + rows.String() + "};"
}

// checkVariety makes sure that each kind of question is asked, and goes both ways if it can fail.
func (p *probeProgram) checkVariety(t *testing.T, answers []int64) {
	type outcome struct {
		kind             string
		unfinished, zero bool
	}
	counts := map[outcome]int{}
	for n, probe := range p.probes {
		counts[outcome{probe.kind, probe.unfinished, answers[n] == 0}]++
	}
	var wanted []outcome
	for _, either := range []bool{false, true} {
		for _, kind := range []string{"cast", "reference cast", "typeid"} {
			wanted = append(wanted, outcome{kind, either, false}, outcome{kind, either, true})
		}
		for _, kind := range []string{"cast to void", "virtual call", "covariant call", "member pointer"} {
			wanted = append(wanted, outcome{kind, either, false})
		}
		for _, kind := range []string{"thrown object", "thrown pointer", "thrown null"} {
			wanted = append(wanted, outcome{kind, false, either})
		}
	}
	for _, o := range wanted {
		if counts[o] == 0 {
			t.Errorf("no probe is %+v, which tests too little", o)
		}
	}
}

func (p *probeProgram) compare(t *testing.T, answers []int64, marks []mark) {
	reported := map[mark]bool{}
	for _, m := range marks {
		reported[m] = true
	}
	for n, probe := range p.probes {
		want := mark{"probes.cpp", probe.line + 2, "null-deref", "error"}
		if probe.kind == "cast" && answers[n] == 0 {
			want.Line, want.Rule = probe.line, "null-deref-after-cast"
		}
		wrong := mark{"probes.cpp", probe.line + 1, "null-deref", "error"}
		if reported[wrong] || !reported[want] {
			t.Errorf("%s (unfinished: %t): pegaa's answer is %s, not %d:\n%s", probe.kind, probe.unfinished,
				map[bool]string{true: "wrong", false: "unknown"}[reported[wrong]], answers[n], p.lines[probe.line-1])
		}
		delete(reported, want)
		delete(reported, wrong)
	}
	for _, m := range marks {
		if reported[m] {
			t.Errorf("false %s %s: %s", m.Level, m.Rule, p.lines[m.Line-1])
		}
	}
}
