package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

// writeDatabase lists some commands, each its flags and then its source, in a new folder. They run in dir.
func writeDatabase(folder, dir string, commands []string) error {
	var entries []map[string]string
	for _, command := range commands {
		entries = append(entries, map[string]string{"directory": dir, "file": command[strings.LastIndexByte(command, ' ')+1:], "command": "cc -c " + command})
	}
	text, err := json.Marshal(entries)
	if err == nil {
		err = os.MkdirAll(folder, 0o777)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "compile_commands.json"), text, 0o666)
}

func TestOneDatabaseOfAllPrograms(t *testing.T) {
	t.Parallel()
	clang, folder := clangtest.Need(t, "clang-22"), t.TempDir()
	programs, _ := filepath.Glob("../../testdata/programs/*.c*")
	var commands []string
	var want []mark // which TestMarkedPrograms checks for each alone
	for _, program := range programs {
		commands, want = append(commands, "-std=c++17 "+filepath.Base(program)), append(want, marksIn(t, program)...)
	}
	dir, _ := filepath.Abs("../../testdata/programs")
	if err := writeDatabase(folder, dir, commands); err != nil || len(want) == 0 {
		t.Fatal(err, want)
	}
	if diff := cmp.Diff(want, analyze(t, folder, "--clang", clang)); diff != "" {
		t.Errorf("findings (-alone +together):\n%s", diff)
	}
}

var linkSeeds = flag.Uint64("link.seeds", 4, "how many random builds TestLinksAgainstRunning tries")

// A randomBuild has executables that choose among archives with rival definitions.
type randomBuild struct {
	*rand.Rand
	files    map[string]string
	commands []string
	manifest string
	tools    []string
}

const linkSymbols = 4

func (b *randomBuild) source(name, text string) (object string) {
	for i := range linkSymbols {
		text = fmt.Sprintf("int *get%d(void); ", i) + text
	}
	b.files[name+".c"] = "extern int *shared; static int own; " + text + "\n"
	b.commands = append(b.commands, fmt.Sprintf("-o %[1]s.o %[1]s.c", name))
	b.manifest += fmt.Sprintf("build %[1]s.o: cc %[1]s.c\n", name)
	return name + ".o"
}

// definition defines a symbol by way of the later ones, and may come with an initialiser.
func (b *randomBuild) definition(symbol int, attribute string) string {
	results := []string{"0", "&own", "&own", "shared"}
	for later := symbol + 1; later < linkSymbols; later++ {
		results = append(results, fmt.Sprintf("get%d()", later))
	}
	text := fmt.Sprintf("%s int *get%d(void) { return %s; }", attribute, symbol, results[b.IntN(len(results))])
	if b.IntN(3) == 0 {
		text += " __attribute__((constructor)) static void init(void) { shared = &own; }"
	}
	return text
}

func newRandomBuild(seed uint64, clang string) *randomBuild {
	b := &randomBuild{Rand: rand.New(rand.NewPCG(seed, 0)), files: map[string]string{}}
	b.manifest = fmt.Sprintf("rule cc\n command = %[1]s -c $in -o $out\nrule ar\n command = ar rcs $out $in\nrule link\n command = %[1]s $in -o $out\n", clang)
	base, archives := b.source("base", "int *shared;"), []string{"lib0.a", "lib1.a", "lib2.a"}
	for i, archive := range archives {
		var members []string
		for symbol := range linkSymbols {
			if i == 0 || b.IntN(2) == 0 {
				members = append(members, b.source(fmt.Sprintf("m%d_%d", i, symbol), b.definition(symbol, []string{"", "__attribute__((weak))"}[b.IntN(2)])))
			}
		}
		b.manifest += fmt.Sprintf("build %s: ar %s\n", archive, strings.Join(members, " "))
	}
	for i := range 6 {
		tool, text := fmt.Sprint("tool", i), ""
		if b.IntN(3) == 0 {
			text = b.definition(b.IntN(linkSymbols), "")
		}
		inputs := []string{b.source(tool, fmt.Sprintf("%s int main(void) { return *get%d(); }", text, b.IntN(linkSymbols))), base}
		for _, k := range b.Perm(2)[:b.IntN(3)] {
			inputs = append(inputs, archives[1+k])
		}
		b.tools, b.manifest = append(b.tools, tool), b.manifest+fmt.Sprintf("build %s: link %s lib0.a\n", tool, strings.Join(inputs, " "))
	}
	b.files["build.ninja"] = b.manifest
	return b
}

// The real linker and the running programs say which of them crash.
func TestLinksAgainstRunning(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: this needs a linker that searches archives in order")
	}
	clang, ninja := clangtest.Need(t, "clang-22"), clangtest.Need(t, "ninja")
	for seed := range *linkSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			b, dir := newRandomBuild(seed, clang), t.TempDir()
			err := writeDatabase(dir, dir, b.commands)
			for name, text := range b.files {
				err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
			}
			if err != nil {
				t.Fatal(err)
			}
			output(t, ninja, "-C", dir)
			var want []mark
			for _, tool := range b.tools {
				if exec.CommandContext(t.Context(), filepath.Join(dir, tool)).Run() != nil {
					want = append(want, mark{tool + ".c", 1, "null-deref", "error"})
				}
			}
			got := analyze(t, dir, "--clang", clang)
			if diff := cmp.Diff(want, slices.Compact(got), cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("(-crashes +findings):\n%s\n%s", diff, b.files)
			}
		})
	}
}
