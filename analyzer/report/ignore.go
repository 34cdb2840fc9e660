package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const ignoreMark = "pegaa:ignore"

// ignoreComment matches the mark at the start of a comment or of one of its lines, and gives the mark and its rules.
var ignoreComment = regexp.MustCompile(`(?:^|//|/\*)[\s\pZ*/!]*(` + ignoreMark + `)\b:?[\s\pZ]*([\w-]+(?:\s*,\s*[\w-]+)*)?`)

type ignore struct {
	at        Location
	target    int // the line that it is for, or 0 if no code follows
	rules     []string
	hasReason bool
	isUsed    bool
}

// ignoresIn finds the comments in the text of a file. Each is for the code on its line, or else for the next code.
func ignoresIn(file, text string) (all []*ignore) {
	if !strings.Contains(text, ignoreMark) { // as in most files
		return nil
	}
	h, settled := highlighterFor(file), 0
	for i, line := range splitLines(file, strings.TrimPrefix(text, byteOrderMark)) {
		styles := h.styles(line)
		if c := ignoreOn(line, styles); c != nil {
			c.at = Location{File: file, Line: i + 1}
			all = append(all, c)
		}
		if settled < len(all) && hasCode(line, styles) {
			for ; settled < len(all); settled++ {
				all[settled].target = i + 1
			}
		}
	}
	return all
}

func ignoreOn(line string, styles []style) *ignore {
	if !strings.Contains(line, ignoreMark) {
		return nil
	}
	for _, match := range ignoreComment.FindAllStringSubmatchIndex(line, -1) {
		if styles[match[2]] != comment {
			continue
		}
		reason, _, _ := strings.Cut(line[match[1]:], "*/")
		c := &ignore{hasReason: strings.ContainsFunc(reason, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) })}
		if match[4] >= 0 {
			c.rules = strings.Fields(strings.ReplaceAll(line[match[4]:match[5]], ",", " "))
		}
		return c
	}
	return nil
}

func hasCode(line string, styles []style) bool {
	for i, r := range line {
		if styles[i] != comment && !unicode.IsSpace(r) {
			return true
		}
	}
	return false
}

// Suppress takes out the findings that comments ignore. It notes the comments that do nothing, or do not say why.
func (r *Report) Suppress() {
	var all []*ignore
	byTarget := map[Location][]*ignore{}
	for _, file := range r.Files {
		for _, c := range ignoresIn(file, readSource(file)) {
			if all = append(all, c); c.target > 0 {
				at := Location{File: file, Line: c.target}
				byTarget[at] = append(byTarget[at], c)
			}
		}
	}
	lines := map[Location]bool{}
	r.takeOut(func(f Finding) bool {
		comments := byTarget[Location{File: f.Location.File, Line: f.Location.Line}]
		i := slices.IndexFunc(comments, func(c *ignore) bool { return slices.Contains(c.rules, f.Rule) })
		if i >= 0 {
			comments[i].isUsed, lines[f.Location.line()] = true, true
		}
		return i >= 0
	})
	r.Ignored = len(lines)
	for _, c := range all {
		if problem := r.problemOf(c); problem != "" {
			r.Notes = append(r.Notes, fmt.Sprintf("%s: this %s %s.", c.at, ignoreMark, problem))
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
