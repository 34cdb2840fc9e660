// Package ir is the program that every stage after the front ends works on: a small SSA form
// that knows nothing of C++ or Go.
//
// Every value is one scalar of at most 64 bits. A front end splits structs, tuples and vectors
// into their scalars, so a call may have several results. Integers are kept sign-extended, except
// that a 1-bit value is 0 or 1. Memory is a set of objects addressed by byte offset.
//
// The dynamic type of an object is the constant address in its first word: a vtable in C++, a
// type descriptor in Go. What that address means is the business of the [Language].
//
// A [Builder] makes each [Func] and leaves it in this form:
//
//   - A value is the index of the instruction that defines it, and is smaller than the index of
//     each instruction that uses it, phis aside. Walking from a value to its operands always ends.
//   - Local variables whose address is only loaded from and stored to have become SSA values. One
//     whose address was kept in another such variable, as by std::tie, stays in memory.
//   - Blocks are in topological order and the blocks of a loop are adjacent. An edge that goes
//     backwards reaches a loop header, unless the loop has several entries.
//   - A null pointer that goes anywhere but into a comparison is an [OpNull], and so has a place.
//
// Package irtest checks that form.
package ir
