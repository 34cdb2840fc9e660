package rule

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/check/doubleclose"
	"github.com/pegaa/pegaa/analyzer/check/doublefree"
	"github.com/pegaa/pegaa/analyzer/check/downcast"
	"github.com/pegaa/pegaa/analyzer/check/emptyaccess"
	"github.com/pegaa/pegaa/analyzer/check/failedassertion"
	"github.com/pegaa/pegaa/analyzer/check/leak"
	"github.com/pegaa/pegaa/analyzer/check/mismatchedfree"
	"github.com/pegaa/pegaa/analyzer/check/nonvirtualdelete"
	"github.com/pegaa/pegaa/analyzer/check/nullaftercast"
	"github.com/pegaa/pegaa/analyzer/check/nullderef"
	"github.com/pegaa/pegaa/analyzer/check/outofrange"
	"github.com/pegaa/pegaa/analyzer/check/purevirtual"
	"github.com/pegaa/pegaa/analyzer/check/typednil"
	"github.com/pegaa/pegaa/analyzer/check/uncaught"
	"github.com/pegaa/pegaa/analyzer/check/uncomparable"
	"github.com/pegaa/pegaa/analyzer/check/uninitialized"
	"github.com/pegaa/pegaa/analyzer/check/useafterfree"
	"github.com/pegaa/pegaa/analyzer/check/useafterscope"
)

// All returns the rules, in the order in which reports list them.
func All() []*check.Rule {
	return []*check.Rule{
		nullaftercast.Rule,
		nullderef.Rule,
		uncaught.Rule,
		purevirtual.Rule,
		nonvirtualdelete.Rule,
		downcast.Rule,
		useafterfree.Rule,
		useafterscope.Rule,
		doublefree.Rule,
		mismatchedfree.Rule,
		doubleclose.Rule,
		leak.Rule,
		uninitialized.Rule,
		emptyaccess.Rule,
		failedassertion.Rule,
		typednil.Rule,
		uncomparable.Rule,
		outofrange.Rule,
	}
}

// For returns the rule with an ID.
func For(id string) *check.Rule {
	all := All()
	return all[slices.IndexFunc(all, func(r *check.Rule) bool { return r.ID == id })]
}
