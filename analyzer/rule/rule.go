package rule

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/witness"
)

// A Rule is one kind of finding. Its ID never changes.
type Rule struct {
	ID      string
	Summary string // one sentence
	Help    string // what it means and how to mend it
	Fault   witness.FaultKind
}

// All returns the rules, in the order in which reports list them.
func All() []*Rule {
	return []*Rule{
		&nullDerefAfterCast, &nullDeref, &uncaughtException, &pureVirtualCall, &nonVirtualDelete,
		&invalidDowncast, &useAfterFree, &doubleFree, &doubleClose, &leak, &failedAssertion, &typedNil, &uncomparable,
	}
}

// For returns the rule for a kind of fault.
func For(fault witness.FaultKind) *Rule {
	all := All()
	return all[slices.IndexFunc(all, func(r *Rule) bool { return r.Fault == fault })]
}
