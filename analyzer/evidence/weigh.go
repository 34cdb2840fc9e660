package evidence

import "github.com/pegaa/pegaa/analyzer/symex"

// A standard is what a suspicion of one kind needs to be evidence. Counts are of places in the whole program.
type standard struct {
	kind        SourceKind
	tested      int     // at least
	untested    int     // at most, this one among them; 0 for any number
	ratio       int     // of the first to the second, at least
	needsOrigin bool    // the program must be seen to make such a null
	despite     Excuses // those that do not count
	evidence    symex.Evidence
}

// maxSlips is how many untested uses of one result can be slips. More show that callers know when it cannot be null.
const maxSlips = 4

// The standards come from taking needed tests out of real projects, and weighing the bugs that each finds
// against its findings in the unchanged code. docs/figures.md has the method.
var standards = [...]standard{
	{kind: Cast, needsOrigin: true, despite: AsksField | AsksTag, evidence: StatusIgnored},
	{kind: Status, needsOrigin: true, despite: asking, evidence: StatusIgnored},

	{kind: Allocation, untested: maxSlips, ratio: 1, despite: asking | IsFixedKey, evidence: Believed},
	{kind: Allocation, untested: 3, needsOrigin: true, despite: asking | IsFixedKey, evidence: Believed},
	{kind: Result, untested: maxSlips, ratio: 1, needsOrigin: true, despite: asking | IsFixedKey, evidence: Believed},
	{kind: Result, untested: 1, needsOrigin: true, despite: AsksField, evidence: Believed},
	{kind: Element, ratio: 2, despite: AsksField | AsksTag | IsFixedKey, evidence: Believed},
	{kind: Element, untested: 1, despite: AsksField | AsksTag, evidence: Believed},

	{kind: Field, tested: 1, untested: 1, despite: AsksField, evidence: Believed},
	{kind: Field, untested: 2, ratio: 3, despite: AsksField, evidence: Believed},
	{kind: Field, untested: 1, needsOrigin: true, despite: asking, evidence: LeftUnset},
}

// weigh returns what a suspicion amounts to. That is nothing if most of the code does the same.
func weigh(s *Suspicion) symex.Evidence {
	b := s.Belief
	for _, std := range standards {
		isMet := b.Tested >= std.tested && (std.untested == 0 || b.Untested <= std.untested) && b.Tested >= std.ratio*b.Untested
		if std.kind == s.Kind && isMet && s.Excuses&^std.despite == 0 && (!std.needsOrigin || s.NullAt.Func != 0) && (std.evidence != LeftUnset || b.isOptional) {
			return std.evidence
		}
	}
	if s.Excuses&(SetterHasRun|CallersSee|AlwaysSet) == 0 && (s.Kind == Cast || b.Tested >= b.Untested && b.Tested > 0 || s.Kind == Result && s.NullAt.Func != 0 && b.Untested <= 3) {
		return Slight
	}
	return 0
}
