package analyzer_test

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pegaa/pegaa/analyzer"
	"github.com/pegaa/pegaa/analyzer/report"
)

const example = "../testdata/example/shapes.ll"

func analyze(ctx context.Context, paths []string) (*report.Report, error) {
	p, err := analyzer.Load(ctx, paths, analyzer.Options{})
	if err != nil {
		return nil, err
	}
	r, _, err := p.Analyze(ctx, analyzer.Search{Possible: true})
	return r, err
}

func TestCoreCountDoesNotMatter(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one, err := analyze(t.Context(), []string{example})
	if err != nil || len(one.Findings) == 0 {
		t.Fatal(one, err)
	}
	runtime.GOMAXPROCS(8)
	many, err := analyze(t.Context(), []string{example})
	if diff := cmp.Diff(one, many); err != nil || diff != "" {
		t.Errorf("%v\n(-one +many):\n%s", err, diff)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := analyze(ctx, []string{example}); err == nil {
		t.Error("a cancelled analysis gave a report")
	}
}

// Whatever the reader takes, valid or not, the later stages must get through. Words of the
// seeds are copied over each other as well, since few changes of bytes give IR that can be read.
func FuzzAnalyze(f *testing.F) {
	for _, path := range []string{example, "../frontend/cxx/containers.ll"} {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text), []byte{})
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		words := strings.Split(text, " ")
		for ; len(edits) >= 4; edits = edits[4:] {
			words[(int(edits[0])<<8|int(edits[1]))%len(words)] = words[(int(edits[2])<<8|int(edits[3]))%len(words)]
		}
		path := filepath.Join(t.TempDir(), "fuzz.ll")
		if err := os.WriteFile(path, []byte(strings.Join(words, " ")), 0o666); err != nil {
			t.Fatal(err)
		}
		if r, err := analyze(t.Context(), []string{path}); (r == nil) == (err == nil) {
			t.Fatalf("report %v, error %v", r, err)
		}
	})
}

var inputs = flag.String("inputs", example, "the `pattern` of the files that BenchmarkAnalyze analyses")

func BenchmarkAnalyze(b *testing.B) {
	paths, err := filepath.Glob(*inputs)
	if err != nil || len(paths) == 0 {
		b.Fatalf("no files match %s: %v", *inputs, err)
	}
	for b.Loop() {
		if _, err := analyze(b.Context(), paths); err != nil {
			b.Fatal(err)
		}
	}
}
