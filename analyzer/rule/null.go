package rule

import "github.com/pegaa/pegaa/analyzer/witness"

var nullDerefAfterCast = Rule{
	ID:      "null-deref-after-cast",
	Summary: "The result of a failed dynamic_cast is used.",
	Help: "A dynamic_cast to a pointer yields null when the object is not of the target class, when that class " +
		"is an ambiguous or non-public base, or while the object's derived part is not yet, or no longer, alive. " +
		"Test the result before using it, or cast to a reference so that a failure throws std::bad_cast.",
	Fault: witness.NullAfterCast,
}

var nullDeref = Rule{
	ID:      "null-deref",
	Summary: "A null pointer is dereferenced.",
	Help: "A null that the program itself supplies reaches a load, a store, a call or the binding of a reference, " +
		"perhaps through fields, aliases, results or virtual calls. " +
		"Test the pointer before using it, or give it a value on the path that is shown.",
	Fault: witness.NullAccess,
}
