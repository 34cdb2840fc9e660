// Package witness searches for the paths that prove candidates, by symbolic execution of ir.
//
// # What a path may assume
//
// Each unknown value has a grade. An input is free: the numbers, texts and plain structs that are the arguments of an entry
// function, and what input functions return. A context value was there before the search began,
// and a lost value is one that the search has forgotten. Context and lost values are opaque: the
// program may have invariants about them that the search cannot see.
//
// A branch on a free value splits the path for good. A branch on an opaque value is never decided:
// both sides are followed, and where they meet they are joined into one state that knows only what
// holds on both. So a null that survives to a fault does not depend on any opaque value. All that
// remains to judge is the opaque branches whose sides have not met yet; see judge.go. Last, a
// concrete value is found for each input, which shows that the path is feasible.
//
// What joins forget may be found by a second look, as a likely fault; see apart.go and likely.go.
//
// # How it ends
//
// Blocks run in order, so all states that reach a block are there when it runs. Loops are unrolled
// while they are decided by known or free values, and then widened until a new state is covered
// by the last. Calls are followed in context. One that cannot matter, or that the budget does not
// allow, is stepped over, which forgets only what the alias facts say that it may write.
//
// Budgets count steps. When one runs out the search gets coarser, but still goes through to the
// end of its function. Every path is therefore accounted for, and a candidate that no state
// reaches with a pointer that may be null is refuted for that start.
//
// # What it does not see
//
// Allocation never fails. Unknown functions throw only into handlers, and such a path ends where it
// meets another. Threads are not interleaved; see thread.go. Two pointers from outside that the alias facts
// tell apart are taken to be different. A loop with several entries is cut, and so is a search
// that goes millions of steps past its budget. All that is in or below the function stays in doubt.
package witness
