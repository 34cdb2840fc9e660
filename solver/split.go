package solver

import (
	"github.com/pegaa/pegaa/solver/internal/flat"
	"github.com/pegaa/pegaa/solver/internal/peg"
)

// A partition divides a graph into parts that no edge joins. A part is one large
// component or a batch of small ones, which share the cost of setting up.
type partition struct {
	places       []peg.Place       // by vertex
	sizes        []int32           // by part
	assignments  flat.Lists[int32] // by part: indexes of edges
	dereferences flat.Lists[int32]
	components   int
	largest      int
}

// whole returns the partition with one part.
func whole(g *Graph) *partition {
	p := &partition{places: flat.Zeroed([]peg.Place(nil), g.Vertices), largest: g.Vertices}
	if g.Vertices > 0 {
		p.sizes, p.components = []int32{int32(g.Vertices)}, 1
	}
	for v := range p.places {
		p.places[v].Index = int32(v)
	}
	p.distribute(&p.assignments, g.Assignments)
	p.distribute(&p.dereferences, g.Dereferences)
	return p
}

// split finds the weakly connected components, and batches them into parts of
// at most the given size where they fit.
func split(g *Graph, batch int32) *partition {
	p := &partition{places: flat.Zeroed([]peg.Place(nil), g.Vertices)}
	sets := forest(p.places)
	sets.join(g.Assignments)
	sets.join(g.Dereferences)

	open, room := int32(-1), int32(0)
	for v, at := range p.places {
		if at.Part != 0 {
			// The parent is smaller, so it has its place by now.
			at.Part = p.places[int32(v)-at.Part].Part
		} else {
			size := at.Index + 1
			p.components++
			p.largest = max(p.largest, int(size))
			at.Part = open
			if size > room {
				at.Part = int32(len(p.sizes))
				p.sizes = append(p.sizes, 0)
				if batch-size > room {
					open, room = at.Part, batch-size
				}
			} else {
				room -= size
			}
		}
		p.places[v] = peg.Place{Part: at.Part, Index: p.sizes[at.Part]}
		p.sizes[at.Part]++
	}
	p.distribute(&p.assignments, g.Assignments)
	p.distribute(&p.dereferences, g.Dereferences)
	return p
}

func (p *partition) distribute(lists *flat.Lists[int32], edges []Edge) {
	lists.Reset(len(p.sizes))
	for _, e := range edges {
		lists.Count(p.places[e.From].Part)
	}
	lists.Allocate()
	for i, e := range edges {
		lists.Add(p.places[e.From].Part, int32(i))
	}
}

// load puts part i of g into graph.
func (p *partition) load(graph *peg.Graph, g *Graph, i int32) {
	graph.Load(p.sizes[i], p.places,
		peg.Selection{All: g.Assignments, Chosen: p.assignments.Of(i)},
		peg.Selection{All: g.Dereferences, Chosen: p.dereferences.Of(i)})
}

// A forest is a union-find structure in the memory of the places, where zero
// means a set of one. For vertex v, Part is how far its parent lies before v,
// and a root's Index is the number of its descendants.
type forest []peg.Place

func (f forest) root(v int32) int32 {
	for f[v].Part != 0 {
		f[v].Part += f[v-f[v].Part].Part
		v -= f[v].Part
	}
	return v
}

func (f forest) join(edges []Edge) {
	for _, e := range edges {
		a, b := f.root(e.From), f.root(e.To)
		if a != b {
			a, b = min(a, b), max(a, b)
			f[b].Part = b - a
			f[a].Index += f[b].Index + 1
		}
	}
}
