package ir

import "slices"

// A flowGraph holds what a Builder knows of a function's control flow. Unreachable blocks are
// in none of its lists.
type flowGraph struct {
	order     []BlockID // reverse postorder at first, then with each loop's blocks adjacent
	rank      []int32   // position in order, from 1; 0 if unreachable
	predStart []int32
	preds     []BlockID // one per incoming edge, in the order of Edge.Slot
	idom      []BlockID
	header    []BlockID // of the innermost loop around a block, not counting its own; -1 if none
	loopSize  []int32   // blocks in the loop that a block heads

	cursor []int32
	stack  []BlockID
	outer  []BlockID
}

func (g *flowGraph) analyse(f *Func) {
	g.search(f)
	g.linkPreds(f)
	g.dominate()
	if g.findLoops() {
		g.gatherLoops()
	}
}

func (g *flowGraph) predsOf(b BlockID) []BlockID { return g.preds[g.predStart[b]:g.predStart[b+1]] }

// search finds the reverse postorder. It takes edges last to first, which keeps blocks near
// their source order.
func (g *flowGraph) search(f *Func) {
	g.rank, g.cursor = zeroed(g.rank, len(f.Blocks)), zeroed(g.cursor, len(f.Blocks))
	g.order, g.stack = g.order[:0], append(g.stack[:0], 0)
	g.rank[0] = 1
	for len(g.stack) > 0 {
		b := g.stack[len(g.stack)-1]
		out := f.Out(b)
		if int(g.cursor[b]) == len(out) {
			g.order, g.stack = append(g.order, b), g.stack[:len(g.stack)-1]
			continue
		}
		g.cursor[b]++
		if to := out[len(out)-int(g.cursor[b])].To; g.rank[to] == 0 {
			g.rank[to], g.stack = 1, append(g.stack, to)
		}
	}
	slices.Reverse(g.order)
	for i, b := range g.order {
		g.rank[b] = int32(i + 1)
	}
}

func (g *flowGraph) linkPreds(f *Func) {
	g.predStart = zeroed(g.predStart, len(f.Blocks)+1)
	for _, b := range g.order {
		out := f.Out(b)
		for i := range out {
			out[i].Slot = g.predStart[out[i].To+1]
			g.predStart[out[i].To+1]++
		}
	}
	for b := range f.Blocks {
		g.predStart[b+1] += g.predStart[b]
	}
	g.preds = zeroed(g.preds, int(g.predStart[len(f.Blocks)]))
	for _, b := range g.order {
		for _, e := range f.Out(b) {
			g.preds[g.predStart[e.To]+e.Slot] = b
		}
	}
}

// dominate is the iterative algorithm of Cooper, Harvey and Kennedy.
func (g *flowGraph) dominate() {
	g.idom = zeroed(g.idom, len(g.rank))
	for _, b := range g.order[1:] {
		g.idom[b] = -1
	}
	for again := true; again; {
		changed, cyclic := false, false
		for _, b := range g.order[1:] {
			idom := BlockID(-1)
			// Later predecessors first: each climb then starts where the last one ended.
			for _, p := range slices.Backward(g.predsOf(b)) {
				cyclic = cyclic || g.rank[p] >= g.rank[b]
				if g.idom[p] < 0 {
					continue
				}
				if idom < 0 {
					idom = p
				}
				idom = g.commonDominator(idom, p)
			}
			changed = changed || g.idom[b] != idom
			g.idom[b] = idom
		}
		again = changed && cyclic
	}
}

func (g *flowGraph) commonDominator(a, b BlockID) BlockID {
	for a != b {
		if g.rank[a] > g.rank[b] {
			a = g.idom[a]
		} else {
			b = g.idom[b]
		}
	}
	return a
}

// findLoops finds the natural loops, inner ones first, and reports whether there is any.
func (g *flowGraph) findLoops() (found bool) {
	g.header, g.loopSize = zeroed(g.header, len(g.rank)), zeroed(g.loopSize, len(g.rank))
	g.outer = zeroed(g.outer, len(g.rank))
	for _, b := range g.order {
		g.header[b], g.outer[b] = -1, b
	}
	for _, h := range slices.Backward(g.order) {
		g.stack = g.stack[:0]
		for _, p := range g.predsOf(h) {
			if g.rank[p] >= g.rank[h] && g.commonDominator(p, h) == h {
				g.stack = append(g.stack, p)
				g.loopSize[h], found = 1, true
			}
		}
		for len(g.stack) > 0 {
			b := g.outermost(g.stack[len(g.stack)-1])
			g.stack = g.stack[:len(g.stack)-1]
			if b != h {
				g.header[b], g.outer[b] = h, h
				g.loopSize[h] += max(g.loopSize[b], 1)
				g.stack = append(g.stack, g.predsOf(b)...)
			}
		}
	}
	return found
}

// outermost returns the header of the largest loop found so far around b, or b.
func (g *flowGraph) outermost(b BlockID) BlockID {
	for g.outer[b] != b {
		g.outer[b] = g.outer[g.outer[b]]
		b = g.outer[b]
	}
	return b
}

// gatherLoops moves the blocks of each loop next to its header, keeping their order otherwise.
func (g *flowGraph) gatherLoops() {
	top := int32(0)
	for _, b := range g.order {
		free := &top
		if h := g.header[b]; h >= 0 {
			free = &g.cursor[h]
		}
		g.rank[b], g.cursor[b] = *free+1, *free+1
		*free += max(g.loopSize[b], 1)
	}
	g.stack = append(g.stack[:0], g.order...)
	for _, b := range g.stack {
		g.order[g.rank[b]-1] = b
	}
}
