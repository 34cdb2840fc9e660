package clang

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

func needUnix(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("skipped: this needs links, scripts or paths as Unix has them")
	}
}

// withEachClang runs a test with the oldest and the newest supported release.
func withEachClang(t *testing.T, test func(*testing.T, *Compiler)) {
	for _, name := range []string{"clang-14", "clang-22"} {
		t.Run(name, func(t *testing.T) { test(t, find(t, clangtest.Need(t, name))) })
	}
}

func find(t *testing.T, name string) *Compiler {
	t.Helper()
	compiler, err := FindCompiler(name)
	check(t, err)
	return compiler
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func failsWith(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("want an error with %q, got %v", want, err)
	}
}

// tree writes files into a new folder. They can all be run.
func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := followLinks(t.TempDir())
	for name, text := range files {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, []byte(text), 0o755))
	}
	return dir
}

// snapshot describes all that is in a folder. The times of folders show files that came and went.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	state := map[string]string{}
	check(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		var data []byte
		if err == nil && info.Mode().IsRegular() {
			data, err = os.ReadFile(path)
		}
		if err == nil {
			state[path] = fmt.Sprintf("%v %x", info.ModTime(), sha256.Sum256(data))
		}
		return err
	}))
	return state
}
