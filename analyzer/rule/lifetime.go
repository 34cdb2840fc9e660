package rule

import "github.com/pegaa/pegaa/analyzer/witness"

var useAfterFree = Rule{
	ID:      "use-after-free",
	Summary: "Memory is read or written after it was freed.",
	Help: "The object was deleted or freed earlier on the path, perhaps through another pointer, in a virtual call " +
		"or in an exception handler. Let one owner free it, after its last use, and clear the pointers that outlive it.",
	Fault: witness.UseAfterFree,
}

var doubleFree = Rule{
	ID:      "double-free",
	Summary: "Memory is freed twice.",
	Help: "Two places both take themselves for the owner, or one runs twice. " +
		"Give the memory one owner, or set the pointer to null when it is freed.",
	Fault: witness.DoubleFree,
}

var doubleClose = Rule{
	ID:      "double-close",
	Summary: "A file is closed twice.",
	Help: "A second fclose is undefined, and a second close may hit a descriptor that has been reused. " +
		"Give the file one owner, or reset the handle when it is closed.",
	Fault: witness.DoubleClose,
}

var leak = Rule{
	ID:      "leak",
	Summary: "Memory is never freed.",
	Help: "On the path shown, the last pointer to the allocation is lost, on a return or by an exception. " +
		"Hold it in a std::unique_ptr, or free it on every way out.",
	Fault: witness.Leak,
}
