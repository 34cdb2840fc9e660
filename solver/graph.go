package solver

import (
	"errors"
	"fmt"

	"github.com/bits-and-blooms/bitset"

	"github.com/pegaa/pegaa/solver/internal/peg"
)

// MaxSize is the most vertices, and the most edges of each kind, in a Graph.
const MaxSize = 1 << 28

// A Vertex is a number from 0 to one less than the graph's Vertices.
type Vertex = int32

// An Edge has two Vertex fields, From and To.
type Edge = peg.Edge

// A Graph is a pointer expression graph. It lists forward edges only, and a
// repeated edge counts once.
type Graph struct {
	Vertices     int
	Assignments  []Edge // from y to x, for x = y
	Dereferences []Edge // from e to *e
}

// ErrVertexRange is wrapped by the error for a vertex that the graph lacks.
var ErrVertexRange = errors.New("vertex out of range")

// A TargetError reports an assignment to a vertex with no incoming dereference
// edge. Whatever is assigned to has an address, and both engines rely on it.
type TargetError struct {
	Index int // in Graph.Assignments
	Edge  Edge
}

func (e *TargetError) Error() string {
	return fmt.Sprintf("assignment from vertex %d to vertex %d: the target has no incoming dereference edge",
		e.Edge.From, e.Edge.To)
}

// Validate returns the error that Solve would give for g, if any.
func (g *Graph) Validate() error {
	if g.Vertices < 0 || max(g.Vertices, len(g.Assignments), len(g.Dereferences)) > MaxSize {
		return fmt.Errorf("a graph may have from 0 to %d vertices, assignments and dereferences; this has %d, %d and %d",
			MaxSize, g.Vertices, len(g.Assignments), len(g.Dereferences))
	}
	hasAddress := bitset.New(uint(g.Vertices))
	for _, e := range g.Dereferences {
		if !g.has(e) {
			return g.rangeError("dereference", e)
		}
		hasAddress.Set(uint(e.To))
	}
	for i, e := range g.Assignments {
		if !g.has(e) {
			return g.rangeError("assignment", e)
		}
		if !hasAddress.Test(uint(e.To)) {
			return &TargetError{i, e}
		}
	}
	return nil
}

func (g *Graph) has(e Edge) bool {
	return max(uint32(e.From), uint32(e.To)) < uint32(g.Vertices)
}

func (g *Graph) rangeError(kind string, e Edge) error {
	return fmt.Errorf("%w: %s from %d to %d in a graph of %d vertices", ErrVertexRange, kind, e.From, e.To, g.Vertices)
}
