package sparse

import (
	"iter"
	"math/bits"
	"slices"
)

// Lowest returns the first member of a block.
func Lowest(key uint32, word uint64) int32 {
	return int32(key<<6) + int32(bits.TrailingZeros64(word))
}

// Members yields the members of a set in ascending order.
func Members(keys []uint32, words []uint64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, key := range keys {
			for w := words[i]; w != 0; w &= w - 1 {
				if !yield(Lowest(key, w)) {
					return
				}
			}
		}
	}
}

// Has reports whether n is in a set.
func Has(keys []uint32, words []uint64, n int32) bool {
	i, ok := slices.BinarySearch(keys, uint32(n)>>6)
	return ok && words[i]>>(n&63)&1 != 0
}

// Meet reports whether two sets have a member in common.
func Meet(aKeys []uint32, aWords []uint64, bKeys []uint32, bWords []uint64) bool {
	if len(aKeys) > len(bKeys) {
		aKeys, aWords, bKeys, bWords = bKeys, bWords, aKeys, aWords
	}
	j := 0
	for i, key := range aKeys {
		if j = Seek(bKeys, j, key); j == len(bKeys) {
			break
		}
		if bKeys[j] == key && aWords[i]&bWords[j] != 0 {
			return true
		}
	}
	return false
}

// Keep intersects the first set with the second, in place.
func Keep(aKeys []uint32, aWords []uint64, bKeys []uint32, bWords []uint64) ([]uint32, []uint64) {
	n, j := 0, 0
	for i, key := range aKeys {
		if j = Seek(bKeys, j, key); j < len(bKeys) && bKeys[j] == key && aWords[i]&bWords[j] != 0 {
			aKeys[n], aWords[n] = key, aWords[i]&bWords[j]
			n++
		}
	}
	return aKeys[:n], aWords[:n]
}

// Seek returns the first index from i on whose key is at least key. It gallops,
// so that walking a short list against a long one skips most of the long one.
func Seek(keys []uint32, i int, key uint32) int {
	if i >= len(keys) || keys[i] >= key {
		return i
	}
	return gallop(keys, i, key)
}

func gallop(keys []uint32, i int, key uint32) int {
	step := 1
	for i+step < len(keys) && keys[i+step] < key {
		i += step
		step *= 2
	}
	if step == 1 {
		return i + 1
	}
	at, _ := slices.BinarySearch(keys[i+1:min(i+step, len(keys))], key)
	return i + 1 + at
}

// An Accumulator builds the union of blocks that come in any order. It is a
// dense bit set that knows which of its words are in use.
type Accumulator struct {
	words []uint64
	used  []uint64 // bit k is set if words[k] is not zero
}

// Extend makes room for the keys below n.
func (a *Accumulator) Extend(n int) {
	for len(a.words) < n {
		a.words = append(a.words, make([]uint64, 64)...)
		a.used = append(a.used, 0)
	}
}

// Add takes in a block, whose word must not be zero.
func (a *Accumulator) Add(key uint32, word uint64) {
	a.words[key] |= word
	a.used[key>>6] |= 1 << (key & 63)
}

// Len returns the number of blocks in the union.
func (a *Accumulator) Len() int {
	count := 0
	for _, used := range a.used {
		count += bits.OnesCount64(used)
	}
	return count
}

// Drain yields the blocks of the union in order, and removes them.
func (a *Accumulator) Drain(yield func(key uint32, word uint64) bool) {
	for i := range a.used {
		for a.used[i] != 0 {
			key := Lowest(uint32(i), a.used[i])
			word := a.words[key]
			a.used[i] &= a.used[i] - 1
			a.words[key] = 0
			if !yield(uint32(key), word) {
				return
			}
		}
	}
}
