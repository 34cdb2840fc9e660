package report

import (
	"cmp"
	"slices"
	"strings"
)

// A faultyLine is the findings of one rule on one line, which is all that a fingerprint can tell.
type faultyLine struct {
	findings []*Finding // by rank
	place    Mark
	code     string
	wrapped  map[string]map[string]stretch // the lines that it may have been, by the name of the file and their hash
}

// A stretch runs from one lexeme to another.
type stretch struct{ first, last int }

// matchLines marks the findings that results without identities stand for. Such a result says nothing
// of the others in its group, so all that would be in that are known too.
func (c *comparison) matchLines(results []*accepted) {
	old := slices.DeleteFunc(slices.Clone(results), func(a *accepted) bool { return a.identities != nil })
	if len(old) == 0 {
		return
	}
	now, isAccepted, written, places := c.faultyLines(), map[*Finding]bool{}, map[string]string{}, map[*accepted]Mark{}
	for _, a := range old {
		written[a.files[0]], places[a] = a.written, Mark{File: a.files[0], Function: writtenName(a.function)}
	}
	round := func(oldKey func(*accepted) string, nowKey func(*faultyLine) string, hasCode func(*accepted, *faultyLine) bool) {
		old, now = pair(old, now, oldKey, nowKey, func(a *accepted, l *faultyLine) bool {
			if !c.mayHaveBecome(places[a], l.place) || !hasCode(a, l) {
				return false
			}
			a.isPresent = true
			for _, f := range c.findingsOf(a, l) {
				// The message tells an error that the configuration had made a warning from one that was not proved.
				isAccepted[f] = isAccepted[f] || a.level != Warning || f.Level == Warning || a.message == f.Message
			}
			return true
		})
	}
	round(func(a *accepted) string { return a.hash + string(a.level) + a.function }, func(l *faultyLine) string {
		f := l.findings[0]
		return lineHash(f.Rule, written[l.place.File], cmp.Or(l.code, f.Function)) + string(f.Level) + f.Function
	}, isSameLine)
	byPlace := func(key func(Mark) string, hasCode func(*accepted, *faultyLine) bool) {
		round(func(a *accepted) string { return key(places[a]) }, func(l *faultyLine) string { return key(l.place) }, hasCode)
	}
	for _, hasCode := range []func(*accepted, *faultyLine) bool{isSameLine, c.isRewrapped} {
		byPlace(func(m Mark) string { return m.File + "\x00" + m.Function }, hasCode)
		byPlace(func(m Mark) string { return m.Function }, hasCode)
		byPlace(func(m Mark) string { return m.File }, hasCode)
	}
	byPlace(func(Mark) string { return "" }, isSameLine)
	c.acceptGroups(isAccepted)
}

// findingsOf returns those on a line that a result has been matched with, and on any others that its own has been wrapped into.
func (c *comparison) findingsOf(a *accepted, l *faultyLine) []*Finding {
	findings := slices.Clip(l.findings)
	s, isWrapped := l.wrapped[a.written][a.hash]
	for i := 0; isWrapped && i < len(c.Findings); i++ {
		if f := &c.Findings[i]; f.Location.File == l.place.File {
			if at, ok := c.outlines.of(l.place.File).find(f.Location); ok && s.first <= at && at <= s.last {
				findings = append(findings, f)
			}
		}
	}
	return findings
}

// acceptGroups marks some findings as known, and those that come after them by rank and share a topic.
func (c *comparison) acceptGroups(isAccepted map[*Finding]bool) {
	covered := map[topic]bool{}
	for i := range c.Findings {
		f := &c.Findings[i]
		if joins, offers := f.topics(); isAccepted[f] || slices.ContainsFunc(joins, func(t topic) bool { return covered[t] }) {
			f.IsKnown = true
			for _, t := range offers {
				covered[t] = true
			}
		}
	}
}

func (c *comparison) faultyLines() (lines []*faultyLine) {
	type key struct {
		at   Location
		rule string
	}
	byKey := map[key]*faultyLine{}
	for i, f := range c.Findings {
		k := key{f.Location.line(), f.Rule}
		if byKey[k] == nil {
			byKey[k] = &faultyLine{place: f.Identities[0].Use, code: c.sources.code(f.Location), wrapped: map[string]map[string]stretch{}}
			lines = append(lines, byKey[k])
		}
		byKey[k].findings = append(byKey[k].findings, &c.Findings[i])
	}
	return lines
}

// isSameLine reports whether a line has the code that a result's had, but for the name of its function.
func isSameLine(a *accepted, l *faultyLine) bool {
	has := func(code string) bool { return lineHash(l.findings[0].Rule, a.written, code) == a.hash }
	if has(cmp.Or(l.code, a.function)) {
		return true
	}
	name := definitionOf(l.place.Function).name + "("
	return strings.Contains(l.code, name) && has(strings.ReplaceAll(l.code, name, definitionOf(writtenName(a.function)).name+"("))
}

// maxLineLexemes is how far a line is taken to go on each side of a fault.
const maxLineLexemes = 48

// isRewrapped reports whether some stretch of code around a fault is what a result's line had.
func (c *comparison) isRewrapped(a *accepted, l *faultyLine) bool {
	f, o := l.findings[0], c.outlines.of(l.place.File)
	at, ok := o.find(f.Location)
	if !ok || a.rule != f.Rule {
		return false
	}
	if l.wrapped[a.written] == nil {
		l.wrapped[a.written] = map[string]stretch{}
		for first := max(at-maxLineLexemes, 0); first <= at; first++ {
			var code, tidy string // the second has no last commas, which wrapping brings in Go
			for i := first; i <= min(at+maxLineLexemes, len(o.lexemes)-1); i++ {
				text := strings.Join(strings.Fields(o.text(i)), "")
				if code += text; !o.isLastComma(i) {
					tidy += text
				}
				for _, line := range slices.Compact([]string{code, tidy, tidy + ","}) {
					if i >= at {
						l.wrapped[a.written][lineHash(f.Rule, a.written, line)] = stretch{first, i}
					}
				}
			}
		}
	}
	_, ok = l.wrapped[a.written][a.hash]
	return ok
}
