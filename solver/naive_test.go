package solver_test

import (
	"math/rand/v2"

	"github.com/pegaa/pegaa/solver"
)

// pairs is a relation as a table of truth values.
type pairs [][]bool

func newPairs(n int, edges []solver.Edge) pairs {
	p := make(pairs, n)
	for u := range p {
		p[u] = make([]bool, n)
	}
	for _, e := range edges {
		p[e.From][e.To] = true
	}
	return p
}

func (p pairs) each(visit func(u, v int)) {
	for u, row := range p {
		for v, related := range row {
			if related {
				visit(u, v)
			}
		}
	}
}

func (p pairs) count() (n int64) {
	p.each(func(int, int) { n++ })
	return n
}

func (p pairs) reversed() pairs {
	r := newPairs(len(p), nil)
	p.each(func(u, v int) { r[v][u] = true })
	return r
}

func (p pairs) then(q pairs) pairs {
	r := newPairs(len(p), nil)
	p.each(func(u, v int) {
		for w, related := range q[v] {
			r[u][w] = r[u][w] || related
		}
	})
	return r
}

func (p pairs) optional() pairs {
	r := p.reversed().reversed()
	for u := range r {
		r[u][u] = true
	}
	return r
}

func (p pairs) star() pairs {
	r := p.optional()
	for {
		longer := r.then(r)
		if longer.count() == r.count() {
			return r
		}
		r = longer
	}
}

// naive evaluates the grammar as written, and shares nothing with the engines.
func naive(g *solver.Graph) map[solver.Relation]pairs {
	a, d := newPairs(g.Vertices, g.Assignments), newPairs(g.Vertices, g.Dereferences)
	m := newPairs(g.Vertices, nil)
	for {
		v := m.optional().then(a.reversed()).star().then(m.optional()).then(a.then(m.optional()).star())
		next := d.reversed().then(v).then(d)
		if next.count() == m.count() {
			return map[solver.Relation]pairs{solver.Memory: m, solver.Value: v}
		}
		m = next
	}
}

// randomGraph returns a valid graph of n vertices. Half are shaped like the
// graphs of programs, where d edges form chains; in the others, anything goes.
func randomGraph(rng *rand.Rand, n int) *solver.Graph {
	g := &solver.Graph{Vertices: n}
	anyVertex := func() solver.Vertex { return rng.Int32N(int32(n)) }
	if rng.IntN(2) == 0 {
		order, breaks := rng.Perm(n), 2+rng.IntN(4)
		for i := 1; i < n; i++ {
			if rng.IntN(breaks) != 0 {
				g.Dereferences = append(g.Dereferences, solver.Edge{From: int32(order[i-1]), To: int32(order[i])})
			}
		}
	} else {
		for range rng.IntN(n + n/3 + 1) {
			g.Dereferences = append(g.Dereferences, solver.Edge{From: anyVertex(), To: anyVertex()})
		}
	}
	if len(g.Dereferences) == 0 {
		return g
	}
	for range rng.IntN(1 + n*(1+rng.IntN(3))/2) {
		target := g.Dereferences[rng.IntN(len(g.Dereferences))].To
		g.Assignments = append(g.Assignments, solver.Edge{From: anyVertex(), To: target})
	}
	if rng.IntN(4) == 0 {
		g.Assignments = append(g.Assignments, g.Assignments[:len(g.Assignments)/2]...)
		g.Dereferences = append(g.Dereferences, g.Dereferences[0])
	}
	return g
}
