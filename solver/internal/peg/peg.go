package peg

import "github.com/pegaa/pegaa/solver/internal/flat"

// An Edge goes from one vertex to another.
type Edge struct{ From, To int32 }

// A Graph is a valid pointer expression graph without duplicate edges.
type Graph struct {
	Size   int32
	Assign flat.Lists[int32] // the targets of each vertex's a edges
	Deref  flat.Lists[int32] // the targets of each vertex's d edges
	seen   []int32
}

// A Place is where a vertex of the whole graph is among its parts. Within a
// part, indexes ascend with the vertices.
type Place struct{ Part, Index int32 }

// A Selection is some of the edges of the whole graph.
type Selection struct {
	All    []Edge
	Chosen []int32
}

// Load replaces g with a part of the whole graph, reusing its memory.
func (g *Graph) Load(size int32, places []Place, assignments, dereferences Selection) {
	g.Size = size
	g.index(&g.Assign, places, assignments)
	g.index(&g.Deref, places, dereferences)
}

func (g *Graph) index(successors *flat.Lists[int32], places []Place, edges Selection) {
	successors.Reset(int(g.Size))
	for _, i := range edges.Chosen {
		successors.Count(places[edges.All[i].From].Index)
	}
	successors.Allocate()
	for _, i := range edges.Chosen {
		e := edges.All[i]
		successors.Add(places[e.From].Index, places[e.To].Index)
	}
	g.seen = flat.Zeroed(g.seen, int(g.Size))
	flat.Distinct(successors, g.seen)
}

// A Relation is a symmetric relation on the vertices of a part. Its methods are
// safe for concurrent use.
type Relation interface {
	Has(u, v int32) bool
	// AppendRow appends the vertices related to u, in ascending order.
	AppendRow(buf []int32, u int32) []int32
}

// A Solution is an engine's answer for one part.
type Solution struct {
	Memory, Value           Relation // Value is nil after a memory-only run
	MemoryPairs, ValuePairs int64
	Work                    Work
	IsFallback              bool // the engine that was asked for left the part to the other
}

// Work counts what an engine did.
type Work struct {
	Items     int64 // taken from the worklist
	PeakItems int64 // in the worklist at once
	Words     int64 // read by word-parallel set operations
	Checks    int64 // single candidates tried
}
