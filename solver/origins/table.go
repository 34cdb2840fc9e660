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
	digest
	start uint32
	count uint32  // blocks
	stamp uint32  // the last n-ary union that took this set in
	hubs  [2]Node // by useLoad and useStore; noNode until needed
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
	renamed   []Set // scratch for collecting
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

// A digest sums up the blocks of a set. Each block counts on its own, so a set
// that differs from another in few blocks gets its digest from just those.
type digest struct {
	sketch uint64 // a Bloom filter of one word; sets that meet share a bit
	hash   uint32
	size   uint32 // origins
}

func salt(key uint32) uint64 { return (uint64(key) + 1) * 0x9e3779b97f4a7c15 }

func blockHash(key uint32, word uint64) uint32 {
	hi, lo := bits.Mul64(word^salt(key), 0xd6e8feb86659fd93)
	return uint32((hi ^ lo) >> 16)
}

func (d digest) with(key uint32, word uint64) digest {
	return digest{
		sketch: d.sketch | bits.RotateLeft64(word, int(salt(key)>>58)),
		hash:   d.hash + blockHash(key, word),
		size:   d.size + uint32(bits.OnesCount64(word)),
	}
}

// without takes out a block that a larger one is about to replace.
func (d digest) without(key uint32, word uint64) digest {
	return digest{d.sketch, d.hash - blockHash(key, word), d.size - uint32(bits.OnesCount64(word))}
}

// seal interns the first n blocks of the room that open returned.
func (t *setTable) seal(n int) Set {
	var d digest
	keys, words := t.open(n)
	for i, w := range words {
		d = d.with(keys[i], w)
	}
	return t.sealAs(n, d)
}

// sealAs is seal for blocks whose digest is known.
func (t *setTable) sealAs(n int, d digest) Set {
	if n == 0 {
		return 0
	}
	start := len(t.keys)
	keys, words := t.open(n)
	mask := uint32(len(t.slots) - 1)
	slot := d.hash & mask
	for ; t.slots[slot] != 0; slot = (slot + 1) & mask {
		if s := t.slots[slot]; t.heads[s].digest == d {
			if k, w := t.blocks(s); slices.Equal(w, words) && slices.Equal(k, keys) {
				return s
			}
		}
	}
	s := Set(len(t.heads))
	t.slots[slot] = s
	t.keys, t.words = t.keys[:start+n], t.words[:start+n]
	t.heads = flat.Push(t.heads, setHead{
		digest: d, start: uint32(start), count: uint32(n), hubs: [2]Node{noNode, noNode},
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
	t.memo = flat.Zeroed(t.memo, min(size/4, maxMemo))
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
