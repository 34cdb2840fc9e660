package analyzer

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/frontend/clang"
)

const (
	goodBaseline = `{"runs": [{"tool": {"driver": {"name": "pegaa"}}, "results": [{"partialFingerprints": {"pegaaLine/v1": "a:1"},
		"locations": [{"physicalLocation": {"artifactLocation": {"uri": "a.c"}}, "logicalLocations": [{"fullyQualifiedName": "f"}]}]}]}]}`
	goodPart = `{"Shard": 1, "Shards": 2, "Roots": [1], "Calls": [[2]],
		"Functions": {"1": {"IsSearched": true, "Callees": [2], "Candidates": [3], "SkippedCalls": [0], "Cut": [2]}, "2": {"Candidates": [4]}},
		"Claims": [{"Level": 3, "HasPath": true, "Site": {"Func": 2, "Index": 4}, "InDoubt": {"Func": 2, "Index": 4}, "Finding": {"rule": "leak", "level": "error", "path": [{}]}}]}`
)

func store(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// mergePart merges the text of a part with that of a second shard.
func mergePart(t *testing.T, dir, text string) (*report.Report, error) {
	var paths []string
	for name, text := range map[string]string{"1.json": text, "2.json": `{"Shard": 2, "Shards": 2, "Roots": [1], "Functions": {}, "Calls": [[1]]}`} {
		data, err := json.Marshal(report.Report{Shard: clang.Pack(Version(), []byte(text))})
		if err != nil {
			t.Fatal(err)
		}
		paths = append(paths, store(t, filepath.Join(dir, name), data))
	}
	if slices.Sort(paths); len(text)%2 == 0 {
		slices.Reverse(paths)
	}
	return Merge(paths)
}

func TestDamagedShardsAreRefused(t *testing.T) {
	if r, err := mergePart(t, t.TempDir(), goodPart); err != nil || len(r.Findings) != 1 {
		t.Fatal(r, err)
	}
	for old, damaged := range map[string]string{`"Shard": 1`: `"Shard": 3`, "[0]": "[1]", `{"Candidates": [4]}`: "null", "Functions": "Lost"} {
		if _, err := mergePart(t, t.TempDir(), strings.Replace(goodPart, old, damaged, 1)); err == nil || !strings.Contains(err.Error(), "1.json: the shard is damaged") {
			t.Errorf("with %s: %v", damaged, err)
		}
	}
}

// FuzzStored reads one text as each kind of file that pegaa writes for itself: a baseline, a shard,
// the part in a shard, and a lifted unit.
func FuzzStored(f *testing.F) {
	f.Add([]byte(goodBaseline))
	f.Add([]byte(strings.Replace(goodBaseline, `"locations"`, `"properties": {"pegaaIdentity/v1": [{"rule": "leak", "use": {"file": "a.c", "function": "f"}}]}, "locations"`, 1)))
	f.Add([]byte(goodPart))
	f.Add([]byte(`{"shard": "iXBlZ2FhIA=="}`))
	f.Add(clang.Pack(Version(), []byte("declare void @f()\n")))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte) {
		path := store(t, filepath.Join(dir, "stored"), data)
		baseline, baselineErr := report.ReadBaseline(path)
		_, shardErr := readShard(path)
		for _, err := range []error{baselineErr, shardErr} {
			if err != nil && !strings.HasPrefix(err.Error(), path+":") {
				t.Errorf("%q does not name the file", err)
			}
		}
		if baselineErr == nil {
			r := &report.Report{Findings: []report.Finding{{Rule: "leak", Location: report.Location{File: "a.c"}, Function: "f"}}}
			if r.Compare(baseline); !r.Baseline || len(r.Findings) != 1 || r.Fixed > bytes.Count(data, []byte("{")) {
				t.Errorf("the comparison gives %+v", r)
			}
		}
		if unit, err := clang.Unpack(Version(), data); err == nil {
			if size, err := io.Copy(io.Discard, unit); errors.Join(err, unit.Close()) == nil && size != unit.Size {
				t.Errorf("a unit of %d bytes gives %d", unit.Size, size)
			}
		}
		if !json.Valid(data) {
			return // merging is slow, and would not get far
		}
		// Writing quotes the files that findings name, and those must not be outside the test's folder.
		if r, err := mergePart(t, dir, string(data)); err == nil && !bytes.ContainsAny(data, `/\`) {
			if err := errors.Join(r.WriteText(io.Discard, false), r.WriteSARIF(io.Discard), r.WriteGitHub(io.Discard)); err != nil {
				t.Error(err)
			}
		}
	})
}
