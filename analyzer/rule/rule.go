package rule

import "github.com/pegaa/pegaa/analyzer/witness"

// A Rule is one kind of finding. Its ID never changes.
type Rule struct {
	ID      string
	Summary string // one sentence
	Help    string // what it means and how to mend it
	Causes  []witness.EventKind
}

// All returns the rules, in the order in which reports list them.
func All() []*Rule { return []*Rule{&nullDerefAfterCast, &nullDeref} }

// For returns the rule for a fault with the given cause.
func For(cause witness.EventKind) *Rule {
	for _, r := range All() {
		for _, c := range r.Causes {
			if c == cause {
				return r
			}
		}
	}
	return nil
}
