package clang

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

func commandFor(t *testing.T, dir, file, flags string) Command {
	t.Helper()
	commands, err := ForSources([]string{file}, strings.Fields(flags), dir)
	check(t, err)
	return commands[0].Command
}

func contains(t *testing.T, text []byte, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(string(text), part) {
			t.Errorf("the IR lacks %q:\n%s", part, text)
		}
	}
}

// watchTemp makes the test fail if it leaves something in the system's temp folder.
func watchTemp(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Cleanup(func() {
		entries, err := os.ReadDir(temp)
		check(t, err)
		equal(t, 0, len(entries))
	})
}

func TestCompile(t *testing.T) {
	withEachClang(t, func(t *testing.T, c *Compiler) {
		dir := tree(t, map[string]string{
			"inc/a #$.h": "#include <stddef.h>\n",
			"p.h":        "struct point { int x; };\n",
			"p.h.gch":    "from another compiler",
			"a b.c":      "#include \"a #$.h\"\nconst char *when = __TIME__;\nint f(struct point *where) { return undeclared(where->x, N); }\n",
		})
		watchTemp(t)
		t.Setenv("CC_PRINT_OPTIONS", "1")
		t.Setenv("CC_PRINT_OPTIONS_FILE", "log")
		before := snapshot(t, dir)
		command := commandFor(t, dir, "a b.c", `-Iinc -include p.h -DN=1234 -O2 -D_FORTIFY_SOURCE=2 -Werror -MD -o a.o
			-save-temps -ftime-trace --coverage -fmodules -fmodules-cache-path=cache -fstack-usage -fsave-optimization-record
			-ffile-prefix-map=`+dir+`=x -fvisibility=hidden -fplugin=lost.so`)
		text, read, err := c.Compile(t.Context(), command)
		check(t, err)
		contains(t, text, "define hidden i32 @f(", "%where", "1234", `name: "point"`, "00:00:00", `directory: "`+dir)
		inputs := read.Files()
		for _, name := range []string{"a b.c", "p.h", "inc/a #$.h"} {
			if !slices.Contains(inputs, filepath.Join(dir, name)) {
				t.Errorf("%s is not in %q", name, inputs)
			}
		}
		if !slices.ContainsFunc(inputs, func(path string) bool { return filepath.Base(path) == "stddef.h" }) {
			t.Errorf("no system header is in %q", inputs)
		}

		command.Args = append(command.Args, `-DLONG="\n`+strings.Repeat("x ", 100_000)+`"`) // beyond any system's limit
		again, _, err := c.Compile(t.Context(), command)
		check(t, err)
		equal(t, string(text), string(again))
		equal(t, before, snapshot(t, dir))
	})
}

func TestRefusedFlags(t *testing.T) {
	withEachClang(t, func(t *testing.T, c *Compiler) {
		dir := tree(t, map[string]string{"a.c": "int f(void) { return 0; }\n"})
		compile := func(flags string, want ...string) {
			text, _, err := c.Compile(t.Context(), commandFor(t, dir, "a.c", flags))
			check(t, err)
			contains(t, text, want...)
		}
		compile("--target=aarch64-linux-gnu -mavx2 -march=new -fcf-protection -fnew -fno-rtt -Xclang -fnewer -fvisibility=hidden", "hidden")
		compile("--target=x86_64-linux-gnu -mavx2 -mtune=new -mfpmath=both -mcmodel=new -finput-charset=latin1", "+avx2")
		equal(t, []string{"-fwrapv"}, c.rejected.without(splitFlags(splitOptions([]string{"-fnew", "-fwrapv"}))))
		for _, flag := range []string{"-std=c77", "--target=new"} {
			_, _, err := c.Compile(t.Context(), commandFor(t, dir, "a.c", flag))
			failsWith(t, err, "error: ")
		}
	})
}

func TestConcurrentUse(t *testing.T) {
	c := find(t, clangtest.Need(t, "clang-22"))
	command := commandFor(t, tree(t, map[string]string{"a.c": ""}), "a.c", "-fnew")
	var group errgroup.Group
	for range 4 {
		group.Go(func() error {
			_, _, err := c.Compile(t.Context(), command)
			return err
		})
	}
	check(t, group.Wait())
}

func TestFailure(t *testing.T) {
	c := find(t, clangtest.Need(t, "clang-22"))
	dir := tree(t, map[string]string{"a.c": strings.Repeat("#error unknown argument: '-fwrapv'\n", 9)})
	watchTemp(t)
	command := commandFor(t, dir, "a.c", "-fwrapv")
	_, _, err := c.Compile(t.Context(), command)
	failsWith(t, err, command.File+": clang-22 cannot compile it:\n  "+command.File+":1:2: error: ")
	equal(t, maxErrorLines, strings.Count(err.Error(), "\n"))
	equal(t, command.Args, c.rejected.without(splitFlags(splitOptions(command.Args))))

	command.Dir = filepath.Join(dir, "lost")
	_, _, err = c.Compile(t.Context(), command)
	failsWith(t, err, command.File+": cannot compile it in "+command.Dir)
}

func TestCancellation(t *testing.T) {
	needUnix(t)
	dir := tree(t, map[string]string{"clang": "#!/bin/sh\nexec sleep 60\n", "a.c": ""})
	watchTemp(t)
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, _, err := find(t, dir+"/clang").Compile(ctx, commandFor(t, dir, "a.c", "")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
