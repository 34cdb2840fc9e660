package origins

import (
	"iter"

	"github.com/pegaa/pegaa/solver/internal/sparse"
)

// SetOf returns the origins of n, as of the last Solve.
func (e *Engine) SetOf(n Node) Set { return e.nodes[e.nodes[n].rep].set }

// Len returns the number of origins in s.
func (e *Engine) Len(s Set) int { return int(e.sets.heads[s].size) }

// Origins yields the members of s in ascending order.
func (e *Engine) Origins(s Set) iter.Seq[Origin] {
	return func(yield func(Origin) bool) {
		for o := range sparse.Members(e.sets.blocks(s)) {
			if !yield(Origin(o)) {
				return
			}
		}
	}
}

// Blocks returns s in the engine's own form, which must not be changed: the set
// has origin 64*keys[i]+j for each bit j of words[i], and the keys ascend.
func (e *Engine) Blocks(s Set) (keys []uint32, words []uint64) { return e.sets.blocks(s) }

// Has reports whether o is in s.
func (e *Engine) Has(s Set, o Origin) bool {
	keys, words := e.sets.blocks(s)
	return sparse.Has(keys, words, int32(o))
}

// Meets reports whether a and b have an origin in common.
func (e *Engine) Meets(a, b Set) bool {
	t := &e.sets
	if t.heads[a].sketch&t.heads[b].sketch == 0 {
		return false
	}
	if a == b {
		return true
	}
	aKeys, aWords := t.blocks(a)
	bKeys, bWords := t.blocks(b)
	return sparse.Meet(aKeys, aWords, bKeys, bWords)
}

// Union returns the union of the sets. It is not for concurrent use.
func (e *Engine) Union(sets ...Set) Set { return e.sets.unionAll(sets) }

// Minus returns the origins of a that are not in b. It is not for concurrent use.
func (e *Engine) Minus(a, b Set) Set { return e.sets.minus(a, b) }

// Intern returns the set of the given origins, which may come in any order and
// repeat. It is not for concurrent use.
func (e *Engine) Intern(os []Origin) Set {
	t := &e.sets
	t.sum.Extend(len(e.cells)>>6 + 1)
	for _, o := range os {
		t.sum.Add(uint32(o)>>6, 1<<(o&63))
	}
	return t.internSum()
}
