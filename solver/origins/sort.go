package origins

import (
	"math"
	"slices"

	"github.com/pegaa/pegaa/solver/internal/flat"
)

// effort measures the work done so far, in steps comparable to one node or edge
// of a sort.
func (e *Engine) effort() int {
	return e.stats.Visits + e.stats.Sends + e.linked + e.sets.wordsRead/4
}

// sortIfDue sorts the graph if its order is spoilt, and enough work has been
// done since the last sort that sorting stays a bounded share of the whole.
func (e *Engine) sortIfDue() {
	cost := len(e.order) + len(e.edges)
	if e.hasOffsets { // it takes a second walk, and leaves the cycles through offset edges as they are
		cost *= 4
	}
	if e.unsorted && 2*(e.effort()-e.sortedAt) >= cost {
		e.sort()
	}
}

// sort collapses the cycles of assignments and ranks what remains.
func (e *Engine) sort() {
	s := &e.sorter
	for _, n := range e.order {
		if uses := e.nodes[n].uses; e.uses[uses].next != 0 {
			e.shareUses(n)
		}
	}
	s.components(e, false)
	start := int32(0)
	for _, end := range s.ends {
		if end-start > 1 {
			e.collapse(s.found[start:end])
		}
		start = end
	}
	if len(s.ends) < len(s.found) {
		for i := range e.nodes {
			e.nodes[i].rep = e.nodes[e.nodes[i].rep].rep
		}
	}
	e.rerank()
	e.packEdges()
	if e.hasOffsets {
		s.components(e, true)
		e.rerank()
		e.markLoops()
	}
	e.unsorted, e.sortedAt = false, e.effort()
}

// rerank orders the representatives by the components last found.
func (e *Engine) rerank() {
	s := &e.sorter
	s.waiting = s.waiting[:0]
	for rank := e.dirty.next(0); rank >= 0; rank = e.dirty.next(rank + 1) {
		s.waiting = flat.Push(s.waiting, e.nodes[e.order[rank]].rep)
	}
	e.order = e.order[:0]
	for _, n := range slices.Backward(s.found) {
		if e.nodes[n].rep == n {
			e.nodes[n].rank = int32(len(e.order))
			e.order = append(e.order, n)
		}
	}
	e.dirty.reset(len(e.order))
	for _, n := range s.waiting {
		e.dirty.add(e.nodes[n].rank)
	}
}

func (e *Engine) markLoops() {
	e.loops = flat.Zeroed(e.loops, len(e.order))
	last, i := len(e.order)-1, 0
	for _, end := range e.sorter.ends {
		for ; i < int(end); i++ {
			e.loops[last-i] = int32(len(e.order)) - end
		}
	}
}

// collapse merges the nodes of a cycle into the one with the largest set.
func (e *Engine) collapse(cycle []Node) {
	rep := cycle[0]
	for _, v := range cycle {
		if e.Len(e.nodes[v].set) > e.Len(e.nodes[rep].set) {
			rep = v
		}
	}
	for _, v := range cycle {
		e.nodes[v].rep = rep
	}
	r := &e.nodes[rep]
	for _, v := range cycle {
		if v == rep {
			continue
		}
		n := &e.nodes[v]
		if n.set != r.set {
			e.send(rep, n.set)
			e.sendOn(n, r.set)
		}
		for _, s := range e.takeInbox(n) {
			e.send(rep, s)
		}
		if n.out != 0 {
			last := n.out
			for e.edges[last].next != 0 {
				last = e.edges[last].next
			}
			e.edges[last].next, r.out = r.out, n.out
		}
		r.uses = e.joinUses(n.uses, r.uses)
		r.offsets = e.joinUses(n.offsets, r.offsets)
		*n = node{rep: rep}
	}
	e.stats.Collapsed += len(cycle) - 1
	if r.set != 0 {
		e.dirty.add(r.rank)
		e.markGrown(rep)
	}
}

func (e *Engine) joinUses(front, back int32) int32 {
	if front == 0 {
		return back
	}
	last := front
	for e.uses[last].next != 0 {
		last = e.uses[last].next
	}
	e.uses[last].next = back
	return front
}

// packEdges lays the edges out in visiting order, without loops or duplicates.
func (e *Engine) packEdges() {
	s := &e.sorter
	packed := append(flat.Reserve(s.spare[:0], len(e.edges)), edge{})
	lastFrom := flat.Zeroed(s.low, len(e.nodes))
	for _, v := range e.order {
		mark, first := int32(v)+1, len(packed)
		lastFrom[v] = mark
		for i := e.nodes[v].out; i != 0; i = e.edges[i].next {
			if to := e.nodes[e.edges[i].to].rep; lastFrom[to] != mark {
				lastFrom[to] = mark
				packed = append(packed, edge{to, int32(len(packed) + 1)})
			}
		}
		e.nodes[v].out = 0
		if len(packed) > first {
			e.nodes[v].out, packed[len(packed)-1].next = int32(first), 0
		}
	}
	e.edges, s.spare = packed, e.edges
}

// A sorter holds the scratch memory of a sort.
type sorter struct {
	found []Node  // components, sinks first, each in postorder
	ends  []int32 // where each component ends in found

	low     []int32 // 0 if not reached yet, placed once in found
	path    []frame
	open    []Node // finished, but their component is not
	waiting []Node
	spare   []edge
}

type frame struct {
	node         Node
	number       int32
	edge, offset int32 // the next to follow
}

const placed = math.MaxInt32

// components finds the strongly connected components, by Tarjan's method with
// Nuutila's stack of finished nodes.
func (s *sorter) components(e *Engine, withOffsets bool) {
	s.low = flat.Zeroed(s.low, len(e.nodes))
	s.found, s.ends = flat.Reserve(s.found[:0], len(e.order)), flat.Reserve(s.ends[:0], len(e.order))
	number := int32(0)
	enter := func(v Node) {
		number++
		s.low[v] = number
		f := frame{node: v, number: number, edge: e.nodes[v].out}
		if withOffsets {
			f.offset = e.nodes[v].offsets
		}
		s.path = flat.Push(s.path, f)
	}
	for _, root := range slices.Backward(e.order) {
		if s.low[root] == 0 {
			enter(root)
		}
		for len(s.path) > 0 {
			f := &s.path[len(s.path)-1]
			var to Node
			switch {
			case f.edge != 0:
				to, f.edge = e.edges[f.edge].to, e.edges[f.edge].next
			case f.offset != 0:
				to, f.offset = e.nodes[e.uses[f.offset].other].rep, e.uses[f.offset].next
			default:
				s.leave()
				continue
			}
			if s.low[to] == 0 {
				enter(to)
			} else {
				s.low[f.node] = min(s.low[f.node], s.low[to])
			}
		}
	}
}

func (s *sorter) leave() {
	f := s.path[len(s.path)-1]
	s.path = s.path[:len(s.path)-1]
	if s.low[f.node] < f.number {
		s.open = flat.Push(s.open, f.node)
		parent := s.path[len(s.path)-1].node
		s.low[parent] = min(s.low[parent], s.low[f.node])
		return
	}
	first := len(s.open)
	for first > 0 && s.low[s.open[first-1]] >= f.number {
		first--
		s.low[s.open[first]] = placed
	}
	s.low[f.node] = placed
	s.found = append(append(s.found, s.open[first:]...), f.node)
	s.ends = append(s.ends, int32(len(s.found)))
	s.open = s.open[:first]
}
