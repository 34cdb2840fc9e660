package origins

import (
	"math/bits"
	"slices"

	"github.com/pegaa/pegaa/solver/internal/flat"
	"github.com/pegaa/pegaa/solver/internal/sparse"
)

// A setHead describes an interned set, whose blocks are in the form of package
// sparse.
type setHead struct {
	sketch uint64 // a Bloom filter of one word; sets that meet share a bit
	start  uint32
	count  uint32 // blocks
	size   uint32 // origins
	hash   uint32
	stamp  uint32  // the last n-ary union that took this set in
	hubs   [2]Node // by useLoad and useStore; noNode until needed
}

// A setTable interns sets. An operation builds its result at the end of keys
// and words, and seal either keeps it there or finds its earlier copy.
type setTable struct {
	heads []setHead
	keys  []uint32
	words []uint64
	slots []Set // open addressing; 0 is a free slot
	memo  []memoEntry

	sum       sparse.Accumulator
	stamp     uint32
	kept      int // weight() after the last collection
	wordsRead int
}

const (
	minSlots = 1 << 8
	maxMemo  = 1 << 20
)

func (t *setTable) reset() {
	t.heads = append(t.heads[:0], setHead{})
	t.keys, t.words = t.keys[:0], t.words[:0]
	t.kept, t.wordsRead = 0, 0
	t.rehash()
}

func (t *setTable) blocks(s Set) ([]uint32, []uint64) {
	h := &t.heads[s]
	return t.keys[h.start : h.start+h.count], t.words[h.start : h.start+h.count]
}

// open returns room for a result of up to n blocks.
func (t *setTable) open(n int) ([]uint32, []uint64) {
	t.keys, t.words = flat.Reserve(t.keys, n), flat.Reserve(t.words, n)
	end := len(t.keys)
	return t.keys[end : end+n], t.words[end : end+n]
}

// seal interns the first n blocks of the room that open returned.
func (t *setTable) seal(n int) Set {
	if n == 0 {
		return 0
	}
	start := len(t.keys)
	keys, words := t.keys[start:start+n], t.words[start:start+n]
	var hash, sketch uint64
	size := 0
	for i, w := range words {
		salt := (uint64(keys[i]) + 1) * 0x9e3779b97f4a7c15
		hi, lo := bits.Mul64(w^salt, 0xd6e8feb86659fd93)
		hash += hi ^ lo
		sketch |= bits.RotateLeft64(w, int(salt>>58))
		size += bits.OnesCount64(w)
	}
	short := uint32(hash ^ hash>>32)

	mask := uint32(len(t.slots) - 1)
	slot := short & mask
	for ; t.slots[slot] != 0; slot = (slot + 1) & mask {
		if s := t.slots[slot]; t.heads[s].hash == short {
			if k, w := t.blocks(s); slices.Equal(w, words) && slices.Equal(k, keys) {
				return s
			}
		}
	}
	s := Set(len(t.heads))
	t.slots[slot] = s
	t.keys, t.words = t.keys[:start+n], t.words[:start+n]
	t.heads = flat.Push(t.heads, setHead{
		sketch: sketch, start: uint32(start), count: uint32(n), size: uint32(size),
		hash: short, hubs: [2]Node{noNode, noNode},
	})
	if 2*len(t.heads) > len(t.slots) {
		t.rehash()
	}
	return s
}

// block interns a set of one block.
func (t *setTable) block(key uint32, word uint64) Set {
	keys, words := t.open(1)
	keys[0], words[0] = key, word
	return t.seal(1)
}

// rehash sizes the index and the memo for the present sets, and empties the memo.
func (t *setTable) rehash() {
	size := max(minSlots, 2<<bits.Len(uint(len(t.heads))))
	t.slots = flat.Zeroed(t.slots, size)
	t.memo = flat.Zeroed(t.memo, min(size/2, maxMemo))
	mask := uint32(size - 1)
	for s := 1; s < len(t.heads); s++ {
		slot := t.heads[s].hash & mask
		for t.slots[slot] != 0 {
			slot = (slot + 1) & mask
		}
		t.slots[slot] = Set(s)
	}
}

type operation int32

const (
	opUnion operation = iota + 1
	opMinus
	opShift
)

type memoKey struct {
	op operation
	a  Set
	b  int32 // a set, or the label of a shift
}

// The memo is direct-mapped: a new entry replaces whatever had its place.
type memoEntry struct {
	memoKey
	result Set
}

func (t *setTable) memoFor(k memoKey) *memoEntry {
	h := (uint64(k.a)<<32 | uint64(uint32(k.b)) ^ uint64(k.op)<<30) * 0x9e3779b97f4a7c15
	return &t.memo[h>>40&uint64(len(t.memo)-1)]
}

func (t *setTable) remember(k memoKey, result Set) Set {
	*t.memoFor(k) = memoEntry{k, result}
	return result
}
