package evidence

import (
	"math/bits"
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Sign speaks for or against a null at a use.
type Sign uint8

// The signs. The first few are in the order of the kinds of source.
const (
	OfField Sign = iota + 1
	OfResult
	OfStatus
	OfCast
	OfAllocation
	OfElement
	OfParameter
	OfDecoded

	// Of a lapse.
	OfSearch
	OfOptional
	OfContainer
	Handed // the optional is a function's way to say that it has nothing

	Made       // the program is seen to make such a null
	Documented // a library says that it may give one
	Unmade     // the program has the function that gives it, and that is not seen to make one
	Tested     // some code tests such a value
	TestedHere // the function tests this one, after the use or on another path
	Link       // the field leads to another object of its class
	LeftUnset  // nothing is sure to set the field
	NotCopied  // a function copies other fields into a new object, and not this one
	SetToMaybe // it gets a result or another field that may be null
	AlwaysSet  // each object is made with something in the field, and gets nothing else
	Convention // nearly all of a parameter's many siblings have a test
	Written    // the use is a store
	RunsOut    // it is a result that is null when an allocation fails, and the program tests for that elsewhere
	Called     // the value is a function
	Indexed    // it is an array, whose length may stand in for the test
	Recursive  // the use is a call of the function itself

	Sole        // some code tests it, and no other use lacks that
	TestedLater // the function tests it further on
	OfArgument  // its owner is an argument
	OfLoaded    // or comes straight from memory, as in a chain of fields
	OwnerTested // the function has tested the owner
	Exposed     // the function is exported, and gets to the use whatever its caller has put in that argument
	Managed     // it is Go, which has points of its own

	// Each of these counts once more for twice as many.
	Guarded             // uses that have a test
	GuardedAlike        // of those, that do the same with the value
	GuardedInFile       // that are in the file
	GuardedHere         // or in the function
	Untested            // other uses that have neither a test nor an excuse
	UntestedAlike       // of those, that do the same
	UntestedHere        // of those, in the function
	UntestedInSituation // of those, that get and ask the owner likewise
	CarefulClass        // uses with a test for each without, over all the fields of the class
	CarefulSiblings     // likewise, over a parameter and its siblings
	Conditional         // branches on the way that are no tests for null
	OptionalClass       // quarters of those fields that are tested somewhere

	SetterHasRun // the function has called one that sets the field, or has added that key
	CallersSee   // each caller has tested or set it
	OthersCall   // but so may code outside the program, which has not
	OwnerIsNew   // the function has got the owner from a call or has captured it, and so may know it well
	AsksValue    // a branch on the way compares the value, or passes it to a function
	AsksOwner    // one asks the owner something that seems to stand in for the test
	AsksType     // one asks the operand of a cast, as for a tag
	AsksHolder   // or what holds that
	FixedKey     // it is looked up by a constant, or in a global table
	StatusSeen   // the function does look at the status
	TestIgnored  // a test has come before, whose null goes on to the use; a flag may tell the two apart
	Looped       // it has come round a loop, which something else may end in time
	HandedOn     // it only stores or passes the value

	// Of a null that a path has made.
	FoundNull       // by a test
	LeftNull        // by the function, or in an object
	GivenNull       // as a result or an argument
	PassedNull      // it is written as an argument
	ForNoMemory     // it stands for an allocation that has failed
	ForNullArgument // it is made just for a null argument
	InLibrary       // it is a library that uses it, as it may an empty container's
	ReachesResult   // it gets to the first use of what a call has returned
	ReachesTested   // it gets to a value that some code tests
	ReachesExcused  // the use of that has an excuse
	ReachesUntested // counts the other uses of that without a test
	signCount
)

// The points from which a fault is listed as possible, and from which it is a warning. Ten points make a bug e times as likely.
const (
	Possible = 30
	Likely   = 50
	Plain    = 70 // of a fault that is plain to see, whatever its path assumes
)

// points has those of each sign in C and C++, and in Go. They come from a logistic regression: on bugs that were made by taking
// a needed test out of real projects, against the uses in the unchanged code. docs/figures.md has the method.
var points = [signCount][2]int{
	OfField: {17, 30}, OfResult: {40, 42}, OfStatus: {50, 62}, OfCast: {50, 64}, OfAllocation: {48, 0}, OfElement: {45, 57}, OfParameter: {19, 40}, OfDecoded: {0, 53},
	OfSearch: {52, 0}, OfOptional: {46, 0}, OfContainer: {46, 0}, Handed: {7, 0},
	Made: {11, 3}, Documented: {7, 7}, Unmade: {-7, -8}, Tested: {0, 2}, TestedHere: {3, 6}, Link: {4, 5}, LeftUnset: {0, 14},
	NotCopied: {9, 15}, SetToMaybe: {4, 4}, AlwaysSet: {-10, -10}, Convention: {19, 24}, Written: {2, 7}, RunsOut: {17, 21}, Called: {0, 4},
	Indexed: {-7, 0}, Recursive: {9, 0},
	Sole: {1, 7}, TestedLater: {6, 0}, OfArgument: {0, 3}, OfLoaded: {-4, 0}, OwnerTested: {4, 0}, Exposed: {2, 4},
	Guarded: {0, 1}, GuardedAlike: {3, 4}, GuardedInFile: {3, 0}, GuardedHere: {2, 0}, Untested: {-2, -5}, UntestedAlike: {-10, -11}, UntestedHere: {-7, -2},
	UntestedInSituation: {-4, 0}, CarefulClass: {0, 1}, CarefulSiblings: {0, 2}, Conditional: {-1, -2}, OptionalClass: {4, 2},
	SetterHasRun: {-22, -20}, CallersSee: {-21, -18}, OthersCall: {9, 10}, OwnerIsNew: {-15, -21}, AsksValue: {-23, -17}, AsksOwner: {-5, -5}, AsksType: {-20, -19},
	AsksHolder: {-26, -26}, FixedKey: {-9, -10}, StatusSeen: {-4, -4}, TestIgnored: {-4, -8}, Looped: {-11, -10}, HandedOn: {-18, -13},
	FoundNull: {51, 56}, LeftNull: {56, 56}, GivenNull: {38, 48}, PassedNull: {24, 15}, ForNoMemory: {22, 19}, ForNullArgument: {-11, -10}, InLibrary: {-10, -10},
	ReachesResult: {3, 2}, ReachesTested: {5, 6}, ReachesExcused: {-10, -10}, ReachesUntested: {-3, -4},
}

// Signs says how many times each sign counts.
type Signs [signCount]int8

func (s *Signs) set(sign Sign, holds bool) { s[sign] = int8(ir.Bool(holds)) }

// maxDoublings keeps a count from outweighing all else.
const maxDoublings = 5

func (s *Signs) count(sign Sign, n int) { s[sign] = int8(min(bits.Len(uint(max(n, 0))), maxDoublings)) }

// Points adds them up.
func (s *Signs) Points() (sum int) {
	for sign, times := range s {
		sum += int(times) * points[sign][s[Managed]]
	}
	return sum
}

// Weigh returns the signs of a null that the path to a fault has made, which is of one of three sorts, and gives the fault its grounds.
func (c *Census) Weigh(r *symex.Run, f *symex.Fault, sort Sign, cause symex.Event) (signs Signs) {
	signs.set(sort, true)
	signs.set(Managed, r.Prog.Managed)
	signs.set(InLibrary, r.InLibrary())
	signs.set(PassedNull, f.Has(symex.Passed) && !f.Has(symex.Returned) && !f.Has(symex.Stored) && cause.Kind == symex.MadeNull)
	if reason := c.reasons[cause.Site]; reason != 0 {
		signs.set(reason, true)
	}
	for _, site := range slices.Backward(append(slices.Clip(f.Calls), f.Site)) {
		if slip := c.slips[site]; slip != nil && signs[ReachesTested] == 0 {
			signs[ReachesTested], signs[ReachesUntested] = slip.Signs[Tested], slip.Signs[Untested]
			if sort == GivenNull {
				f.Grounds = slip.belief.grounds()
			}
			signs.set(ReachesResult, slip.Kind == Result)
			signs.set(ReachesExcused, slip.Signs[SetterHasRun] != 0 && slip.Kind != Field || slip.Signs[OwnerIsNew] != 0 && slip.Signs[SetterHasRun] != 0)
		}
	}
	return signs
}
