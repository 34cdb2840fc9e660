package solver

import "github.com/pegaa/pegaa/solver/internal/flat"

// A partition divides a graph into parts that no edge joins. A part is one large
// component or a batch of small ones, which share the cost of setting up.
type partition struct {
	places       []place // by vertex
	sizes        []int32 // by part
	assignments  flat.Lists[Edge]
	dereferences flat.Lists[Edge]
	components   int
	largest      int
}

// A place is where a vertex is in a partition. Indexes ascend with vertices.
type place struct{ part, index int32 }

// whole returns the partition with one part.
func whole(g *Graph) *partition {
	p := &partition{places: flat.Zeroed([]place(nil), g.Vertices), largest: g.Vertices}
	if g.Vertices > 0 {
		p.sizes, p.components = []int32{int32(g.Vertices)}, 1
	}
	for v := range p.places {
		p.places[v].index = int32(v)
	}
	p.distribute(&p.assignments, g.Assignments)
	p.distribute(&p.dereferences, g.Dereferences)
	return p
}

// split finds the weakly connected components, and batches them into parts of
// at most the given size where they fit.
func split(g *Graph, batch int32) *partition {
	p := &partition{places: flat.Zeroed([]place(nil), g.Vertices)}
	sets := forest(p.places)
	sets.join(g.Assignments)
	sets.join(g.Dereferences)

	open, room := int32(-1), int32(0)
	for v, at := range p.places {
		if at.part != 0 {
			// The parent is smaller, so it has its place by now.
			at.part = p.places[int32(v)-at.part].part
		} else {
			size := at.index + 1
			p.components++
			p.largest = max(p.largest, int(size))
			at.part = open
			if size > room {
				at.part = int32(len(p.sizes))
				p.sizes = append(p.sizes, 0)
				if batch-size > room {
					open, room = at.part, batch-size
				}
			} else {
				room -= size
			}
		}
		p.places[v] = place{at.part, p.sizes[at.part]}
		p.sizes[at.part]++
	}
	p.distribute(&p.assignments, g.Assignments)
	p.distribute(&p.dereferences, g.Dereferences)
	return p
}

func (p *partition) distribute(lists *flat.Lists[Edge], edges []Edge) {
	lists.Reset(len(p.sizes))
	for _, e := range edges {
		lists.Count(p.places[e.From].part)
	}
	lists.Allocate()
	for _, e := range edges {
		from := p.places[e.From]
		lists.Add(from.part, Edge{From: from.index, To: p.places[e.To].index})
	}
}

// A forest is a union-find structure in the memory of the places, where zero
// means a set of one. For vertex v, part is how far its parent lies before v,
// and a root's index is the number of its descendants.
type forest []place

func (f forest) root(v int32) int32 {
	for f[v].part != 0 {
		f[v].part += f[v-f[v].part].part
		v -= f[v].part
	}
	return v
}

func (f forest) join(edges []Edge) {
	for _, e := range edges {
		a, b := f.root(e.From), f.root(e.To)
		if a != b {
			a, b = min(a, b), max(a, b)
			f[b].part = b - a
			f[a].index += f[b].index + 1
		}
	}
}
