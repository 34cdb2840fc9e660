// Package symex executes ir symbolically. It knows no rule, library or language: models and checkers
// take part through Hooks.
//
// # What a path may assume
//
// Each unknown value has a grade. An input is free: the numbers, texts and plain structs that are the arguments of an entry
// function, and what input functions return. A contextual value was there before the run began,
// and a lost value is one that the run has forgotten. Contextual and lost values are opaque: the
// program may have invariants about them that the run cannot see.
//
// A branch on a free value splits the path for good. A branch on an opaque value is never decided:
// both sides are followed, and where they meet they are joined into one state that knows only what
// holds on both. So a null that survives to a fault does not depend on any opaque value. Where a join would lose
// something that a checker watches, a copy of that side goes on as a partition; see partition.go.
//
// Nothing is vetoed here. A fault is recorded with the opaque branches whose sides have not met yet, with
// what else its path assumes, and with a concrete value for each input; see assumption.go.
//
// # How it ends
//
// Blocks run in order, so all states that reach a block are there when it runs. Loops are unrolled
// while they are decided by known or free values, and then widened until a new state is covered
// by the last. A call is followed in context, run by its summary, or stepped over, which havocs only
// what the alias facts say that it may write; see call.go.
//
// Budgets count steps. Calls share that of the run, while each block has one of its own. When that runs out the run gets
// coarser, but still goes through to the end of its function. Every path is therefore accounted for, and a
// candidate that no state reaches with a pointer that may be null is refuted for that start.
//
// # What it does not see
//
// Allocation never fails. Unknown functions throw only into handlers, and such a path ends where it
// meets another. Threads are not interleaved; see thread.go. Two pointers from outside that the alias facts
// tell apart are taken to be different. A loop with several entries is cut, and so is a run
// that goes millions of steps past its budget. All that is in or below the function stays in doubt.
package symex
