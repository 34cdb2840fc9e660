package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

// fingerprintKey names our fingerprints in SARIF. Some baselines hold nothing else, so how they are made cannot change.
const fingerprintKey = "pegaaLine/v1"

var layout = regexp.MustCompile(`//.*|/\*.*?\*/|[\s\x{feff}]+`)

// SetFingerprints gives each finding a name that stays when lines shift, the checkout moves or the
// compiler changes: a hash of its rule, its file and the code on its line, and which such finding it is.
func (r *Report) SetFingerprints() {
	sources, seen := Sources{}, map[string]int{}
	for i, f := range r.Findings {
		hash := lineHash(f.Rule, f.Location.File, cmp.Or(sources.code(f.Location), f.Function))
		seen[hash]++
		r.Findings[i].Fingerprint = fmt.Sprintf("%s:%d", hash, seen[hash])
	}
}

// code returns that on a line, without spaces and comments. IR has none, since its values are renumbered all the time.
func (s Sources) code(at Location) string {
	if strings.HasSuffix(at.File, ".ll") {
		return ""
	}
	return layout.ReplaceAllString(s.Line(at), "")
}

func lineHash(rule, file, code string) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(rule+"\x00"+file+"\x00"+code)))
}

func hashOf(fingerprint string) string {
	hash, _, _ := strings.Cut(fingerprint, ":")
	return hash
}
