package analyzer

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/cache"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/frontend/golang"
)

// An Outcome is all that comes of checking some inputs.
type Outcome struct {
	Report   *report.Report
	Files    []string // those of the report, which its own JSON lacks
	Stats    *Stats   `json:"-"` // nil if the report comes from the cache
	Problems error    `json:"-"` // as of Program
}

// Check loads and analyses some inputs. If mayRecall, and nothing has changed since the cache got
// their report, it returns that instead.
func Check(ctx context.Context, names []string, options Options, search Search, mayRecall bool) (*Outcome, error) {
	in, err := classify(names, options)
	if err != nil {
		return nil, err
	}
	o, reports, key := &Outcome{}, options.Cache, []any{"report", in, in.notes, options, search}
	if in.Patterns != nil {
		key = append(key, golang.Environment())
	} else if slices.ContainsFunc(in.Modules, isStream) {
		reports = nil
	}
	if data, _, ok := reports.Get(key); ok && mayRecall && json.Unmarshal(data, o) == nil {
		o.Report.Rules, o.Report.Files = rules(), o.Files
		return o, nil
	}
	o, read, err := analyzeInputs(ctx, in, options, search)
	if err != nil {
		return nil, err
	}
	// JSON would change a name that is not UTF-8.
	if data, err := json.Marshal(o); err == nil && o.Problems == nil && !bytes.Contains(data, []byte(`\ufffd`)) {
		reports.Put(key, append(read, cache.Files(o.Files...)...), data) // messages quote them
	}
	return o, nil
}

// isStream reports whether a path is of something that can be read only once.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.Mode().IsRegular() || strings.HasPrefix(path, "/dev/")
}
