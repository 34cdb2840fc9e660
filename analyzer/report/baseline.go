package report

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Baseline holds the findings of an earlier run.
type Baseline struct {
	folder  string // of its file
	results []*accepted
}

// An accepted is one result of a baseline, and so one group of findings.
type accepted struct {
	rule, message, function string
	level                   Level
	hash                    string     // of its fingerprint
	written                 string     // its file, as the earlier run named it
	identities              []Identity // nil if that run wrote only fingerprints

	files     []string // that of its location, and then those of its steps
	isPresent bool     // something of it is still found
}

// ReadBaseline reads the SARIF of an earlier run.
func ReadBaseline(path string) (*Baseline, error) {
	const remedy = "write one with 'pegaa analyze --format sarif'"
	var log sarifLog
	if err := readJSON(path, "SARIF", remedy, &log); err != nil {
		return nil, err
	}
	runs := slices.DeleteFunc(log.Runs, func(run sarifRun) bool { return run.Tool.Driver.Name != "pegaa" })
	if len(runs) == 0 {
		return nil, fmt.Errorf("%s: this is not SARIF from pegaa; %s", path, remedy)
	}
	b := &Baseline{folder: filepath.Dir(path)}
	for _, run := range runs {
		if run.Properties.Shard != nil {
			return nil, fmt.Errorf("%s: this is only one shard; join them with 'pegaa merge --format sarif'", path)
		}
		for i, result := range run.Results {
			a := acceptedOf(&result)
			if a.hash == "" {
				return nil, fmt.Errorf("%s: result %d has no fingerprint; %s", path, i+1, remedy)
			}
			b.results = append(b.results, a)
		}
	}
	return b, nil
}

func acceptedOf(result *sarifResult) *accepted {
	at := result.Locations[0]
	a := &accepted{
		rule: result.RuleID, message: result.Message.Text, function: append(at.Logical, sarifFunction{})[0].Name, level: result.Level,
		hash: hashOf(result.Fingerprints[fingerprintKey]), written: fileOf(at.Physical.Artifact.URI), identities: result.Properties.Identities,
	}
	a.files = []string{a.written}
	for _, step := range result.CodeFlows[0].ThreadFlows[0].Locations {
		a.files = append(a.files, fileOf(step.Location.Physical.Artifact.URI))
	}
	for i, id := range a.identities {
		a.identities[i] = id.withFiles(fileOf)
	}
	return a
}

func fileOf(uri string) string {
	if parsed, err := url.Parse(uri); err == nil && parsed.Scheme == "" {
		uri = strings.TrimPrefix(parsed.Path, "./")
	}
	return uri
}

// A comparison is that of a report with a baseline.
type comparison struct {
	*Report
	outlines outlines
	sources  Sources
	analysed map[string]bool // the files that this run has looked at
	gone     map[string]bool
}

// Compare marks the findings that a baseline has, and counts those of it that are gone. It uses the
// baseline up. It identifies the findings, and so must come before Group.
func (r *Report) Compare(b *Baseline) {
	c := &comparison{r, outlines{}, Sources{}, map[string]bool{}, map[string]bool{}}
	for _, file := range slices.Concat(r.Files, r.Inventory.Lifted, r.ExcludedFiles) {
		c.analysed[file] = true
	}
	here := c.pathsOf(b)
	for _, a := range b.results {
		for i, file := range a.files {
			a.files[i] = here(file)
		}
		for i, id := range a.identities {
			a.identities[i] = id.withFiles(here)
		}
	}
	r.identify(c.outlines)
	slices.SortStableFunc(r.Findings, byRank)
	c.matchIdentities(b.results)
	c.matchLines(b.results)
	r.Baseline = true
	for _, a := range b.results {
		if c.isFixed(a) {
			r.Fixed++
		}
	}
}

// isFixed reports whether a result is gone, and this run would have found it.
func (c *comparison) isFixed(a *accepted) bool {
	isRepeat := a.identities != nil && len(a.identities) == 0 // another result has its identities
	_, isExcluded := slices.BinarySearch(c.ExcludedFiles, a.files[0])
	if a.isPresent || isRepeat || isExcluded || c.Shard != nil {
		return false
	}
	files := slices.Clip(a.files)
	for _, id := range a.identities {
		for _, m := range id.marks() {
			files = append(files, m.File)
		}
	}
	return !slices.ContainsFunc(files, func(file string) bool { return file != "" && !c.analysed[file] && !c.isGone(file) })
}

func (c *comparison) isGone(file string) bool {
	gone, ok := c.gone[file]
	if !ok {
		_, err := os.Stat(file)
		gone = err != nil && !c.analysed[file]
		c.gone[file] = gone
	}
	return gone
}

// mayHaveBecome reports whether a function of the baseline is one of today's, perhaps renamed or moved. If
// the old one is still there, the other is a new one. So it is if all that the two share is a like statement.
func (c *comparison) mayHaveBecome(old, now Mark) bool {
	isMoved, isRenamed := old.File != now.File, old.Function != now.Function
	switch {
	case !isMoved && !isRenamed:
		return true
	case old.File == "" || now.File == "" || isMoved && isRenamed && !c.isGone(old.File):
		return false
	case len(c.outlines.of(now.File).lexemes) == 0: // without its source, a function has only its name
		return !isRenamed && c.isGone(old.File)
	}
	return !c.outlines.of(old.File).definitions[definitionOf(old.Function)]
}

// pair gives each of today's things the first of the earlier ones that has its key, fits it and is still free.
// It returns those of both that are left.
func pair[Old, Now any](old []Old, now []Now, oldKey func(Old) string, nowKey func(Now) string, take func(Old, Now) bool) ([]Old, []Now) {
	free, isTaken := map[string][]int{}, make([]bool, len(old))
	for i, o := range old {
		key := oldKey(o)
		free[key] = append(free[key], i)
	}
	now = slices.DeleteFunc(now, func(n Now) bool {
		key := nowKey(n)
		candidates := free[key]
		at := slices.IndexFunc(candidates, func(i int) bool { return take(old[i], n) })
		if at >= 0 {
			isTaken[candidates[at]] = true
			copy(candidates[1:], candidates[:at])
			free[key] = candidates[1:]
		}
		return at >= 0
	})
	var left []Old
	for i, o := range old {
		if !isTaken[i] {
			left = append(left, o)
		}
	}
	return left, now
}
