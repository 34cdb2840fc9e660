// Package overlap represents a symmetric relation without its pairs. Each vertex
// is labelled with a set of numbered elements, and two vertices are related when
// their sets meet. Queries, rows and the number of pairs all come from the
// distinct sets, which are far fewer than the vertices.
package overlap
