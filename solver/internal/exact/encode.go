package exact

import (
	"slices"

	"github.com/pegaa/pegaa/solver/internal/flat"
	"github.com/pegaa/pegaa/solver/internal/peg"
)

type role uint8

const (
	// An expression is read and written through its d predecessors.
	expression role = iota
	// An address has no edge but one d, to a variable.
	address
	// A variable has no d predecessor but its address. Nothing else can reach
	// its memory, so it needs no cell and assignments go straight to it.
	variable
)

type vertex struct {
	value    term  // holds the vertex's origins
	stored   term  // of an expression: holds all that is assigned to it
	assigns  uint8 // incoming a edges, counted up to many
	pointers uint8 // incoming d edges, counted up to many
	role     role
	isMarked bool
}

const many = 2

// An encoder states a graph as constraints.
type encoder struct {
	terms
	graph    *peg.Graph
	vertices []vertex
	stack    []int32
	roots    []int32
}

// encode gives a term to each vertex but the addresses, and sees to it that
// none of those stays empty once the cells have been filled.
func (c *encoder) encode(g *peg.Graph) {
	c.graph = g
	c.classify()
	for v := range g.Size {
		x := &c.vertices[v]
		if x.role == variable && x.assigns == 0 || x.role == expression && x.pointers == 0 {
			c.spread(v, c.constant())
		}
	}
	c.seedCycles()
	for u := range g.Size {
		for _, x := range g.Deref.Of(u) {
			if stored := c.vertices[x].stored; stored != noTerm {
				c.store(stored, c.vertices[u].value)
			}
		}
	}
}

func (c *encoder) classify() {
	g := c.graph
	c.vertices = flat.Zeroed(c.vertices, int(g.Size))
	for _, x := range g.Assign.All() {
		c.vertices[x].assigns = min(c.vertices[x].assigns+1, many)
	}
	for _, x := range g.Deref.All() {
		c.vertices[x].pointers = min(c.vertices[x].pointers+1, many)
	}
	for v := range g.Size {
		if c.vertices[v].pointers == 0 && g.Assign.Len(v) == 0 && g.Deref.Len(v) == 1 {
			if x := &c.vertices[g.Deref.Of(v)[0]]; x.pointers == 1 {
				c.vertices[v].role, x.role = address, variable
			}
		}
	}
}

// spread gives v its term, and one to every vertex that is thereby sure to hold
// something: variables assigned from it, and its dereferences.
func (c *encoder) spread(v int32, t term) {
	c.vertices[v].value = t
	for c.stack = append(c.stack, v); len(c.stack) > 0; {
		u := c.pop()
		from := c.vertices[u].value
		for _, to := range c.graph.Assign.Of(u) {
			if x := &c.vertices[to]; x.role == expression {
				c.gather(&x.stored, from, x.assigns)
			} else {
				c.reach(to, from, x.assigns)
			}
		}
		for _, to := range c.graph.Deref.Of(u) {
			c.reach(to, c.load(from), c.vertices[to].pointers)
		}
	}
}

func (c *encoder) pop() int32 {
	v := c.stack[len(c.stack)-1]
	c.stack = c.stack[:len(c.stack)-1]
	return v
}

func (c *encoder) reach(v int32, from term, sources uint8) {
	if c.vertices[v].value == noTerm {
		c.stack = flat.Push(c.stack, v)
	}
	c.gather(&c.vertices[v].value, from, sources)
}

// gather makes *t include from, which is one of so many sources. An only source
// stands in for *t, so copies cost the engine nothing.
func (c *encoder) gather(t *term, from term, sources uint8) {
	switch {
	case *t != noTerm:
	case sources == 1:
		*t = from
		return
	default:
		*t = c.variable()
	}
	c.assign(from, *t)
}

// seedCycles reaches the remaining vertices, which hang on cycles that nothing
// enters. Seeding any of them would be right, but one seed in each such cycle
// keeps the sets small. No search reaches the root of a later one, so taking
// the roots in reverse finds just those cycles.
func (c *encoder) seedCycles() {
	mark := func(v int32) bool {
		x := &c.vertices[v]
		if x.value != noTerm || x.role == address || x.isMarked {
			return false
		}
		x.isMarked = true
		c.stack = flat.Push(c.stack, v)
		return true
	}
	c.roots = c.roots[:0]
	for v := range c.graph.Size {
		if mark(v) {
			c.roots = flat.Push(c.roots, v)
		}
		for len(c.stack) > 0 {
			u := c.pop()
			for _, to := range c.graph.Assign.Of(u) {
				if c.vertices[to].role == variable {
					mark(to)
				}
			}
			for _, to := range c.graph.Deref.Of(u) {
				mark(to)
			}
		}
	}
	for _, v := range slices.Backward(c.roots) {
		if c.vertices[v].value == noTerm {
			t := c.variable()
			c.assign(c.constant(), t)
			c.spread(v, t)
		}
	}
}
