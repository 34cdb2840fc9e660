package analyzer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/pegaa/pegaa/analyzer"
	"github.com/pegaa/pegaa/analyzer/cache"
	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

// The second shard runs whole at the moment when the first has compiled its share, so each must compile only its own.
func TestShardsDivideTheCompiling(t *testing.T) {
	const count = 6
	compiler, dir, shared := clangtest.Need(t, "clang-22"), t.TempDir(), t.TempDir()
	var sources []string
	for i := range count {
		sources = append(sources, filepath.Join(dir, fmt.Sprint(i, ".cpp")))
		if err := os.WriteFile(sources[i], fmt.Appendf(nil, "int f%d() { int *p = nullptr; return *p; }\n", i), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var compiled [2]int
	run := func(shard int, progress func(string, int, int)) {
		options := analyzer.Options{Dir: dir, Clang: compiler, Cache: cache.Open(shared, analyzer.Version(), 1<<30), Progress: progress}
		outcome, err := analyzer.Check(t.Context(), sources, options, analyzer.Search{Shard: shard, Shards: 2}, false)
		if err != nil || outcome.Problems != nil || outcome.Stats.Units != count {
			t.Errorf("shard %d: %+v, %v", shard, outcome, err)
			return
		}
		compiled[shard-1] = outcome.Stats.Compiled
	}
	run(1, func(stage string, done, _ int) {
		if stage == "compiling" && done == count/2 {
			run(2, nil)
		}
	})
	if compiled != [2]int{count / 2, count / 2} {
		t.Errorf("the shards have compiled %v of %d sources", compiled, count)
	}
}
