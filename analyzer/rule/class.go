package rule

import "github.com/pegaa/pegaa/analyzer/witness"

var uncaughtException = Rule{
	ID:      "uncaught-exception",
	Summary: "An exception ends the program.",
	Help: "No handler matches before the exception leaves main or a noexcept function, so std::terminate is called. " +
		"A handler does not match through a private or ambiguous base, nor a pointer that would lose const, " +
		"and 'throw e;' throws a copy of the handler's own class. Add a handler that matches, or rethrow with 'throw;'.",
	Fault: witness.Uncaught,
}

var pureVirtualCall = Rule{
	ID:      "pure-virtual-call",
	Summary: "A pure virtual function is called during construction or destruction.",
	Help: "While a base's constructor or destructor runs, the object has no derived part, and its overrides are not " +
		"called. Make the call after construction, or from the derived class's own destructor.",
	Fault: witness.PureVirtualCall,
}

var nonVirtualDelete = Rule{
	ID:      "non-virtual-delete",
	Summary: "An object is deleted through a base that has no virtual destructor.",
	Help: "The derived destructor does not run, and the wrong size or address is freed. " +
		"Give the base a virtual destructor, or delete the object through its own class.",
	Fault: witness.NonVirtualDelete,
}

var invalidDowncast = Rule{
	ID:      "invalid-downcast",
	Summary: "An object is used as a class that it is not.",
	Help: "A static_cast, or a round trip through void*, gave the object a class that it does not have at that address. " +
		"Mend the test that guards the cast, use dynamic_cast, or convert void* back to the very type it was made from.",
	Fault: witness.InvalidDowncast,
}
