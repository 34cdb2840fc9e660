package origins

import "github.com/pegaa/pegaa/solver/internal/flat"

// minGarbage is the weight below which sets are not worth collecting.
const minGarbage = 1 << 16

// weight is the table's memory, in units of one block.
func (t *setTable) weight() int { return len(t.keys) + 5*len(t.heads) }

// collectIfDue frees unreachable sets once the table has doubled, and by enough
// to pay for a walk over the roots. No handle may be live in a local variable.
func (e *Engine) collectIfDue() {
	if e.sets.weight() > 2*e.sets.kept+2*len(e.nodes)+minGarbage {
		e.collect()
	}
}

func (e *Engine) collect() {
	t := &e.sets
	t.renamed = flat.Zeroed(t.renamed, len(t.heads))
	renamed := t.renamed
	e.eachRoot(func(s *Set) { renamed[*s] = 1 })
	renamed[0] = 0

	live, end := 1, uint32(0)
	for s := 1; s < len(t.heads); s++ {
		h := t.heads[s]
		// The hubs of single blocks are what all larger hubs are built from.
		isPart := h.count == 1 && h.hubs != [2]Node{noNode, noNode}
		if renamed[s] == 0 && !isPart {
			continue
		}
		keys, words := t.blocks(Set(s))
		copy(t.keys[end:], keys)
		copy(t.words[end:], words)
		h.start = end
		end += h.count
		t.heads[live], renamed[s] = h, Set(live)
		live++
	}
	t.heads, t.keys, t.words = t.heads[:live], t.keys[:end], t.words[:end]
	t.kept = t.weight()
	t.rehash()
	e.eachRoot(func(s *Set) { *s = renamed[*s] })
}

func (e *Engine) eachRoot(visit func(*Set)) {
	for i := range e.nodes {
		visit(&e.nodes[i].set)
		visit(&e.nodes[i].inbox)
	}
	for i := range e.mail {
		visit(&e.mail[i].set)
	}
	for i := range e.uses {
		visit(&e.uses[i].seen)
	}
}
