package main

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

var cacheSeeds = flag.Int("cache-seeds", 1, "how many random histories of each language the cache is tested with")

// A checkout maps each path to its text, or to linkTo and a target.
type checkout map[string]string

const linkTo = "-> "

// A history is a project that changes at random. Each of its files has some versions, of which "" is
// its absence, and each version shows in the report.
type history struct {
	tool     string // whose runs are the work that the cache saves
	args     []string
	fixed    checkout
	versions map[string][]string // the first is the one to start with
	twins    [][2]string         // files or folders that may change places
}

// returningNull returns versions of a function, each with its null on another line.
func returningNull(before, function string) (versions []string) {
	for lines := range 3 {
		versions = append(versions, before+strings.Repeat("\n", lines)+function+strings.Repeat("\n", 3-lines)) // of one size
	}
	return versions
}

func absentOr(versions ...string) []string { return append([]string{"", ""}, versions...) }

func historyOfC() history {
	header := func(name string) []string {
		return returningNull("#pragma once\n", "static inline int *"+name+"(void) { return 0; }")
	}
	var entries []string
	for _, name := range []string{"a", "b", "c"} {
		entries = append(entries, fmt.Sprintf(`{"directory": ".", "file": "src/%s.c", "command":
			"cc -iquote quote -Ifirst -Ilinked -isystem last -include forced.h -c src/%[1]s.c"}`, name))
	}
	uses := func(function, call string) []string {
		return []string{fmt.Sprintf("int %s(void) { return *%s(); }\n", function, call), fmt.Sprintf("int %s(void) { return %s() != 0; }\n", function, call)}
	}
	after := func(start string, versions []string) []string {
		return []string{start + versions[0], start + versions[1]}
	}
	return history{
		tool: "clang-22", args: []string{"--clang", "clang-22", "compile_commands.json"},
		fixed: checkout{
			"compile_commands.json": "[" + strings.Join(entries, ",") + "]",
			"last/cfg.h":            header("cfg")[0], "last/sub/deep.h": "#include \"cfg.h\"\n", "last/forced.h": header("forced")[0],
		},
		versions: map[string][]string{
			"src/a.c":   after("#include \"cfg.h\"\n", uses("a", "cfg")),
			"src/b.c":   after("#include <sub/deep.h>\n", uses("b", "cfg")),
			"src/c.c":   after("#define HAS(x) __has_include(x)\n#if HAS(\"opt.h\") || __has_include(<sub/opt.h>)\n\n#else\nint d(void) { return *forced(); }\n#endif\n", uses("c", "forced")),
			"linked":    {linkTo + "one", linkTo + "two", ""},
			"one/cfg.h": header("cfg"), "two/cfg.h": absentOr(header("cfg")...), "src/cfg.h": absentOr(header("cfg")...),
			"quote/cfg.h": absentOr(header("cfg")...), "last/sub/cfg.h": absentOr(header("cfg")...),
			"first/cfg.h":    absentOr(header("cfg")[0], "#include_next <cfg.h>\n"),
			"two/sub/deep.h": absentOr(header("cfg")...),
			"forced.h":       absentOr(header("forced")...), "first/forced.h": absentOr(header("forced")...),
			"src/opt.h": absentOr("\n"), "one/sub/opt.h": absentOr("\n"),
		},
		twins: [][2]string{{"one", "two"}, {"first", "quote"}, {"src/a.c", "src/b.c"}, {"src/cfg.h", "quote/cfg.h"}},
	}
}

func historyOfGo() history {
	library := func(name string) (versions []string) {
		for _, results := range []string{"nil, &v, &v", "&v, nil, &v", "&v, &v, nil"} {
			versions = append(versions, "package "+name+"\nvar v int\nfunc Get() (a, b, c *int) { return "+results+" }\n")
		}
		return versions
	}
	faulty := func(name string) []string {
		return returningNull("package "+name+"\n", "func F() int { var p *int; return *p }")
	}
	module := func(dir string) string {
		return "module example.com/app\ngo 1.24\nrequire example.com/dep v1.0.0\nreplace example.com/dep => " + dir + "\n"
	}
	uses := func(path string) string {
		return fmt.Sprintf("package app\nimport lib %q\nfunc Use%s() int { a, b, c := lib.Get(); return *a + *b + *c }\n", path, strings.Trim(filepath.Base(path), "_"))
	}
	overlay := func(from, to string) string { return fmt.Sprintf(`{"Replace": {%q: %q}}`, from, to) }
	return history{
		tool: "go", args: []string{"./..."},
		fixed: checkout{
			"a.go": uses("example.com/app/linked"), "b.go": uses("example.com/dep"), "c.go": uses("example.com/app/_hidden"),
			"../dep1/go.mod": "module example.com/dep\ngo 1.24\n", "../dep2/go.mod": "module example.com/dep\ngo 1.24\n",
		},
		versions: map[string][]string{
			"go.mod":      {module("../dep1"), module("../dep2")},
			"../go.work":  {"go 1.24\nuse ./app\nuse ./dep1\n", "go 1.24\nuse ./app\nuse ./dep2\n", ""},
			"linked":      {linkTo + "../one", linkTo + "../two"},
			"../one/l.go": library("linked"), "../two/l.go": library("linked"), "_hidden/h.go": library("hidden"),
			"../dep1/d.go": append(library("dep"), "package dep\n"), "../dep2/d.go": append(library("dep"), "package dep\n"),
			"p/p.go": faulty("p"), "q/q.go": absentOr(faulty("q")...), "node_modules/n/n.go": absentOr(faulty("n")...),
			"p/go.mod":        absentOr("module p\n"),
			"../goenv":        {"GOFLAGS=-overlay=../overlay.json\n", ""},
			"../overlay.json": {overlay("p/p.go", "../other.txt"), overlay("p/p.go", ""), overlay("new/new.go", "../other.txt")},
			"../other.txt":    faulty("p"),
		},
		twins: [][2]string{{"../one", "../two"}, {"../dep1", "../dep2"}, {"p", "q"}},
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// switchTo changes the files that differ. All get one time, as from an archive.
func (c checkout) switchTo(t *testing.T, next checkout) {
	for path, text := range c {
		if next[path] != text && text != "" {
			must(t, os.Remove(path))
			_ = os.Remove(filepath.Dir(path)) // if it is empty, as git does
		}
	}
	for path, text := range next {
		if target, ok := strings.CutPrefix(text, linkTo); text == c[path] || text == "" {
			continue
		} else if ok {
			must(t, os.Symlink(target, path))
		} else {
			writeSourceAt(t, path, text)
			must(t, os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)))
		}
	}
}

