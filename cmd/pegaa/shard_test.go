package main

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

// pegaa runs a command, and returns what it writes.
func pegaa(t *testing.T, args ...string) []byte {
	t.Helper()
	var out bytes.Buffer
	cmd := newRootCommand()
	cmd.SetOut(&out)
	cmd.SetArgs(args)
	if err := cmd.ExecuteContext(t.Context()); err != nil && !errors.Is(err, errFindings) {
		t.Fatal(err)
	}
	return out.Bytes()
}

func checkShards(t *testing.T, args ...string) {
	const shards = 3
	merge := []string{"merge"}
	for i := range shards {
		merge = append(merge, filepath.Join(t.TempDir(), "shard.json"))
		pegaa(t, slices.Concat([]string{"analyze", "--shard", fmt.Sprintf("%d/%d", shards-i, shards), "-o", merge[i+1]}, args)...)
	}
	for _, format := range formats {
		whole := pegaa(t, slices.Concat([]string{"analyze", "--format", format}, args)...)
		if merged := pegaa(t, append(merge, "--format", format)...); !bytes.Equal(merged, whole) || !bytes.Contains(whole, []byte("null-deref")) {
			t.Errorf("%s: the single run has %d bytes, the merged shards %d", format, len(whole), len(merged))
		}
	}
}

func TestMergedShardsEqualOneRun(t *testing.T) {
	t.Setenv("PEGAA_CACHE", t.TempDir())
	t.Run("Go", func(t *testing.T) {
		t.Chdir("../../testdata/go/flows")
		checkShards(t, "./...")
		checkShards(t, "./...", "--possible")
	})
	t.Run("C++", func(t *testing.T) {
		sources, _ := filepath.Glob("../../testdata/libraries/*.c*")
		sources = append(sources[:6], "--clang", clangtest.Need(t, "clang-22"))
		checkShards(t, sources...)
		checkShards(t, append(sources, "--possible")...)
	})
}
