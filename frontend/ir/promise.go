package ir

// A Promise is what the declaration of a function or a glance at its source says of its results.
type Promise struct {
	NotNull       Args // of its results
	MayBeNull     Args // those that it is documented to leave null at times
	NullOnFailure Args
	Sizing        Sizing
	IsFresh       bool   // nothing else points to its object
	Size          Args   // the arguments whose product is the size of that
	HeapKind      string // as LLVM's allockind has it, if the function belongs to a family of allocators
}

// A Sizing is what a library documents of an index or of a length that it returns.
type Sizing uint8

// The sizings.
const (
	Searches Sizing = iota + 1 // it returns -1 if it finds nothing
	Splits                     // it returns one part or more, of which any may be empty
	Matches                    // it returns no elements if nothing matches, and otherwise one for each group
	Filters                    // it may leave nothing of its text
)
