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
	at          Location
	target      int // the line that it is for, or 0 if no code follows
	first, last int // the lexemes that it covers
	rules       []string
	hasReason   bool
	isUsed      bool
}

// ignoresIn finds the comments in the text of a file. The target of each is its line, or else the next with code.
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
	byLine, sources := map[Location][]*ignore{}, outlines{}
	for _, file := range r.Files {
		for _, c := range ignoresIn(file, readSource(file)) {
			all = append(all, c)
			for first, last := c.cover(sources.of(file)); first > 0 && first <= last; first++ {
				at := Location{File: file, Line: first}
				byLine[at] = append(byLine[at], c)
			}
		}
	}
	lines := map[Location]bool{}
	r.takeOut(func(f Finding) bool {
		var nearest *ignore // a comment for a statement leaves one for a part of it its use
		for _, c := range byLine[f.Location.line()] {
			if slices.Contains(c.rules, f.Rule) && c.covers(sources.of(f.Location.File), f.Location) && (nearest == nil || c.distance(f.Location) < nearest.distance(f.Location)) {
				nearest = c
			}
		}
		if nearest != nil {
			nearest.isUsed, lines[f.Location.line()] = true, true
		}
		return nearest != nil
	})
	r.Ignored = len(lines)
	for _, c := range all {
		if problem := r.problemOf(c); problem != "" {
			r.Notes = append(r.Notes, fmt.Sprintf("%s: this %s %s.", c.at, ignoreMark, problem))
		}
	}
}

// cover extends a comment to the statements on its target, and returns their first and last line.
func (c *ignore) cover(o *outline) (first, last int) {
	if c.first, c.last = o.reach(c.target); c.first > c.last {
		return c.target, c.target
	}
	return o.lexemes[c.first].line, o.lexemes[c.last].line
}

func (c *ignore) covers(o *outline, at Location) bool {
	i, ok := o.find(at)
	return !ok || at.Col == 0 || c.first <= i && i <= c.last
}

func (c *ignore) distance(at Location) int { return max(c.target-at.Line, at.Line-c.target) }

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
