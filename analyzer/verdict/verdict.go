package verdict

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Level says how sure a finding is.
type Level uint8

// The levels.
const (
	Nothing  Level = iota
	Possible       // nothing has refuted it
	Warning        // the program can produce the state, and its own code counts on that state
	Error          // a feasible path assumes nothing but input
)

// Traits say what can rule out the faults of a rule.
type Traits struct {
	// IsOfValue says that the fault lies in a value that the path has made, such as a null. No branch on the
	// callers' state can have tested that, while one may well say who owns an object or what it is.
	IsOfValue bool
	// IsOfType says that a test of a type may rule it out, as one does between the instances of a generic function.
	IsOfType bool
}

// barring says what each level cannot assume.
const (
	barsWarning  = symex.NoInput | symex.ChosenTwice | symex.NotStopped | symex.ThrowIsReached
	barsError    = barsWarning | symex.NotNoticed | symex.NoPath | symex.SupposedNull | symex.KeptApart | symex.ReturnsAsWritten | symex.HarmlessElsewhere
	isOwnFailure = symex.GuessedValue | symex.OnlyInput // nothing but the run itself is to blame for what it does not know
	barsTrust    = symex.NotNoticed | symex.AskedTwice | symex.UnknownFailure | symex.GenericInstance | symex.Optimised
)

// Of weighs a fault that the run from some function has found, or left in doubt.
func Of(f *symex.Fault, traits Traits, start ir.Sym) Claim {
	c := Claim{Start: start, Site: f.Site, InDoubt: f.Site, HasPath: f.Assumed&symex.NoPath == 0}
	std, hasStandard := standards[f.Evidence]
	switch {
	case isProof(f, traits):
		if c.Level = Error; !slices.ContainsFunc(f.Branches, isOpen) && f.Assumed&symex.NotRecovered == 0 {
			c.InDoubt = ir.Site{} // it needs nothing of its callers
		}
		if f.Assumed&symex.Unvouched != 0 { // the evidence is that the code is written for this path
			c.Level = Warning
		}
	case f.Evidence == evidence.OnlyProduced:
		c.Level = Error
	case f.Evidence != 0 && !c.HasPath:
		c.Level = Warning
	case hasStandard && isTrusted(f, std), Points(f) >= evidence.Likely:
		c.Level, c.InDoubt = Warning, ir.Site{Func: start}
	case Points(f) >= evidence.Possible:
		c.Level = Possible
	}
	if f.Assumed&symex.Requested != 0 { // it falls if every caller knows the value
		c.InDoubt, c.IsSupposed = f.Source, true
	}
	return c
}

func isOpen(b symex.Branch) bool { return !b.IsAssertion }

// isProof reports whether a path assumes nothing that the program may rule out. It may be under branches of the
// starting function's own, on its callers' state, that cannot have looked for the fault.
func isProof(f *symex.Fault, traits Traits) bool {
	assumes := func(a symex.Assumptions) bool { return f.Assumed&a != 0 }
	if assumes(barsError) || assumes(symex.ThrowAfterCause) && !traits.IsOfValue || assumes(symex.GenericInstance) && traits.IsOfType {
		return false
	}
	return !slices.ContainsFunc(f.Branches, func(b symex.Branch) bool {
		isOthers := b.InCallee || assumes(symex.GenericInstance) || assumes(symex.Optimised) && !traits.IsOfValue
		mayTest := b.OnLostValue || !traits.IsOfValue || assumes(symex.CauseInCallee|symex.Optimised)
		return isOpen(b) && (isOthers || b.AfterCause && mayTest)
	})
}

// A standard is how much a path may take on trust.
type standard struct {
	bars     symex.Assumptions // besides those that bar all
	isStrict bool              // an assertion counts as such a branch
}

var (
	// A side of a branch is believed because the program has code for it, and for no other reason.
	written   = standard{isStrict: true, bars: symex.CallAfterParting}
	standards = map[symex.Evidence]standard{
		evidence.HandledNull:    written,
		evidence.EarlyExit:      written,
		evidence.EndedOnBranch:  written,
		evidence.SetOnSomePaths: {bars: symex.NotRecovered | symex.GuessedValue},
	}
)

// isTrusted reports whether the sides that a path has taken may be believed. A branch since the state has parted from those without
// the fault may tell the two apart.
func isTrusted(f *symex.Fault, std standard) bool {
	return f.Assumed&(barsWarning|barsTrust|std.bars) == 0 && !slices.ContainsFunc(f.Branches, func(b symex.Branch) bool {
		return isLibrarys(b) || b.AfterParting && (std.isStrict || isOpen(b))
	})
}

// isLibrarys reports whether a branch says nothing of the program, since a library is written for all programs.
func isLibrarys(b symex.Branch) bool { return isOpen(b) && b.InLibrary && b.AfterBirth }

// What a path loses of its points, for what it takes on trust. These were set together with those of the evidence.
var costs = map[symex.Assumptions]int{symex.NotNoticed: 4, symex.AskedTwice: 7, symex.GuessedValue: 3, symex.NotRecovered: 10, symex.GenericInstance: 2, symex.CallAfterParting: 1}

const (
	laterCost       = 5 // for each branch since the state has parted
	maxLater        = 3
	correlationCost = 8 // if the function itself has left the null, since such a branch is most often on a flag that goes with it
	libraryCost     = 10
)

// Points returns what is left of a fault's points after its path has been paid for.
func Points(f *symex.Fault) int {
	if f.Assumed&(barsWarning|symex.UnknownFailure|symex.Optimised) != 0 || f.Assumed&isOwnFailure == isOwnFailure {
		return 0
	}
	points, later := f.Points, 0
	for assumption, cost := range costs {
		points -= cost * int(ir.Bool(f.Assumed&assumption != 0))
	}
	for _, b := range f.Branches {
		later += int(ir.Bool(b.AfterParting && isOpen(b)))
	}
	if _, isMade := standards[f.Evidence]; isMade && later > 0 {
		points -= correlationCost
	}
	return points - laterCost*min(later, maxLater) - libraryCost*int(ir.Bool(slices.ContainsFunc(f.Branches, isLibrarys)))
}
