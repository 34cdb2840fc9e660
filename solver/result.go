package solver

import (
	"errors"
	"fmt"
	"iter"
	"sync"

	"github.com/pegaa/pegaa/solver/internal/flat"
	"github.com/pegaa/pegaa/solver/internal/peg"
)

// A Relation is one of the two kinds of alias.
type Relation uint8

const (
	// Value relates expressions that may evaluate to the same pointer.
	Value Relation = iota
	// Memory relates expressions that may denote the same location.
	Memory
)

func (r Relation) String() string {
	switch r {
	case Value:
		return "value"
	case Memory:
		return "memory"
	}
	return fmt.Sprintf("Relation(%d)", uint8(r))
}

// ErrMemoryOnly is the error for asking about Value after a memory-only run.
var ErrMemoryOnly = errors.New("value aliases were not computed: the run was memory-only")

// Stats describes a graph and the work of solving it. The figures do not depend
// on the number of workers.
type Stats struct {
	Vertices         int
	Assignments      int // distinct edges
	Dereferences     int // distinct edges
	Components       int // the whole graph counts as one under NoComponents
	LargestComponent int // in vertices
	Fallbacks        int // components, or batches of small ones, that Origins left to Subcubic

	// The work counters compare runs of one engine, not the engines.
	ProcessedItems  int64 // Subcubic: facts; Origins: visits to nodes
	PeakWorklist    int64 // most items waiting at once in one part
	DifferenceWords int64 // 64-bit words read by set operations
	CandidateChecks int64 // Subcubic: single pairs tried; Origins: sets sent along edges
}

type part struct {
	peg.Solution
	assignments, dereferences int
}

func (p *part) relation(rel Relation) peg.Relation {
	if rel == Memory {
		return p.Memory
	}
	return p.Value
}

// A Result holds the relations of a graph, in terms of the graph's own vertices.
// Pairs are ordered, and include those of a vertex with itself. A Result is safe
// for concurrent use.
type Result struct {
	places     []peg.Place
	parts      []part
	vertices   func() *flat.Lists[Vertex] // by part
	memoryOnly bool
	pairs      [2]int64 // by Relation
	stats      Stats
}

func newResult(p *partition, parts []part, memoryOnly bool) *Result {
	r := &Result{places: p.places, parts: parts, memoryOnly: memoryOnly}
	r.vertices = sync.OnceValue(r.listVertices)
	r.stats = Stats{Vertices: len(p.places), Components: p.components, LargestComponent: p.largest}
	for _, part := range parts {
		r.pairs[Memory] += part.MemoryPairs
		r.pairs[Value] += part.ValuePairs
		r.stats.Assignments += part.assignments
		r.stats.Dereferences += part.dereferences
		if part.IsFallback {
			r.stats.Fallbacks++
		}
		r.stats.ProcessedItems += part.Work.Items
		r.stats.PeakWorklist = max(r.stats.PeakWorklist, part.Work.PeakItems)
		r.stats.DifferenceWords += part.Work.Words
		r.stats.CandidateChecks += part.Work.Checks
	}
	return r
}

func (r *Result) listVertices() *flat.Lists[Vertex] {
	var lists flat.Lists[Vertex]
	lists.Reset(len(r.parts))
	for _, at := range r.places {
		lists.Count(at.Part)
	}
	lists.Allocate()
	for v, at := range r.places {
		lists.Add(at.Part, Vertex(v))
	}
	return &lists
}

// Stats returns the sizes and work counters.
func (r *Result) Stats() Stats { return r.stats }

// Count returns the number of pairs in a relation.
func (r *Result) Count(rel Relation) (int64, error) {
	if err := r.check(rel); err != nil {
		return 0, err
	}
	return r.pairs[rel], nil
}

// Alias reports whether a relation holds between u and v.
func (r *Result) Alias(rel Relation, u, v Vertex) (bool, error) {
	if err := r.check(rel, u, v); err != nil {
		return false, err
	}
	a, b := r.places[u], r.places[v]
	return a.Part == b.Part && r.parts[a.Part].relation(rel).Has(a.Index, b.Index), nil
}

// Aliases returns an iterator over the aliases of u, in ascending order.
func (r *Result) Aliases(rel Relation, u Vertex) (iter.Seq[Vertex], error) {
	if err := r.check(rel, u); err != nil {
		return nil, err
	}
	return func(yield func(Vertex) bool) {
		for _, v := range r.row(nil, rel, u) {
			if !yield(v) {
				return
			}
		}
	}, nil
}

// Pairs returns an iterator over a whole relation, in ascending order of the
// first vertex and then the second. It holds one vertex's aliases at a time.
func (r *Result) Pairs(rel Relation) (iter.Seq2[Vertex, Vertex], error) {
	if err := r.check(rel); err != nil {
		return nil, err
	}
	return func(yield func(u, v Vertex) bool) {
		var row []Vertex
		for u := range Vertex(len(r.places)) {
			row = r.row(row, rel, u)
			for _, v := range row {
				if !yield(u, v) {
					return
				}
			}
		}
	}, nil
}

// row returns the aliases of u, in the memory of buf if they fit.
func (r *Result) row(buf []Vertex, rel Relation, u Vertex) []Vertex {
	at := r.places[u]
	vertices := r.vertices().Of(at.Part)
	buf = r.parts[at.Part].relation(rel).AppendRow(buf[:0], at.Index)
	for i, index := range buf {
		buf[i] = vertices[index]
	}
	return buf
}

func (r *Result) check(rel Relation, vertices ...Vertex) error {
	if rel != Value && rel != Memory {
		return fmt.Errorf("unknown relation: %v", rel)
	}
	if rel == Value && r.memoryOnly {
		return ErrMemoryOnly
	}
	for _, v := range vertices {
		if v < 0 || int(v) >= len(r.places) {
			return fmt.Errorf("%w: %d in a graph of %d vertices", ErrVertexRange, v, len(r.places))
		}
	}
	return nil
}
