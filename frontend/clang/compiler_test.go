package clang

import (
	"os"
	"testing"
)

func TestFindCompiler(t *testing.T) {
	needUnix(t)
	dir := tree(t, map[string]string{
		"a/clang-9": "", "a/clang-14": "", "a/clang++-14": "", "a/clang-tidy-30": "", "a/llvm-dis-30": "",
		"b/clang-22": "", "c/bin/clang": "", "c/lib/clang/19.1.0/include/stddef.h": "", "d/ccache": "",
	})
	check(t, os.Symlink("ccache", dir+"/d/clang-30"))
	for path, want := range map[string]string{
		dir + "/a:" + dir + "/b":     "/b/clang-22",
		dir + "/a:" + dir + "/c/bin": "/c/bin/clang",
		dir + "/c/bin:" + dir + "/b": "/b/clang-22",
		dir + "/d:" + dir + "/a":     "/a/clang-14",
	} {
		t.Setenv("PATH", path)
		equal(t, dir+want, find(t, "").path)
	}
	t.Setenv("PATH", dir)
	for _, name := range []string{"", "clang-99", "g++"} {
		_, err := FindCompiler(name)
		failsWith(t, err, "apt install clang")
	}
}

func TestIdentity(t *testing.T) {
	needUnix(t)
	path := tree(t, map[string]string{"clang": ""}) + "/clang"
	first := find(t, path).Identity()
	t.Setenv("LANG", "other")
	equal(t, first, find(t, path).Identity())
	t.Setenv("CPATH", "other")
	second := find(t, path).Identity()
	check(t, os.WriteFile(path, []byte("new"), 0o755))
	if third := find(t, path).Identity(); first == second || second == third {
		t.Errorf("the identities are not all different:\n%s\n%s\n%s", first, second, third)
	}
}
