package solver_test

import (
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/pegaa/pegaa/solver"
)

// A program builds a graph from statements.
type program struct {
	solver.Graph
	stars map[solver.Vertex]solver.Vertex
}

func (p *program) vertex() solver.Vertex {
	p.Vertices++
	return solver.Vertex(p.Vertices - 1)
}

// star returns e dereferenced so many times.
func (p *program) star(e solver.Vertex, times int) solver.Vertex {
	for range times {
		if _, ok := p.stars[e]; !ok {
			p.stars[e] = p.vertex()
			p.Dereferences = append(p.Dereferences, solver.Edge{From: e, To: p.stars[e]})
		}
		e = p.stars[e]
	}
	return e
}

// variable declares a variable and assigns each of the values to it.
func (p *program) variable(values ...solver.Vertex) solver.Vertex {
	x := p.star(p.vertex(), 1)
	p.assign(x, values...)
	return x
}

func (p *program) assign(x solver.Vertex, values ...solver.Vertex) {
	for _, y := range values {
		p.Assignments = append(p.Assignments, solver.Edge{From: y, To: x})
	}
}

// addressOfFull returns the address of a variable that holds something.
func (p *program) addressOfFull() solver.Vertex {
	address := p.vertex()
	p.assign(p.star(address, 1), p.vertex())
	return address
}

// cycles states p = q; p = *…*p for a variable p of each depth.
func (p *program) cycles(depths ...int) {
	q := p.variable()
	for _, depth := range depths {
		x := p.variable(q)
		p.assign(x, p.star(x, depth))
	}
}

func primesUpTo(n int) []int {
	var primes []int
	for i := 2; i <= n; i++ {
		if !slices.ContainsFunc(primes, func(p int) bool { return i%p == 0 }) {
			primes = append(primes, i)
		}
	}
	return primes
}

// A shape is a family of graphs that is hard for some way of solving.
type shape struct {
	name  string
	size  int // for benchmarks: about what subcubic solves in a second
	build func(p *program, n int)
}

func (s shape) graph(n int) *solver.Graph {
	p := &program{stars: map[solver.Vertex]solver.Vertex{}}
	s.build(p, n)
	return &p.Graph
}

var (
	dereferenceChain = shape{"dereference-chain", 20000, func(p *program, n int) {
		x := p.variable()
		p.star(x, n)
		p.star(p.variable(x), n)
	}}
	assignmentChain = shape{"assignment-chain", 1200, func(p *program, n int) {
		// Backwards, against the order of the vertices, and from a cycle.
		x := p.variable()
		for range n {
			y := p.variable()
			p.assign(x, y, p.star(y, 1))
			x = y
		}
		p.assign(x, x)
	}}
	copyChain = shape{"copy-chain", 4000, func(p *program, n int) {
		x := p.variable()
		for range n {
			x = p.variable(x)
		}
	}}
	hub = shape{"hub", 1500, func(p *program, n int) {
		x := p.variable()
		for range n {
			p.assign(x, p.vertex())
			p.assign(p.star(p.variable(x), 1), p.vertex())
		}
	}}
	selfLoop = shape{"self-loop", 20000, func(p *program, n int) { p.cycles(n) }}
)

