package clang

import (
	goflag "flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var batches = goflag.Int("batches", 4, "how many random batches of sources to compile with and without precompiled headers")

// What tells two modules apart though they mean the same: numbers that depend on the order in which clang has met things.
var (
	numbering = regexp.MustCompile(`,? ![\w.]+ !\d+| #\d+|\.\d+\b|(?m)^\s*(?:#dbg_|call void @llvm\.dbg\.).*\n`)
	defined   = regexp.MustCompile(`(?ms)^define .*?^}|^@[^\n]*`)
	debugName = regexp.MustCompile(`distinct !DISubprogram\(name: "[^"]*"(?:, linkageName: "[^"]*")?|, line: \d+`)
)

// meaningOf returns the definitions of a module, and the line of each function, in a fixed order.
func meaningOf(text []byte) []string {
	meaning := defined.FindAllString(numbering.ReplaceAllString(string(text), ""), -1)
	for line := range strings.Lines(string(text)) {
		if strings.Contains(line, "distinct !DISubprogram(") {
			meaning = append(meaning, strings.Join(debugName.FindAllString(line, -1), ""))
		}
	}
	slices.Sort(meaning)
	return meaning
}

// compileBothWays checks that some sources mean the same with precompiled headers, and returns how many have had one.
func compileBothWays(t *testing.T, c *Compiler, files map[string]string) (sharing int) {
	t.Helper()
	dir := tree(t, files)
	var commands []Command
	for name := range files {
		if filepath.Ext(name) == ".cpp" {
			commands = append(commands, commandFor(t, dir, name, "-std=c++17 -I."))
		}
	}
	slices.SortFunc(commands, func(a, b Command) int { return strings.Compare(a.File, b.File) })
	before := snapshot(t, dir)
	plain, shared := make([]Compiled, len(commands)), make([]Compiled, len(commands))
	c.CompileAll(t.Context(), commands, false, always, func(i int, result Compiled) { plain[i] = result })
	c.CompileAll(t.Context(), commands, true, always, func(i int, result Compiled) { shared[i] = result })
	equal(t, before, snapshot(t, dir))
	for i, command := range commands {
		if equal(t, fmt.Sprint(plain[i].Err), fmt.Sprint(shared[i].Err)); plain[i].Err != nil || shared[i].Err != nil {
			continue
		}
		if shared[i].IsSharing {
			sharing++
		}
		equal(t, false, plain[i].IsSharing)
		equal(t, plain[i].Read.Files(), shared[i].Read.Files())
		if equal(t, meaningOf(plain[i].Text), meaningOf(shared[i].Text)); t.Failed() {
			t.Fatalf("in this source:\n%s", files[filepath.Base(command.File)])
		}
	}
	return sharing
}

// trickyHeaders each depend on what has come before them, or change what comes after.
var trickyHeaders = map[string]string{
	"base.h":     "#pragma once\n#include <vector>\n#include <cstdlib>\ninline int pick(long) { return 1; }\ntemplate <class T> int through(T t) { return chosen(t); }\nstruct Tag {};\n",
	"overload.h": "#ifndef OVERLOAD_H\n#define OVERLOAD_H\ninline int pick(int) { return 2; }\n#endif\n",
	"caller.h":   "#pragma once\n#include \"base.h\"\ninline int early() { return pick(0); }\n",
	"mode.h":     "#pragma once\n#ifndef MODE\n#define MODE 1\n#endif\ninline int mode() { return MODE; }\n",
	"again.h":    "#ifdef AGAIN\n#undef ROUND\n#define ROUND 2\n#else\n#define AGAIN\n#define ROUND 1\n#endif\n",
	"packed.h":   "#pragma once\n#pragma pack(push, 1)\n",
	"counted.h":  "#pragma once\ninline int counted() { return __COUNTER__ + 10 * __INCLUDE_LEVEL__; }\n",
	"static.h":   "#pragma once\n#include <cstdlib>\nstatic int seed = rand();\n",
	"named.h":    "#pragma once\ninline const char *named() { return __BASE_FILE__; }\n",
}

// trickyLines go before trickyBody, each with what it lets that use.
var trickyLines = [][2]string{
	{`#include "overload.h"`}, {`#include "caller.h"`, "early()"}, {`#include "mode.h"`, "mode()"}, {`#include "again.h"`, "ROUND"}, {`#include "packed.h"`},
	{`#include "counted.h"`, "counted()"}, {`#include "static.h"`, "seed"}, {`#include "named.h"`, "*named()"},
	{"#define MODE 7"}, {"#define NDEBUG"}, {"#define _GLIBCXX_ASSERTIONS 1"}, {"#include <cmath>"}, {"#include <stdlib.h>"}, {"#include <cassert>"}, {"#include <map>"},
}

const trickyBody = `#include "base.h"
#include <cassert>
struct Wide { char c; long n; };
int chosen(Tag) { return __COUNTER__; }
long run(std::vector<int> &v, double d) {
  assert(d > 0);
  return v[0] + pick(0) + through(Tag()) + sizeof(Wide) + abs(d)%s;
}
`

func trickySource(lines [][2]string) string {
	var text, uses string
	for _, line := range lines {
		if text += line[0] + "\n"; line[1] != "" {
			uses += " + " + line[1]
		}
	}
	return text + fmt.Sprintf(trickyBody, uses)
}

func batchOf(sources ...[][2]string) map[string]string {
	files := map[string]string{}
	for name, text := range trickyHeaders {
		files[name] = text
	}
	for i, lines := range sources {
		files[fmt.Sprint(i, ".cpp")] = trickySource(lines)
	}
	return files
}

func TestSourcesShareTheirHeaders(t *testing.T) {
	withEachClang(t, func(t *testing.T, c *Compiler) {
		watchTemp(t)
		files := batchOf(trickyLines[:1], trickyLines[:2], trickyLines[:3], trickyLines[:4], trickyLines[:1])
		files["broken.cpp"] = trickySource(trickyLines[:1]) + "int broken = ;\n"
		equal(t, 5, compileBothWays(t, c, files))
	})
}

// Sources start with the same random lines, and one in three has another line among those.
func TestPrecompilingKeepsTheMeaning(t *testing.T) {
	withEachClang(t, func(t *testing.T, c *Compiler) {
		sharing := 0
		for seed := range uint64(*batches) {
			random := rand.New(rand.NewPCG(seed, 0))
			anyLine := func() [2]string { return trickyLines[random.IntN(len(trickyLines))] }
			common := [][2]string{anyLine(), anyLine(), anyLine(), anyLine()}
			var sources [][][2]string
			for i := range 6 {
				lines := slices.Clone(common)
				if i%3 == 0 {
					lines = slices.Insert(lines, random.IntN(len(lines)+1), anyLine())
				}
				sources = append(sources, lines)
			}
			sharing += compileBothWays(t, c, batchOf(sources...))
		}
		if t.Logf("%d of %d sources have shared a header", sharing, 6**batches); sharing == 0 {
			t.Error("nothing has been put to the test")
		}
	})
}

func TestDirectives(t *testing.T) {
	for text, want := range map[string]directives{
		"\ufeff// c\r\n#ifndef A\r\n#define A\r\nint a;\r\n#endif\r\n": {guard: "A", isSealed: true},
		"#if !defined(A)\n#define A 1\n#if B\n#endif\n#endif\n":        {guard: "A", isSealed: true},
		"/* #pragma once */\nint a;\n":                                 {},
		"#pragma once\n#pragma pack(push, 1)\n":                        {},
		"#pragma once\n#pragma pack(push, 1)\n#pragma pack(pop)\n":     {isSealed: true},
		"#ifndef A\n#define A\n#endif\nint a;\n":                       {tests: []macroTest{{"A", 3}}},
		"#ifndef A\n#define A\n#else\nint a;\n#endif\n":                {tests: []macroTest{{"A", 1}}},
		"#ifndef A\n#define A\n#undef A\n#endif\n":                     {tests: []macroTest{{"A", 1}}},
	} {
		got := readDirectives([]byte(text))
		if got.guard != want.guard || got.isSealed != want.isSealed || want.guard == "" && !slices.Equal(got.tests, want.tests) {
			t.Errorf("%q: want %+v, got %+v", text, want, got)
		}
	}
}

// FuzzPrefixes takes one text for a source, and another for what the preprocessor has made of it.
func FuzzPrefixes(f *testing.F) {
	for _, text := range trickyHeaders {
		f.Add(text, "# 1 \"a.cpp\"\n# 1 \"<built-in>\" 1\n#define A 1\n# 1 \"a.cpp\" 2\n#include \"a.cpp\" /* clang -E -dI */\n# 1 \"a.cpp\" 1\nint a;\n# 2 \"a.cpp\" 2\n")
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, source, output string) {
		if strings.ContainsAny(output, `\`) || strings.Contains(output, `"/`) || strings.Contains(output, "..") {
			return // it would read files outside the test's folder
		}
		command := Command{Dir: dir, File: filepath.Join(dir, "a.cpp")}
		check(t, os.WriteFile(command.File, []byte(source), 0o600))
		found := prefixesIn([]byte(output), command, &headerIndex{})
		if !slices.IsSortedFunc(found, func(a, b prefix) int { return a.size - b.size }) {
			t.Error("a later prefix is shorter")
		}
	})
}

func always(int) bool { return true }
