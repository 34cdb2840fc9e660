// Package encode turns a program into a pointer expression graph, solves it, and answers what
// each pointer may point to, what each dynamic call may run, and what each function may write.
//
// # Precision
//
// The analysis includes rather than unifies, tells fields apart, and ignores the order of
// statements and the context of calls, with three exceptions: a pointer loses its null origins
// where it has been tested or used; an object reaches only the override that it selects, or the
// function that it holds; and each call that names an allocator's wrapper makes an object of its own.
//
// # Encoding
//
// An origin is a word of an object: a stack slot, an allocation site or a global, and an offset.
// The elements of an array share their origins, and offsets are bounded. Null is an origin without
// a cell, and so is the failure of each checked cast. A load is a d edge followed by an a edge, a
// store is an a edge into a d successor, and a field address is an offset edge. The variadic
// arguments of a function share one word.
//
// Dynamic types are kept beside memory, not in it. Each origin has a shadow whose cell holds
// its types. A call or a cast watches the types that its operand reaches,
// asks the language about each, and adds the plain assignments that follow, while the solver goes
// on from where it was. The type that a base's constructor or a destructor sets counts only in
// the functions that it can reach, and is the only one that it sees in its own object.
//
// A function is encoded when something is found to call it. Those that nothing calls are roots,
// and their pointer parameters come from outside the program. Outside objects are told apart by
// class and field, not by identity. One that is a member, a global or passed by value has its declared
// type. Any other may have each type in [Facts.Overrides].
//
// # Where it is unsound
//
// Pointers that are rebuilt from pieces or that a library stores are not followed, nor are variadic
// arguments that are null or that LLVM's va_arg instruction reads. Arithmetic by a varying distance
// leaves its field only in a variable that has no array there, or if it counts bytes and a pointer
// is then read or written. A pointer that is declared as one to characters stays in its field, and
// a step over a whole struct is an index, so it does not meet the same step made in bytes. An
// override that is known only by the shape of a call is listed, but passed nothing, and so is a
// function that unknown code hands back. In optimised code, a virtual call whose loads were
// separated is an unknown call.
//
// A pointer for which nothing is known has the empty set, which [Facts.MayAlias] takes to alias
// everything.
package encode