var shapes = []shape{
	dereferenceChain, assignmentChain, copyChain, hub, selfLoop,
	{"hub-of-distinct-cells", 1500, func(p *program, n int) {
		x := p.variable()
		for range n {
			p.assign(x, p.addressOfFull())
			p.assign(p.star(x, 1), p.vertex())
		}
	}},
	{"many-self-loops", 2000, func(p *program, n int) { p.cycles(slices.Repeat([]int{1}, n)...) }},
	{"prime-cycles", 150, func(p *program, n int) { p.cycles(primesUpTo(n)...) }},
	{"two-coprime-cycles", 1000, func(p *program, n int) { p.cycles(n, n+1) }},
	{"coprime-cycles-in-a-crowd", 300, func(p *program, n int) {
		p.cycles(n, n+1)
		for range 20 * n {
			p.variable(p.vertex(), 0)
		}
	}},
	{"growing-chain", 3000, func(p *program, n int) {
		x := p.variable()
		for range n {
			x = p.variable(x, p.vertex())
		}
	}},
	{"list-walk", 2000, func(p *program, n int) {
		node := p.vertex()
		x := p.variable(node)
		p.assign(x, p.star(x, 1))
		for range n {
			next := p.vertex()
			p.assign(p.star(node, 1), next)
			node = next
			p.variable(x, p.vertex())
		}
	}},
	{"collected-chain", 6000, func(p *program, n int) {
		x, all := p.variable(), p.variable()
		for range n {
			x = p.star(x, 1)
			p.assign(all, x)
		}
		for range n / 20 {
			p.variable(all, p.vertex())
		}
	}},
	{"two-hubs", 6000, func(p *program, n int) {
		hubs := []solver.Vertex{p.vertex(), p.vertex()}
		for i := range n {
			own := p.vertex()
			p.variable(hubs[i%2], own)
			p.variable(hubs[1-i%2], own)
		}
	}},
	{"nested-readers", 1000, func(p *program, n int) {
		x := p.variable()
		for range n {
			x = p.variable(x, p.vertex(), p.addressOfFull())
			p.star(x, 1)
		}
	}},
	{"readers-that-meet-only-in-pairs", 1000, func(p *program, n int) {
		corners := []solver.Vertex{p.addressOfFull(), p.addressOfFull(), p.addressOfFull()}
		x := p.variable()
		for i := range n {
			x = p.variable(x, p.vertex())
			p.star(p.variable(x, corners[i%3], corners[(i+1)%3], p.addressOfFull()), 1)
		}
	}},
	{"random-subsets", 4000, func(p *program, n int) {
		rng := rand.New(rand.NewPCG(1, 1))
		p.Vertices = n/4 + 1
		for range n {
			x := p.variable()
			for range 16 {
				p.assign(x, rng.Int32N(int32(n/4+1)))
			}
			p.star(x, 2)
		}
	}},
	{"dereference-star", 1500, func(p *program, n int) {
		center := p.vertex()
		for range n {
			p.Dereferences = append(p.Dereferences,
				solver.Edge{From: p.vertex(), To: center}, solver.Edge{From: center, To: p.vertex()})
			p.assign(center, p.vertex())
		}
	}},
	{"dereference-ring", 4000, func(p *program, n int) {
		first := p.vertex()
		p.Dereferences = append(p.Dereferences, solver.Edge{From: p.star(first, n), To: first})
		p.assign(first, p.star(first, n/2))
	}},
}

func TestShapes(t *testing.T) {
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			checkEveryMode(t, s.graph(5))
			g := s.graph(min(s.size/4, 150))
			sameRelations(t,
				must(solver.Solve(t.Context(), g, solver.Options{})),
				must(solver.Solve(t.Context(), g, solver.Options{Engine: solver.Subcubic})))
		})
	}
}

func TestDeepShapesTakeLinearWorkAndNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	for _, s := range []shape{dereferenceChain, copyChain, hub, selfLoop} {
		stats := must(solver.Solve(t.Context(), s.graph(100000), solver.Options{})).Stats()
		if work := stats.ProcessedItems + stats.DifferenceWords + stats.CandidateChecks; work > 20*int64(stats.Vertices) {
			t.Errorf("%s: %d steps for %d vertices", s.name, work, stats.Vertices)
		}
	}
}

func TestOnlyLongCoprimeCyclesFallBack(t *testing.T) {
	for fallbacks, depths := range [][]int{primesUpTo(23), {200, 201}} {
		g := shape{build: func(p *program, _ int) { p.cycles(depths...) }}.graph(0)
		r := must(solver.Solve(t.Context(), g, solver.Options{}))
		if got := r.Stats().Fallbacks; got != fallbacks {
			t.Errorf("depths %v: %d fallbacks, want %d", depths, got, fallbacks)
		}
		sameRelations(t, r, must(solver.Solve(t.Context(), g, solver.Options{Engine: solver.Subcubic})))
	}
}

func BenchmarkShapes(b *testing.B) {
	for _, s := range shapes {
		g := s.graph(s.size)
		for _, engine := range engines {
			b.Run(s.name+"/"+engine.String(), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					must(solver.Solve(b.Context(), g, solver.Options{Engine: engine}))
				}
				b.ReportMetric(float64(g.Vertices), "vertices")
			})
		}
	}
}
