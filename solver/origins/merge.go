package origins

import "slices"

// Merge makes some origins one with another, in every set and from now on. That one must not be inert. Their
// cells are joined, and offset edges and watches get the origin that remains in place of them. It must not be
// called during a Solve, and no handle outlasts it.
func (e *Engine) Merge(os []Origin, into Origin) {
	if len(os) == 0 {
		return
	}
	if e.mergedInto == nil {
		e.mergedInto = map[Origin]Origin{}
	}
	for _, o := range os {
		if e.mergedInto[o] = into; e.cells[o] != noNode {
			e.Assign(e.cells[o], e.cells[into])
			e.Assign(e.cells[into], e.cells[o])
		}
	}
	gone, remains := e.Intern(os), e.Intern([]Origin{into})
	renamed := make([]Set, len(e.sets.heads))
	rename := func(s *Set) {
		if renamed[*s] == 0 {
			if renamed[*s] = *s; e.Meets(*s, gone) {
				renamed[*s] = e.sets.union(e.sets.minus(*s, gone), remains)
			}
		}
		*s = renamed[*s]
	}
	for v := range Node(len(e.nodes)) {
		n := &e.nodes[v]
		before := n.set
		rename(&n.inbox)
		if rename(&n.set); n.set != before {
			e.dirty.add(n.rank)
			e.markGrown(v)
		}
	}
	for i := range e.mail {
		rename(&e.mail[i].set)
	}
	for i := range e.uses {
		if seen := &e.uses[i].seen; e.Meets(*seen, gone) {
			*seen = e.sets.minus(*seen, gone)
		}
	}
	e.collect()
}

// Sets returns each set that a node holds, once.
func (e *Engine) Sets() []Set {
	var sets []Set
	seen := make([]bool, len(e.sets.heads))
	for i := range e.nodes {
		if s := e.nodes[i].set; !seen[s] {
			seen[s], sets = true, append(sets, s)
		}
	}
	return sets
}

// Freeze frees all but the solution. Afterwards sets may be read and combined, but nothing may be stated or
// solved. No handle outlasts it.
func (e *Engine) Freeze() {
	e.stats.Edges, e.edges, e.uses, e.mail = len(e.edges)-1, nil, nil, nil
	for s := range e.sets.heads {
		e.sets.heads[s].hubs = [2]Node{noNode, noNode}
	}
	e.collect()
	t := e.sets
	t.heads, t.keys, t.words, t.renamed = slices.Clone(t.heads), slices.Clone(t.keys), slices.Clone(t.words), nil
	*e = Engine{sets: t, nodes: slices.Clone(e.nodes), cells: slices.Clone(e.cells), stats: e.stats}
}
