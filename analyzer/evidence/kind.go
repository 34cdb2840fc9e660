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
	// Weighed: only the points of the fault speak for it.
	Weighed
	// Produced: the program makes a value that the instruction faults on, and nothing on its way there tests it.
	Produced
	// OnlyProduced: it makes no other value for that instruction.
	OnlyProduced
)
