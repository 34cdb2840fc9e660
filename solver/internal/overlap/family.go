package overlap

import (
	"iter"

	"github.com/pegaa/pegaa/solver/internal/flat"
	"github.com/pegaa/pegaa/solver/internal/sparse"
)

// A Label names a set of a Family. Most sets have a single element, and are
// not stored: their label is that element plus firstSingle. The wide sets, with
// several elements, have negative labels.
type Label int32

const (
	// Unrelated is the empty set, which does not even meet itself.
	Unrelated Label = iota
	// Alone relates a vertex to itself only.
	Alone
	firstSingle
)

// Single returns the label of the set that has just this element.
func Single(element int32) Label { return firstSingle + Label(element) }

func (l Label) element() int32 { return int32(l - firstSingle) }
func (l Label) wide() int32    { return int32(^l) }

// A Family holds distinct sets.
type Family struct {
	shared   int32 // the elements below this may be in wide sets
	elements int32
	starts   []uint32 // of each wide set in keys and words, then the end
	keys     []uint32
	words    []uint64
}

// NewFamily returns a family for sets of the elements from 0 to n-1.
func NewFamily(n int) *Family {
	return &Family{shared: int32(n), elements: int32(n), starts: []uint32{0}}
}

// Private returns a set that meets no other.
func (f *Family) Private() Label {
	f.elements++
	return Single(f.elements - 1)
}

// Add copies a set that is not empty, given in the form of package sparse.
func (f *Family) Add(keys []uint32, words []uint64) Label {
	if len(words) == 1 && words[0]&(words[0]-1) == 0 {
		return Single(sparse.Lowest(keys[0], words[0]))
	}
	f.keys = append(flat.Reserve(f.keys, len(keys)), keys...)
	f.words = append(flat.Reserve(f.words, len(words)), words...)
	f.starts = flat.Push(f.starts, uint32(len(f.keys)))
	return ^Label(f.wideSets() - 1)
}

func (f *Family) wideSets() int32 { return int32(len(f.starts) - 1) }

func (f *Family) blocks(wide int32) ([]uint32, []uint64) {
	start, end := f.starts[wide], f.starts[wide+1]
	return f.keys[start:end], f.words[start:end]
}

func (f *Family) members(wide int32) iter.Seq[int32] { return sparse.Members(f.blocks(wide)) }

// meet reports whether two sets meet. Neither is Unrelated or Alone.
func (f *Family) meet(a, b Label) bool {
	if a > b {
		a, b = b, a
	}
	if a >= firstSingle || a == b {
		return a == b
	}
	aKeys, aWords := f.blocks(a.wide())
	if b >= firstSingle {
		return sparse.Has(aKeys, aWords, b.element())
	}
	bKeys, bWords := f.blocks(b.wide())
	return sparse.Meet(aKeys, aWords, bKeys, bWords)
}

type block struct {
	word uint64
	key  uint32
}

// A holderIndex tells which sets of a list hold an element, as a sparse bit set
// of positions in that list.
type holderIndex struct {
	holders flat.Lists[block]
	lastKey []uint32 // by element: one more than the key of its last block
}

// build indexes the wide sets in list, for the elements in the dense set wanted.
func (x *holderIndex) build(f *Family, list []int32, wanted []uint64) {
	each := func(first, again func(element int32, b block)) {
		x.lastKey = flat.Zeroed(x.lastKey, int(f.shared))
		for at, wide := range list {
			b := block{1 << (at & 63), uint32(at >> 6)}
			keys, words := f.blocks(wide)
			for i, key := range keys {
				for w := words[i] & wanted[key]; w != 0; w &= w - 1 {
					if element := sparse.Lowest(key, w); x.lastKey[element] <= b.key {
						x.lastKey[element] = b.key + 1
						first(element, b)
					} else if again != nil {
						again(element, b)
					}
				}
			}
		}
	}
	x.holders.Reset(int(f.shared))
	each(func(element int32, _ block) { x.holders.Count(element) }, nil)
	x.holders.Allocate()
	each(x.holders.Add, func(element int32, b block) { x.holders.Last(element).word |= b.word })
}
