package evidence

import "github.com/pegaa/pegaa/analyzer/symex"

// The kinds of evidence.
const (
	// HandledNull: the function has code for the case that the pointer is null, and goes on from there to use it.
	HandledNull symex.Evidence = iota + 1
	// SetOnSomePaths: the function, or what it has made or called, leaves the pointer null on the path.
	SetOnSomePaths
	// EarlyExit: the function leaves by code of its own, with what it frees or hands on otherwise.
	EarlyExit
	// EndedOnBranch: a branch frees or closes the object, and nothing tells that case apart before the use.
	EndedOnBranch
	// Believed: the program makes such a value null, and tests it elsewhere.
	Believed
	// LeftUnset: the program makes objects without the field, sets it only sometimes, and uses it nowhere else.
	LeftUnset
	// StatusIgnored: a value is used where the error or the flag that comes with it is not known to be good.
	StatusIgnored
	// Slight: the value can be null, but the code does not show that it counts on that.
	Slight
	// Produced: the program makes a value that the instruction faults on, and nothing on its way there tests it.
	Produced
	// OnlyProduced: it makes no other value for that instruction.
	OnlyProduced
)
