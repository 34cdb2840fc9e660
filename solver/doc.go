// Package solver computes all memory and value aliases of a pointer expression
// graph.
//
// The vertices of such a graph are expressions. An assignment edge, a, goes from
// a right-hand side to its left-hand side, and a dereference edge, d, from e to
// *e. With a bar for an edge walked backwards, two vertices are memory aliases
// (M) or value aliases (V) when a path between them spells a word of
//
//	M → d̄ V d
//	V → (M? ā)* M? (a M?)*
//
// Both relations are symmetric and neither is transitive. V relates every vertex
// to itself, and M every target of a d edge.
//
// There are two engines, which give the same Result. Subcubic is the algorithm
// of Zhang, Xiao, Zhang, Yuan and Su, "Efficient Subcubic Alias Analysis for C"
// (OOPSLA 2014), and stores a bit for each pair in a component. Origins, the
// default, labels each vertex with a set such that aliases are the vertices
// whose sets meet. It stores no pairs, except that it leaves a component to
// Subcubic in the rare case that its sets would be no smaller.
//
// Package graphfile reads graphs from files. Package origins is the inclusion
// engine behind the default, for clients that need fields or add edges as they
// solve.
package solver