// swap lets two files or folders change places.
func (c checkout) swap(t *testing.T, a, b string) checkout {
	for _, move := range [][2]string{{a, "moving"}, {b, a}, {"moving", b}} {
		must(t, os.MkdirAll(filepath.Dir(move[1]), 0o777))
		if err := os.Rename(move[0], move[1]); !os.IsNotExist(err) {
			must(t, err)
		}
	}
	next := checkout{}
	for path, text := range c {
		if rest, ok := strings.CutPrefix(path+"/", a+"/"); ok {
			path = filepath.Join(b, rest)
		} else if rest, ok := strings.CutPrefix(path+"/", b+"/"); ok {
			path = filepath.Join(a, rest)
		}
		next[path] = text
	}
	return next
}

// countRuns puts a script before a tool on PATH, and returns a function that says how often it has run.
func countRuns(t *testing.T, tool string) func() int {
	dir := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\necho >>'%s/log'\nexec '%s' \"$@\"\n", dir, clangtest.Need(t, tool))
	must(t, os.WriteFile(filepath.Join(dir, tool), []byte(script), 0o777))
	t.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
	return func() int {
		log, _ := os.ReadFile(filepath.Join(dir, "log"))
		return len(log)
	}
}

// analyze returns all that a run says, and whether it has read all its input.
func (h history) analyze(t *testing.T, cache string) (string, bool) {
	t.Setenv("PEGAA_CACHE", cache)
	var out bytes.Buffer
	cmd := newRootCommand()
	cmd.SetOut(&out)
	cmd.SetArgs(append([]string{"analyze", "--format", "json", "--fail-on", "never"}, h.args...))
	err := cmd.ExecuteContext(t.Context())
	return fmt.Sprintln(&out, err), err == nil
}

func (h history) check(t *testing.T, seed uint64, steps int) {
	random, runs, root := rand.New(rand.NewPCG(seed, 0)), countRuns(t, h.tool), t.TempDir()
	must(t, os.Mkdir(filepath.Join(root, "app"), 0o777))
	t.Chdir(filepath.Join(root, "app"))
	t.Setenv("GOENV", filepath.Join(root, "goenv"))
	t.Setenv("GOFLAGS", "")
	now, paths := maps.Clone(h.fixed), slices.Sorted(maps.Keys(h.versions))
	for _, path := range paths {
		now[path] = h.versions[path][0]
	}
	checkout{}.switchTo(t, now)
	var past []checkout
	reports, returns := map[string]bool{}, 0
	for step, change, isReturn := 0, "the start", false; step < steps; step++ {
		before := runs()
		got, _ := h.analyze(t, filepath.Join(root, "cache"))
		if work := runs() - before; isReturn && work > 0 {
			t.Errorf("step %d: %s ran %d times after %s", step, h.tool, work, change)
		}
		want, isWhole := h.analyze(t, "off")
		if got != want {
			t.Fatalf("step %d: after %s the cached run says\n%s\nand the other\n%s", step, change, got, want)
		} else if isWhole {
			past, reports[want] = append(past, now), true
		}
		next, choice := maps.Clone(now), random.IntN(7)
		switch isReturn = len(past) > 0 && (choice == 0 || !isWhole); {
		case isReturn:
			next, change = past[max(random.IntN(len(past)), random.IntN(len(past)))], "going back"
			returns++
		case choice == 1:
			pair := h.twins[random.IntN(len(h.twins))]
			now = now.swap(t, pair[0], pair[1])
			next, change = now, fmt.Sprint("swapping ", pair)
		default:
			path := paths[random.IntN(len(paths))]
			others := slices.DeleteFunc(slices.Clone(h.versions[path]), func(text string) bool { return text == now[path] })
			next[path], change = others[random.IntN(len(others))], "a change of "+path
		}
		now.switchTo(t, next)
		now = next
	}
	if len(reports) < steps/8 || returns == 0 {
		t.Errorf("%d steps gave only %d different reports, and went back %d times", steps, len(reports), returns)
	}
}

func TestCachedRunsEqualUncachedOnes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: this needs links and scripts")
	}
	for name, h := range map[string]history{"C": historyOfC(), "Go": historyOfGo()} {
		for seed := range uint64(*cacheSeeds) {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) { h.check(t, seed, 50) })
		}
	}
}
