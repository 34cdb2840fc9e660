// Package origins solves inclusion constraints over sets of origins.
//
// An origin stands for something that a value may point to. Each node holds a
// set of origins, and each origin that is not inert has a cell: a node for what
// is stored in it. Clients state how the sets include one another, with Hold,
// Assign, Load, Store and Offset, and Solve computes the least solution. More
// may be stated afterwards, or from a callback while solving; the work goes on
// from the state it had reached. Between solves, origins may be merged into one.
//
// # How it works
//
// Sets are sparse bit sets, interned so that equal sets share one handle and
// operations on them can be memoised. Sets that no node holds any more are
// collected while solving.
//
// Solving runs in waves. A wave first passes new origins along assignments and
// offset edges, in topological order, visiting only nodes that were sent
// something. Then it turns what the pointers gained into assignments to and
// from cells, and tells the watches. Those assignments run through hubs: one
// node per distinct set that gathers its cells, and one that feeds them, so
// that n pointers to the same m origins cost n+m edges and not n·m.
//
// New edges spoil the order and close cycles. The graph is sorted again, and
// its cycles collapsed, once the work done since the last sort would pay for
// another; many small waves therefore cost no more than they touch.
//
// Nothing recurses, no storage holds pointers, and the same calls always give
// the same handles and the same callbacks.
//
// # Concurrency
//
// An Engine belongs to one goroutine, except that SetOf, Origins, Len, Has,
// Meets, Blocks and Cell only read, and may run in parallel with each other.
package origins
