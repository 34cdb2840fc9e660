package report

import (
	"fmt"
	"slices"
	"unicode"
)

// differenceRunes is how much is kept on each side of the place where two names part.
const differenceRunes = 14

// An abridgement is a name, with the characters of it that are kept.
type abridgement struct {
	name   string
	runes  []rune
	isKept []bool
}

// abridge maps each name to one of about limit characters at most. It keeps both ends, and where those
// are the same, as they often are in the instances of a template, also what tells the names apart.
func abridge(names []string, limit int) map[string]string {
	var all []*abridgement
	byEnds := map[string][]*abridgement{}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		a := &abridgement{name: name, runes: []rune(name)}
		a.isKept = make([]bool, len(a.runes))
		a.keep(0, limit/2)
		a.keep(len(a.runes)-limit/2, len(a.runes))
		all, byEnds[a.String()] = append(all, a), append(byEnds[a.String()], a)
	}
	for _, alike := range byEnds {
		keepDifferences(alike)
	}
	short, taken := map[string]string{}, map[string]int{}
	for _, a := range all {
		text := a.String()
		if taken[text]++; taken[text] > 1 { // they differ only in how often something repeats
			text += fmt.Sprintf(" (%d)", taken[text])
		}
		short[a.name] = text
	}
	return short
}

// keepDifferences keeps the word at which some names first differ, and again for those that agree there.
func keepDifferences(alike []*abridgement) {
	if len(alike) < 2 {
		return
	}
	at := 0
	differs := func(a *abridgement) bool { return at == len(a.runes) || a.runes[at] != alike[0].runes[at] }
	for !slices.ContainsFunc(alike, differs) {
		at++
	}
	byNext := map[string][]*abridgement{}
	for _, a := range alike {
		start, end := at, min(at+1, len(a.runes))
		for start > max(at-differenceRunes, 0) && isWordRune(a.runes[start-1]) {
			start--
		}
		for end < min(at+differenceRunes, len(a.runes)) && isWordRune(a.runes[end]) {
			end++
		}
		a.keep(start, end)
		next := string(a.runes[at:end])
		byNext[next] = append(byNext[next], a)
	}
	for _, still := range byNext {
		if len(still) < len(alike) { // bytes that are no UTF-8 all read as one character
			keepDifferences(still)
		}
	}
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (a *abridgement) keep(start, end int) {
	for i := max(start, 0); i < min(end, len(a.runes)); i++ {
		a.isKept[i] = true
	}
}

func (a *abridgement) String() string {
	var text []rune
	for i, r := range a.runes {
		if a.isKept[i] {
			text = append(text, r)
		} else if i == 0 || a.isKept[i-1] {
			text = append(text, '…')
		}
	}
	return string(text)
}
