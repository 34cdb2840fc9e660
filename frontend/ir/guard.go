package ir

// Guards tells where in a function a pointer cannot be null, because every path there has
// tested it or accessed it. Its zero value is ready for Reset.
type Guards struct {
	f           *Func
	enter, size []int32 // each block's span in a preorder walk of the dominator tree
	preds       []int32
	first       []int32 // per value: its first link
	links       []link  // blocks from whose start a value is not null
}

// Reset starts on f, and finds its tests for null.
func (g *Guards) Reset(f *Func) {
	n := len(f.Blocks)
	g.f, g.first, g.links = f, zeroed(g.first, len(f.Instrs)), append(g.links[:0], link{})
	g.enter, g.size, g.preds = zeroed(g.enter, n), zeroed(g.size, n), zeroed(g.preds, n)
	for b := n - 1; b >= 0; b-- {
		if g.size[b]++; b > 0 {
			g.enter[b] = g.size[f.Blocks[b].Idom] + 1 // so far relative to its dominator
			g.size[f.Blocks[b].Idom] += g.size[b]
		}
	}
	for b := 1; b < n; b++ {
		g.enter[b] += g.enter[f.Blocks[b].Idom]
	}
	for _, e := range f.Edges {
		g.preds[e.To]++
	}
	for b, block := range f.Blocks {
		if branch := &f.Instrs[block.End-1]; branch.Op == OpBranch {
			if pointer, whenNull, ok := f.NullTest(branch.A); ok {
				if to := f.Out(BlockID(b))[Bool(whenNull)].To; g.preds[to] == 1 {
					g.Assume(pointer, to)
				}
			}
		}
	}
}

// Assume records that v is not null in block b and in the blocks that b dominates. Callers that
// go through the instructions in order may call it in the middle of b.
func (g *Guards) Assume(v Value, b BlockID) {
	if v > 0 {
		g.links = append(g.links, link{int32(b), g.first[v]})
		g.first[v] = int32(len(g.links) - 1)
	}
}

// NotNull reports whether v is known not to be null in block b.
func (g *Guards) NotNull(v Value, b BlockID) bool {
	// A value that is used in a great many branches is not worth a quadratic search.
	for l, tries := g.first[max(v, 0)], 64; l != 0 && tries > 0; l, tries = g.links[l].next, tries-1 {
		if g.Dominates(BlockID(g.links[l].item), b) {
			return true
		}
	}
	return false
}

// Dominates reports whether every path to block b goes through block a.
func (g *Guards) Dominates(a, b BlockID) bool {
	return uint32(g.enter[b]-g.enter[a]) < uint32(g.size[a])
}
