// Package encode turns a program into a pointer expression graph, solves it, and answers what
// each pointer may point to, what each dynamic call may run, and what each function may write.
//
// # Precision
//
// The analysis includes rather than unifies, tells fields apart, and ignores the order of
// statements and the context of calls, with these exceptions. A pointer loses its nulls where it
// has been tested or used. An object reaches only the override that it selects, or the function that
// it holds (receiver filtering). An allocator's wrapper is cloned for each call, and a library function
// that moves pointers for each field or variable that owns its container; see clone.go. What a
// function may write is not told apart by clone.
//
// # Encoding
//
// An abstract location is a word of an object: a stack slot, an allocation site or a global, and an
// offset. The elements of an array share their locations, and offsets are bounded. Null is a location
// without a cell, and so is the failure of each checked cast. A load is a d edge followed by an a edge, a
// store is an a edge into a d successor, and a field address is an offset edge. The variadic
// arguments of a function share one word.
//
// Dynamic types are kept beside memory, not in it. Each location has a shadow whose cell holds
// its types. A call or a cast watches the types that its operand reaches,
// asks the language about each, and adds the assignments that follow, while the solver goes
// on from where it was. The type that a base's constructor or a destructor sets counts only in
// the functions that it can reach, and is the only one that it sees in its own object.
//
// A function is encoded when something is found to call it. Those that nothing calls are roots,
// and their pointer parameters come from outside the program. Outside objects are told apart by
// class and field, and containers by their owner too. One that is a member, a global or passed by value
// has its declared type. Any other may have each type in [Facts.Overrides].
//
// Two fallbacks apply to the objects that mix, and to no others: type-based locations in C (pun.go), and
// merging once a budget is spent (merge.go).
//
// # Where it is unsound
//
// Pointers that are rebuilt from pieces or that a library stores are not followed, nor are variadic
// arguments that are null or that LLVM's va_arg instruction reads, nor those in a memcpy of varying size
// whose source or target is declared as characters. Arithmetic by a varying distance
// leaves its field only in a variable that has no array there, or if it counts bytes and a pointer
// is then read or written. A pointer that is declared as one to characters stays in its field, and
// a step over a whole struct is an index, so it does not meet the same step made in bytes. An
// override that is known only by the signature of a call is listed, but passed nothing, and so is a
// function that unknown code hands back. In optimised code, a virtual call whose loads were
// separated is an unknown call.
//
// In C, a pun is missed if each access that makes it is mixed, and neither a size nor a union speaks
// for it; see evidence.go. What is stored through a struct's field is then read through that field only.
// Through a pointer that is mixed with data, a call with surplus arguments may be missed.
//
// A pointer for which nothing is known has the empty set, which [Facts.MayAlias] takes to alias
// everything.
package encode
