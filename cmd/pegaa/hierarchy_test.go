package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A hierarchy is a set of classes, each of which derives from some of those before it.
type hierarchy [][]inheritance

type inheritance struct {
	base    int
	virtual bool
	access  string
}

func randomHierarchy(rng *rand.Rand, size int) hierarchy {
	h := make(hierarchy, size)
	for class := range h {
		for _, base := range rng.Perm(class)[:min(class, rng.IntN(4))] {
			access := [...]string{"public", "public", "public", "public", "protected", "private"}[rng.IntN(6)]
			h[class] = append(h[class], inheritance{base, rng.IntN(3) == 0, access})
		}
	}
	return h
}

// subobjects counts how often each class occurs in an object.
func (h hierarchy) subobjects(class int) []int {
	counts, shared := make([]int, len(h)), map[int]bool{}
	var visit func(int)
	visit = func(class int) {
		counts[class]++
		for _, in := range h[class] {
			if !in.virtual || !shared[in.base] {
				shared[in.base] = shared[in.base] || in.virtual
				visit(in.base)
			}
		}
	}
	visit(class)
	return counts
}

// write declares the classes, and one function per cast. Each is on a line of its own, and uses
// the result unless the program is built to print which casts fail.
func (h hierarchy) write(rng *rand.Rand, space string, lines []string) (_ []string, probes []string) {
	lines = append(lines, "namespace "+space+" {")
	for class, bases := range h {
		var list []string
		for _, in := range bases {
			list = append(list, fmt.Sprintf("%s %s ::%s::C%d", in.access, map[bool]string{true: "virtual"}[in.virtual], space, in.base))
		}
		heading := strings.TrimSuffix(fmt.Sprintf("struct C%d : %s", class, strings.Join(list, ", ")), " : ")
		lines = append(lines, fmt.Sprintf("%s { virtual void f%d() {} long own%[2]d = %[2]d; };", heading, class))
	}
	for class := range h {
		for from, count := range h.subobjects(class) {
			for to := range h {
				// A cast to a base of the operand is settled by the compiler.
				if count != 1 || h.subobjects(from)[to] > 0 || rng.IntN(4) != 0 && h.subobjects(class)[to] == 0 {
					continue
				}
				name := fmt.Sprintf("probe%d", len(lines))
				probes = append(probes, space+"::"+name)
				lines = append(lines, fmt.Sprintf("void %s() { C%d x; auto *p = dynamic_cast<C%d *>((C%d *)&x); USE(p, own%[3]d, %[3]d); }", name, class, to, from))
			}
		}
	}
	return append(lines, "}"), probes
}

// The compiled program is the oracle: pegaa must report just the casts that fail when it runs. A
// cast that succeeds must also give the right address, or the probe faults on the wrong number.
func TestCastsAgreeWithTheRuntime(t *testing.T) {
	clang, dir := needClang(t, "clang++-22"), t.TempDir()
	rng := rand.New(rand.NewPCG(1, 2))
	lines := []string{
		"#include <cstdio>",
		"#ifdef RUN",
		`#define USE(p, field, n) if (!p) std::printf("%d\n", __LINE__)`,
		"#else",
		"#define USE(p, field, n) long *wrong = nullptr; if (p->field != n) *wrong = 1",
		"#endif",
	}
	var probes []string
	for i := range 40 {
		var more []string
		lines, more = randomHierarchy(rng, 7).write(rng, fmt.Sprint("h", i), lines)
		probes = append(probes, more...)
	}
	lines = append(lines, "#ifdef RUN", "int main() { "+strings.Join(probes, "(); ")+"(); }", "#endif")
	source, program, unit := filepath.Join(dir, "casts.cpp"), filepath.Join(dir, "casts"), filepath.Join(dir, "casts.ll")
	if err := os.WriteFile(source, []byte(strings.Join(lines, "\n")), 0o666); err != nil {
		t.Fatal(err)
	}
	// Virtual bases that are private somewhere must still be constructible.
	output(t, clang, "-w", "-fno-access-control", "-stdlib=libc++", "-DRUN", "-o", program, source)
	output(t, clang, "-w", "-fno-access-control", "-g", "-S", "-emit-llvm", "-o", unit, source)

	failing := map[string]bool{}
	for line := range strings.FieldsSeq(string(output(t, program))) {
		failing[line] = true
	}
	if len(failing) < len(probes)/4 || len(failing) > len(probes)*7/8 {
		t.Fatalf("%d of %d casts fail, which tests too little", len(failing), len(probes))
	}
	for _, m := range analyze(t, unit) {
		if !failing[fmt.Sprint(m.Line)] || m.Rule != "null-deref-after-cast" || m.Level != "error" {
			t.Errorf("%s %s, but the cast succeeds: %s", m.Level, m.Rule, lines[m.Line-1])
		}
		delete(failing, fmt.Sprint(m.Line))
	}
	for line := range failing {
		t.Errorf("the cast on line %s fails, but is not reported", line)
	}
}
