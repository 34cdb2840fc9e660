package origins

import (
	"math/bits"

	"github.com/pegaa/pegaa/solver/internal/flat"
)

// A rankSet is a bit set with a summary level, so that finding the next member
// stays cheap when there are few.
type rankSet struct {
	words   []uint64
	summary []uint64 // bit i is set if words[i] is not zero
	size    int
}

func (r *rankSet) reset(n int) {
	r.words = flat.Zeroed(r.words, n>>6+1)
	r.summary = flat.Zeroed(r.summary, n>>12+1)
	r.size = 0
}

// extend makes room for ranks up to n.
func (r *rankSet) extend(n int) {
	for n>>6 >= len(r.words) {
		r.words = append(r.words, 0)
		if n>>12 >= len(r.summary) {
			r.summary = append(r.summary, 0)
		}
	}
}

func (r *rankSet) has(i int32) bool { return r.words[i>>6]>>(i&63)&1 != 0 }

func (r *rankSet) add(i int32) {
	if !r.has(i) {
		r.words[i>>6] |= 1 << (i & 63)
		r.summary[i>>12] |= 1 << (i >> 6 & 63)
		r.size++
	}
}

// remove takes out a member.
func (r *rankSet) remove(i int32) {
	r.size--
	if r.words[i>>6] &^= 1 << (i & 63); r.words[i>>6] == 0 {
		r.summary[i>>12] &^= 1 << (i >> 6 & 63)
	}
}

// next returns the least member from i on, or -1.
func (r *rankSet) next(i int32) int32 {
	if r.size == 0 {
		return -1
	}
	if w := r.words[i>>6] >> (i & 63); w != 0 {
		return i + int32(bits.TrailingZeros64(w))
	}
	from := int(i>>6) + 1
	mask := ^uint64(0) << (from & 63)
	for s := from >> 6; s < len(r.summary); s++ {
		if w := r.summary[s] & mask; w != 0 {
			at := s<<6 + bits.TrailingZeros64(w)
			return int32(at<<6 + bits.TrailingZeros64(r.words[at]))
		}
		mask = ^uint64(0)
	}
	return -1
}
