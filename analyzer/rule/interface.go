package rule

import "github.com/pegaa/pegaa/analyzer/witness"

var failedAssertion = Rule{
	ID:      "failed-assertion",
	Summary: "A type assertion panics.",
	Help: "x.(T) is reached by a value of another dynamic type, or by nil. A value is not its pointer, an untyped " +
		"constant becomes an int, and encoding/json makes every number a float64. " +
		"Assert the type that is stored, or use v, ok := x.(T) and handle the other case.",
	Fault: witness.FailedAssertion,
}

var typedNil = Rule{
	ID:      "typed-nil",
	Summary: "A nil pointer in an interface is dereferenced.",
	Help: "An interface that holds a nil pointer is not nil itself, so it passes a test for nil and its methods are called. " +
		"Test the pointer before converting it, and return a literal nil from a function whose result is an interface.",
	Fault: witness.TypedNil,
}

var uncomparable = Rule{
	ID:      "uncomparable",
	Summary: "An interface that holds a slice, a map or a function is compared or hashed.",
	Help: "Comparing two interfaces of the same dynamic type, or using one as a key, panics if that type has no ==. " +
		"Store a pointer instead, or compare with errors.Is, reflect.DeepEqual or a key of your own.",
	Fault: witness.Uncomparable,
}
