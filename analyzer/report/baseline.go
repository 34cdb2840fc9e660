package report

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// fingerprintKey names our fingerprints in SARIF. Baselines hold them, so a change in how they are
// made needs a new key, and the old one must still be matched.
const fingerprintKey = "pegaaLine/v1"

var layout = regexp.MustCompile(`//.*|/\*.*?\*/|[\s\x{feff}]+`)

// SetFingerprints gives each finding a name that stays when lines shift, the checkout moves or the
// compiler changes: a hash of its rule, its file and the code on its line, and which such finding it is.
func (r *Report) SetFingerprints() {
	sources, seen := Sources{}, map[string]int{}
	for i, f := range r.Findings {
		code := layout.ReplaceAllString(sources.Line(f.Location), "")
		if code == "" || strings.HasSuffix(f.Location.File, ".ll") { // whose values are renumbered all the time
			code = f.Function
		}
		hash := fmt.Sprintf("%.16x", sha256.Sum256([]byte(f.Rule+"\x00"+f.Location.File+"\x00"+code)))
		seen[hash]++
		r.Findings[i].Fingerprint = fmt.Sprintf("%s:%d", hash, seen[hash])
	}
}

// A Baseline holds the findings of an earlier run, by their fingerprints without the last number.
type Baseline map[string][]accepted

type accepted struct{ file, function string }

func hashOf(fingerprint string) string {
	hash, _, _ := strings.Cut(fingerprint, ":")
	return hash
}

// ReadBaseline reads the SARIF of an earlier run.
func ReadBaseline(path string) (Baseline, error) {
	const remedy = "write one with 'pegaa analyze --format sarif'"
	var log sarifLog
	if err := readJSON(path, "SARIF", remedy, &log); err != nil {
		return nil, err
	}
	runs := slices.DeleteFunc(log.Runs, func(run sarifRun) bool { return run.Tool.Driver.Name != "pegaa" })
	if len(runs) == 0 {
		return nil, fmt.Errorf("%s: this is not SARIF from pegaa; %s", path, remedy)
	}
	b := Baseline{}
	for _, run := range runs {
		if run.Properties.Shard != nil {
			return nil, fmt.Errorf("%s: this is only one shard; join them with 'pegaa merge --format sarif'", path)
		}
		for i, result := range run.Results {
			hash, at := hashOf(result.Fingerprints[fingerprintKey]), result.Locations[0]
			if hash == "" {
				return nil, fmt.Errorf("%s: result %d has no fingerprint; %s", path, i+1, remedy)
			}
			file, _ := url.PathUnescape(at.Physical.Artifact.URI)
			b[hash] = append(b[hash], accepted{file, append(at.Logical, sarifFunction{})[0].Name})
		}
	}
	return b, nil
}

// Compare marks the findings that a baseline has, and counts those of it that are gone. It uses the
// baseline up. Of findings on lines that are alike, those in the same function as before are the known ones.
func (r *Report) Compare(b Baseline) {
	for _, isStrict := range []bool{true, false} {
		for i, f := range r.Findings {
			hash := hashOf(f.Fingerprint)
			if at := slices.IndexFunc(b[hash], func(a accepted) bool { return !isStrict || a.function == f.Function }); at >= 0 && !f.IsKnown {
				r.Findings[i].IsKnown, b[hash] = true, slices.Delete(b[hash], at, at+1)
			}
		}
	}
	r.Baseline = true
	for _, gone := range b {
		if len(gone) > 0 && !slices.Contains(r.Failed, gone[0].file) {
			r.Fixed += len(gone)
		}
	}
}
