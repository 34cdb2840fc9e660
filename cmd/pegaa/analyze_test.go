package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

func TestAnalyzeScripts(t *testing.T) { runScripts(t, "testdata/analyze") }

func TestGateScripts(t *testing.T) {
	for _, tool := range []string{"clang++-14", "clang++-22", "g++", "cmake", "ninja", "make", "llvm-ar-22"} {
		clangtest.Need(t, tool)
	}
	runScripts(t, "testdata/gate")
}

// These scripts add code that has nothing to do with a finding, and expect it to stay.
func TestStableScripts(t *testing.T) {
	runScripts(t, "testdata/stable/go")
	t.Run("c", func(t *testing.T) {
		for _, tool := range []string{"clang-22", "cmake", "ninja"} {
			clangtest.Need(t, tool)
		}
		runScripts(t, "testdata/stable/c")
	})
}

func TestRecipes(t *testing.T) {
	for recipe, tools := range map[string][]string{
		"bazel":  {"bazel", "clang-22"},
		"commit": {"git", "pre-commit", "cmake", "clang-22"},
		"github": {"actionlint", "cmake", "clang-22"},
	} {
		t.Run(recipe, func(t *testing.T) {
			for _, tool := range tools {
				clangtest.Need(t, tool)
			}
			runScripts(t, "", "testdata/recipes/"+recipe+".txtar")
		})
	}
}

// runScripts runs the scripts in a folder, or else some files.
func runScripts(t *testing.T, dir string, files ...string) {
	recipes, _ := filepath.Abs("../../docs/ci.md")
	testscript.Run(t, testscript.Params{
		Dir: dir, Files: files, UpdateScripts: os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PEGAA_CACHE", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("JAVA_HOME", os.Getenv("JAVA_HOME")) // for Bazel
			// The go command keeps its cache.
			for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOTOOLCHAIN"} {
				env.Setenv(name, strings.TrimSpace(string(output(t, "go", "env", name))))
			}
			return os.CopyFS(filepath.Join(env.WorkDir, "testdata", "example"), os.DirFS("../../testdata/example"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits CODE ARGS... runs pegaa and checks its exit code.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				got := "exit status 0"
				if err := ts.Exec("pegaa", args[1:]...); err != nil {
					got = err.Error()
				}
				if got != "exit status "+args[0] {
					ts.Fatalf("%s, want %s", got, args[0])
				}
			},
			// replace FILE OLD NEW changes a file; \n is a line break.
			"replace": func(ts *testscript.TestScript, _ bool, args []string) {
				text := ts.ReadFile(args[0])
				if !strings.Contains(text, args[1]) {
					ts.Fatalf("%s has no %q", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], strings.ReplaceAll(args[2], `\n`, "\n"), 1)), 0o666))
			},
			// recipe LANGUAGE FILE [HEADING] writes the first block of that language in the recipes, after any heading.
			"recipe": func(ts *testscript.TestScript, _ bool, args []string) {
				_, section, _ := strings.Cut(ts.ReadFile(recipes), "# "+strings.Join(args[2:], " "))
				_, block, ok := strings.Cut(section, "```"+args[0]+"\n")
				if !ok {
					ts.Fatalf("there is no such recipe")
				}
				block, _, _ = strings.Cut(block, "```")
				ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(block), 0o666))
			},
			// database FOLDER COMMAND... writes a compilation database whose commands run here.
			"database": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(writeDatabase(ts.MkAbs(args[0]), ts.MkAbs("."), args[1:]))
			},
			// damage DIR cuts each file in a folder short.
			"damage": func(ts *testscript.TestScript, _ bool, args []string) {
				files, _ := filepath.Glob(ts.MkAbs(args[0]) + "/*")
				for _, file := range files {
					ts.Check(os.Truncate(file, 40))
				}
			},
			// grow FILE MIB pads a file with zeros, which take no room on the disk.
			"grow": func(ts *testscript.TestScript, _ bool, args []string) {
				size, err := strconv.ParseInt(args[1], 10, 64)
				ts.Check(err)
				ts.Check(os.Truncate(ts.MkAbs(args[0]), size<<20))
			},
			// bytes FILE TEXT writes a file, with the escapes of a Go string.
			"bytes": func(ts *testscript.TestScript, _ bool, args []string) {
				text, err := strconv.Unquote(`"` + args[1] + `"`)
				ts.Check(err)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
			},
		},
	})
}
