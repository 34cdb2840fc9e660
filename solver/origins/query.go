package origins

import (
	"iter"
	"math/bits"
)

// SetOf returns the origins of n, as of the last Solve.
func (e *Engine) SetOf(n Node) Set { return e.nodes[e.nodes[n].rep].set }

// Len returns the number of origins in s.
func (e *Engine) Len(s Set) int { return int(e.sets.heads[s].size) }

// Origins yields the members of s in ascending order.
func (e *Engine) Origins(s Set) iter.Seq[Origin] {
	return func(yield func(Origin) bool) {
		keys, words := e.sets.blocks(s)
		for i, key := range keys {
			for w := words[i]; w != 0; w &= w - 1 {
				if !yield(lowest(key, w)) {
					return
				}
			}
		}
	}
}

// lowest returns the first origin of a block.
func lowest(key uint32, word uint64) Origin {
	return Origin(key<<6) + Origin(bits.TrailingZeros64(word))
}

// Has reports whether o is in s.
func (e *Engine) Has(s Set, o Origin) bool {
	keys, words := e.sets.blocks(s)
	key := uint32(o) >> 6
	i := seek(keys, 0, key)
	return i < len(keys) && keys[i] == key && words[i]>>(o&63)&1 != 0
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
	if t.heads[a].count > t.heads[b].count {
		a, b = b, a
	}
	aKeys, aWords := t.blocks(a)
	bKeys, bWords := t.blocks(b)
	j := 0
	for i, key := range aKeys {
		if j = seek(bKeys, j, key); j == len(bKeys) {
			break
		}
		if bKeys[j] == key && aWords[i]&bWords[j] != 0 {
			return true
		}
	}
	return false
}

// Union returns the union of the sets. It is not for concurrent use.
func (e *Engine) Union(sets ...Set) Set { return e.sets.unionAll(sets) }

// Intern returns the set of the given origins, which may come in any order and
// repeat. It is not for concurrent use.
func (e *Engine) Intern(os []Origin) Set {
	t := &e.sets
	t.sum.extend(len(e.cells)>>6 + 1)
	for _, o := range os {
		t.sum.add(uint32(o)>>6, 1<<(o&63))
	}
	return t.internSum()
}
