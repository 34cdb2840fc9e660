package symex

import (
	"bytes"
	"math"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A ranking numbers the known texts that input is compared with, in their order and with room
// between them. Comparing input with them then narrows one number to ranges. Adding to it leaves
// its copies as they were.
type ranking []rankedText

type rankedText struct {
	text []byte
	rank int64
}

const maxRank = 1 << 62

// Of returns the rank of a text. It fails when there is no room left between its neighbours.
func (k *ranking) Of(b []byte) (int64, bool) {
	i, found := slices.BinarySearchFunc(*k, b, func(t rankedText, b []byte) int { return bytes.Compare(t.text, b) })
	if found {
		return (*k)[i].rank, true
	}
	lo, hi, rank := int64(0), int64(maxRank), int64(0)
	if i > 0 {
		lo = (*k)[i-1].rank
	}
	if i < len(*k) {
		hi = (*k)[i].rank
	}
	for i, c := range b[:min(len(b), 4)] {
		rank |= int64(c) << (54 - 8*i)
	}
	if len(b) > 0 && (rank <= lo+1 || rank >= hi-1) {
		if rank = lo + (hi-lo)/2; hi-lo < 4 {
			return 0, false
		}
	}
	*k = slices.Insert(slices.Clip(*k), i, rankedText{bytes.Clone(b), rank})
	return rank, true
}

// after returns the rank of the first text that sorts after all those with a prefix.
func (k *ranking) after(prefix []byte) (int64, bool) {
	next := bytes.Clone(prefix)
	for len(next) > 0 && next[len(next)-1] == math.MaxUint8 {
		next = next[:len(next)-1]
	}
	if len(next) == 0 {
		return maxRank + 1, true
	}
	next[len(next)-1]++
	return k.Of(next)
}

// from returns the index of the first text that has at least some rank.
func (k ranking) from(rank int64) int {
	i, _ := slices.BinarySearchFunc(k, rank, func(t rankedText, rank int64) int { return int(ir.Bool(t.rank > rank) - ir.Bool(t.rank < rank)) })
	return i
}

func (k ranking) textOf(rank int64) ([]byte, bool) {
	if i := k.from(rank); i < len(k) && k[i].rank == rank {
		return k[i].text, true
	}
	return nil, false
}
