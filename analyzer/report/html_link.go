package report

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
)

// neighbourLines is how many lines of code on each side of a fault tell it from like ones.
const neighbourLines = 2

// findingIDs names findings for links, which are also followed in later reports. An ID is KIND-WHICH.
// KIND is the same for findings that look alike, so that a page can offer those when a link names
// none of its own. WHICH stays when lines shift, but not when the code around the finding changes,
// nor when a like finding of its function comes or goes: its rank there may then be another's.
func findingIDs(findings []Finding, q *quotation) []string {
	type group struct{ kind, file, function string }
	groups := map[group][]int{}
	for i, f := range findings {
		hash, _, _ := strings.Cut(f.Fingerprint, ":") // the number after it is only a rank
		g := group{digest(f.Rule, hash), f.Location.File, f.Function}
		groups[g] = append(groups[g], i)
	}
	ids := make([]string, len(findings))
	for g, members := range groups {
		marks := []string{g.file, g.function}
		for _, i := range members {
			marks = append(marks, findings[i].Message, q.codeAround(findings[i].Location))
		}
		whole := digest(marks...)
		for rank, i := range members {
			ids[i] = g.kind + "-" + digest(whole, strconv.Itoa(rank))
		}
	}
	return ids
}

func digest(texts ...string) string {
	return fmt.Sprintf("%.5x", sha256.Sum256([]byte(strings.Join(texts, "\x00"))))
}

// codeAround returns the code on a line and beside it, without comments and layout. Where that is
// not known, only the place itself will do.
func (q *quotation) codeAround(at Location) string {
	file := q.files[q.fileIndex[at.File]]
	if _, isQuoted := file.Lines[at.Line]; !isQuoted || file.IsEdited {
		return at.String()
	}
	lines := []string{codeOf(file.Lines[at.Line])}
	for _, direction := range []int{-1, 1} {
		for distance, found := 1, 0; distance <= contextLines && found < neighbourLines; distance++ {
			if code := codeOf(file.Lines[at.Line+direction*distance]); code != "" {
				lines, found = append(lines, code), found+1
			}
		}
		lines = append(lines, "")
	}
	return strings.Join(lines, "\n")
}

func codeOf(line []token) string {
	var code []string
	for _, t := range line {
		if style(t[0]) != comment {
			code = append(code, strings.Fields(string(t[1:]))...)
		}
	}
	return strings.Join(code, "")
}
