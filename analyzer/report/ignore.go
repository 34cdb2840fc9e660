package report

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

const ignoreMark = "pegaa:ignore"

// ignoreComment matches a comment that starts with the mark, and gives its rules and its reason.
var ignoreComment = regexp.MustCompile(`^(?:[^"]|"(?:[^"\\]|\\.)*"|'\\?"')*?(?://+|/\*+)\s*` + ignoreMark + `\b:?\s*([\w-]+(?:\s*,\s*[\w-]+)*)?(.*)`)

type ignore struct {
	at        Location
	rules     []string
	hasReason bool
	isUsed    bool
}

func ignoresIn(file string) (all []*ignore) {
	// Few files have any, and this is far cheaper than splitting each into lines.
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > maxSourceSize {
		return nil
	} else if data, _ := os.ReadFile(file); !bytes.Contains(data, []byte(ignoreMark)) {
		return nil
	}
	sources := Sources{}
	sources.Line(Location{File: file})
	for i, line := range sources[file] {
		if !strings.Contains(line, ignoreMark) {
			continue
		}
		if match := ignoreComment.FindStringSubmatch(line); match != nil {
			rules := strings.Fields(strings.ReplaceAll(match[1], ",", " "))
			all = append(all, &ignore{at: Location{File: file, Line: i + 1}, rules: rules, hasReason: strings.Trim(match[2], " \t\r:*/") != ""})
		}
	}
	return all
}

// Suppress takes out the findings that a comment on their line or on the one above ignores. It
// notes the comments that do nothing, or do not say why.
func (r *Report) Suppress() {
	byFile := map[string][]*ignore{}
	for _, file := range r.Files {
		byFile[file] = ignoresIn(file)
	}
	before := len(r.Findings)
	for _, above := range []int{0, 1} { // a comment beside one finding is not also for the next
		r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool {
			for _, c := range byFile[f.Location.File] {
				if c.at.Line == f.Location.Line-above && slices.Contains(c.rules, f.Rule) && (above == 0 || !c.isUsed) {
					c.isUsed = true
					return true
				}
			}
			return false
		})
	}
	r.Ignored = before - len(r.Findings)
	for _, file := range r.Files {
		for _, c := range byFile[file] {
			if problem := r.problemOf(c); problem != "" {
				r.Notes = append(r.Notes, fmt.Sprintf("%s: this %s %s.", c.at, ignoreMark, problem))
			}
		}
	}
}

func (r *Report) problemOf(c *ignore) string {
	unknown := slices.IndexFunc(c.rules, func(id string) bool {
		return !slices.ContainsFunc(r.Rules, func(rule Rule) bool { return rule.ID == id })
	})
	switch {
	case len(c.rules) == 0:
		return "is unused: it names no rule"
	case unknown >= 0 && !c.isUsed:
		return fmt.Sprintf("is unused: there is no rule '%s'", c.rules[unknown])
	case !c.isUsed:
		return "is unused"
	case !c.hasReason:
		return "gives no reason"
	}
	return ""
}
