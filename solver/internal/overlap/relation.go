package overlap

import (
	"slices"
	"sync"

	"github.com/pegaa/pegaa/solver/internal/flat"
	"github.com/pegaa/pegaa/solver/internal/sparse"
)

// A Relation relates the vertices whose sets meet. It is safe for concurrent
// use once its family has stopped growing.
type Relation struct {
	family *Family
	labels []Label

	indexOnce sync.Once
	index     *rowIndex
}

// NewRelation returns the relation of vertices with these labels.
func NewRelation(f *Family, labels []Label) *Relation {
	return &Relation{family: f, labels: labels}
}

// Has reports whether u and v are related.
func (r *Relation) Has(u, v int32) bool {
	a, b := r.labels[u], r.labels[v]
	switch {
	case a == Unrelated || b == Unrelated:
		return false
	case a == Alone || b == Alone:
		return u == v
	}
	return r.family.meet(a, b)
}

// A rowIndex is built for the first row, since counts and queries need none.
type rowIndex struct {
	holderIndex
	vertices flat.Lists[int32] // by label, plus the number of wide sets
}

func (r *Relation) buildIndex() {
	f, x := r.family, &rowIndex{}
	wides := f.wideSets()
	x.vertices.Reset(int(wides) + int(Single(f.elements)))
	for _, l := range r.labels {
		x.vertices.Count(int32(l) + wides)
	}
	x.vertices.Allocate()
	for v, l := range r.labels {
		x.vertices.Add(int32(l)+wides, int32(v))
	}
	all := make([]int32, wides)
	for i := range all {
		all[i] = int32(i)
	}
	x.build(f, all, slices.Repeat([]uint64{^uint64(0)}, int(f.shared>>6)+1))
	r.index = x
}

// AppendRow appends the vertices related to u, in ascending order.
func (r *Relation) AppendRow(buf []int32, u int32) []int32 {
	label := r.labels[u]
	switch label {
	case Unrelated:
		return buf
	case Alone:
		return append(buf, u)
	}
	r.indexOnce.Do(r.buildIndex)
	f, x, start := r.family, r.index, len(buf)
	wides := map[uint32]uint64{}
	reach := func(element int32) {
		buf = append(buf, x.vertices.Of(int32(Single(element))+f.wideSets())...)
		if element < f.shared {
			for _, b := range x.holders.Of(element) {
				wides[b.key] |= b.word
			}
		}
	}
	if label >= firstSingle {
		reach(label.element())
	} else {
		for element := range f.members(label.wide()) {
			reach(element)
		}
	}
	for key, w := range wides {
		for ; w != 0; w &= w - 1 {
			buf = append(buf, x.vertices.Of(^sparse.Lowest(key, w)+f.wideSets())...)
		}
	}
	slices.Sort(buf[start:])
	return buf
}
