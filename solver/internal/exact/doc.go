// Package exact solves a pointer expression graph with the inclusion engine of
// package origins. Two vertices are value aliases exactly when their sets of
// origins meet, and memory aliases when those of their d predecessors do.
//
// The encoder states these constraints:
//
//   - A vertex with no incoming d holds an origin of its own, and so does one
//     vertex in each cycle that no origin would enter.
//   - If u d x, then x includes the cells of u's origins, and those cells
//     include every y with y a x. They do not include x, which keeps M from
//     becoming transitive.
//
// The filler then gives a fresh origin to an empty cell whenever two of its
// readers share none, until there is no such cell. docs/solver-exactness.md has
// the proof that this ends, and gives the relations of the grammar.
package exact
