package graphfile

import (
	"bytes"
	"hash/maphash"
	"math/bits"

	"github.com/pegaa/pegaa/solver"
	"github.com/pegaa/pegaa/solver/internal/flat"
)

// A nameTable numbers names. With millions of them it takes a fraction of the
// time and memory of a map, and gives the garbage collector nothing to scan.
type nameTable struct {
	text   []byte
	ends   []uint32 // the name of v is text[ends[v]:ends[v+1]]
	groups []group  // open addressing
	seed   maphash.Seed
	sink   uint64 // keeps the loads of prefetch from being optimised away
}

// A group has up to eight vertices, and a byte of each one's hash. The bytes are
// compared all at once, which spares the processor a wrong guess per probe.
type group struct {
	tags     uint64 // the top bit is set in the bytes that are in use
	vertices [8]solver.Vertex
}

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
	maxLoad  = 7 // names per group
)

func newNameTable() nameTable {
	return nameTable{ends: []uint32{0}, groups: make([]group, 64), seed: maphash.MakeSeed()}
}

func (t *nameTable) len() int { return len(t.ends) - 1 }

func (t *nameTable) name(v solver.Vertex) []byte { return t.text[t.ends[v]:t.ends[v+1]] }

func (t *nameTable) hash(name []byte) uint64 { return maphash.Bytes(t.seed, name) }

// home returns the first group to search for a hash.
func (t *nameTable) home(hash uint64) int {
	return int(uint64(uint32(hash)) * uint64(len(t.groups)) >> 32)
}

func (t *nameTable) after(i int) int {
	if i++; i == len(t.groups) {
		return 0
	}
	return i
}

func tagOf(hash uint64) uint64 { return hash>>56 | 0x80 }

// prefetch brings the place of a name into the cache.
func (t *nameTable) prefetch(hash uint64) {
	g := &t.groups[t.home(hash)]
	t.sink += g.tags + uint64(g.vertices[7])
}

func (t *nameTable) find(name []byte, hash uint64) (solver.Vertex, bool) {
	for i := t.home(hash); ; i = t.after(i) {
		g := &t.groups[i]
		differ := g.tags ^ tagOf(hash)*lowBits
		for match := (differ - lowBits) &^ differ & highBits; match != 0; match &= match - 1 {
			if v := g.vertices[bits.TrailingZeros64(match)>>3&7]; bytes.Equal(t.name(v), name) {
				return v, true
			}
		}
		if g.tags&highBits != highBits {
			return 0, false
		}
	}
}

// add numbers a name that is not in the table.
func (t *nameTable) add(name []byte, hash uint64) solver.Vertex {
	v := solver.Vertex(t.len())
	if int(v) == maxLoad*len(t.groups) {
		t.resize(2 * len(t.groups))
	}
	t.text = append(flat.Reserve(t.text, len(name)), name...)
	t.ends = flat.Push(t.ends, uint32(len(t.text)))
	t.place(v, hash)
	return v
}

func (t *nameTable) place(v solver.Vertex, hash uint64) {
	for i := t.home(hash); ; i = t.after(i) {
		g := &t.groups[i]
		if free := ^g.tags & highBits; free != 0 {
			at := bits.TrailingZeros64(free) >> 3 & 7
			g.tags |= tagOf(hash) << (8 * at)
			g.vertices[at] = v
			return
		}
	}
}

// reserve makes room for more names of so many bytes in all.
func (t *nameTable) reserve(names, bytes int) {
	t.text, t.ends = flat.Reserve(t.text, bytes), flat.Reserve(t.ends, 2*names)
	if groups := (t.len() + names) / (maxLoad - 1); groups > len(t.groups) {
		t.resize(groups)
	}
}

func (t *nameTable) resize(groups int) {
	t.groups = flat.Zeroed([]group(nil), groups)
	var hashes [64]uint64
	for first := 0; first < t.len(); first += len(hashes) {
		batch := hashes[:min(len(hashes), t.len()-first)]
		for i := range batch {
			batch[i] = t.hash(t.name(solver.Vertex(first + i)))
		}
		for _, hash := range batch {
			t.prefetch(hash)
		}
		for i, hash := range batch {
			t.place(solver.Vertex(first+i), hash)
		}
	}
}
