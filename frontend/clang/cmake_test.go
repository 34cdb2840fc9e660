package clang

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

var cmakeProject = map[string]string{
	"CMakeLists.txt": `cmake_minimum_required(VERSION 3.16)
project(tiny CXX)
add_library(tiny OBJECT "a b.cpp")
target_precompile_headers(tiny PRIVATE common.h)
target_compile_definitions(tiny PRIVATE [[GREETING="hello there\n"]])
target_compile_options(tiny PRIVATE -Wall -Werror)
`,
	"common.h": "#include <cstddef>\nstruct Box { const char *text; std::size_t size; };\n",
	"a b.cpp":  "void fill(Box *box) { box->text = GREETING; }\n",
}

func TestCMakeProject(t *testing.T) {
	for _, builder := range []string{"g++", "clang++-14"} {
		t.Run(builder, func(t *testing.T) {
			clangtest.Need(t, "ninja")
			c, cmake := find(t, clangtest.Need(t, "clang-22")), clangtest.Need(t, "cmake")
			dir := tree(t, cmakeProject)
			build := filepath.Join(dir, "build")
			run := func(args ...string) {
				if out, err := exec.CommandContext(t.Context(), cmake, args...).CombinedOutput(); err != nil {
					t.Fatalf("cmake %q: %v\n%s", args, err, out)
				}
			}
			compile := func() string {
				before := snapshot(t, dir)
				commands, leftOut, err := ReadDatabase(filepath.Join(build, "compile_commands.json"))
				check(t, err)
				if len(commands) != 1 || len(leftOut) != 1 {
					t.Fatalf("want the source, and the header left out; got %q and %q", commands, leftOut)
				}
				text, read, err := c.Compile(t.Context(), commands[0].Command)
				check(t, err)
				contains(t, text, "@_Z4fillP3Box", `hello there\0A`)
				inputs := read.Files()
				for _, path := range inputs {
					_, err := os.Stat(path)
					check(t, err)
				}
				if !slices.Contains(inputs, filepath.Join(dir, "common.h")) {
					t.Errorf("the precompiled header is not in %q", inputs)
				}
				equal(t, before, snapshot(t, dir))
				return string(text)
			}
			run("-S", dir, "-B", build, "-G", "Ninja", "-DCMAKE_CXX_COMPILER="+clangtest.Need(t, builder),
				"-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
			configured := compile()
			run("--build", build) // now the .gch or .pch exists
			equal(t, configured, compile())
		})
	}
}
