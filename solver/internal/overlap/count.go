package overlap

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/pegaa/pegaa/solver/internal/flat"
	"github.com/pegaa/pegaa/solver/internal/sparse"
)

// A Counter counts the pairs of one relation after another in the same scratch
// memory. The weight of a set is the number of vertices labelled with it.
type Counter struct {
	family       *Family
	singleWeight []int32 // by element
	wideWeight   []int32
	popularity   []int32 // by element: how many wide sets in use hold it
	pivots       []int32 // by wide set: its most popular element
	list         []int32 // the wide sets in use, grouped by pivot
	runs         []run   // by key
	wanted       []uint64
	index        holderIndex
	planes       []weightPlanes
	sum          sparse.Accumulator
}

// A run is a block that consecutive sets have in common. Large sets mostly
// repeat each other, and a run is taken apart into its elements only once.
type run struct {
	word    uint64
	singles int32 // the weight of the single sets of its elements
	sets    int32
}

// weightPlanes holds the weights of 64 sets bit by bit, so that the weight of
// any choice of them takes a few population counts.
type weightPlanes struct {
	planes [31]uint64
	used   int
}

// Count returns the number of ordered pairs in r.
func (c *Counter) Count(ctx context.Context, r *Relation) (int64, error) {
	f := r.family
	c.family = f
	c.singleWeight = flat.Zeroed(c.singleWeight, int(f.elements))
	c.wideWeight = flat.Zeroed(c.wideWeight, int(f.wideSets()))
	var pairs int64
	for _, l := range r.labels {
		switch {
		case l >= firstSingle:
			// (n+1)² - n²
			pairs += 2*int64(c.singleWeight[l.element()]) + 1
			c.singleWeight[l.element()]++
		case l == Alone:
			pairs++
		case l != Unrelated:
			c.wideWeight[l.wide()]++
		}
	}
	pairs += 2 * c.singleByWide()
	c.groupByPivot()
	widePairs, err := c.wideByWide(ctx)
	return pairs + widePairs, err
}

// singleByWide counts the pairs of a vertex with one element and a vertex with
// several. On the way it lists the wide sets in use, and finds the popularities.
func (c *Counter) singleByWide() int64 {
	c.popularity = flat.Zeroed(c.popularity, int(c.family.shared))
	c.runs = flat.Zeroed(c.runs, int(c.family.shared>>6)+1)
	c.list = c.list[:0]
	var pairs int64
	for wide, weight := range c.wideWeight {
		if weight == 0 {
			continue
		}
		c.list = flat.Push(c.list, int32(wide))
		var singles int64
		keys, words := c.family.blocks(int32(wide))
		for i, key := range keys {
			r := &c.runs[key]
			if r.word != words[i] {
				c.endRun(key)
				*r = run{word: words[i]}
				for w := r.word; w != 0; w &= w - 1 {
					r.singles += c.singleWeight[sparse.Lowest(key, w)]
				}
			}
			r.sets++
			singles += int64(r.singles)
		}
		pairs += singles * int64(weight)
	}
	for key := range c.runs {
		c.endRun(uint32(key))
	}
	return pairs
}

func (c *Counter) endRun(key uint32) {
	r := c.runs[key]
	for w := r.word; w != 0; w &= w - 1 {
		c.popularity[sparse.Lowest(key, w)] += r.sets
	}
}

// groupByPivot sorts the list so that sets with the same pivot are together,
// the most popular pivot first.
func (c *Counter) groupByPivot() {
	c.pivots = flat.Zeroed(c.pivots, len(c.wideWeight))
	if len(c.list) == 0 {
		return
	}
	top := int32(slices.Index(c.popularity, slices.Max(c.popularity)))
	for _, wide := range c.list {
		if c.family.meet(^Label(wide), Single(top)) {
			c.pivots[wide] = top
			continue
		}
		most := int32(0)
		for element := range c.family.members(wide) {
			if c.popularity[element] > most {
				c.pivots[wide], most = element, c.popularity[element]
			}
		}
	}
	slices.SortFunc(c.list, func(a, b int32) int {
		p, q := c.pivots[a], c.pivots[b]
		return cmp.Or(cmp.Compare(c.popularity[q], c.popularity[p]), cmp.Compare(p, q))
	})
}

// wideByWide counts the pairs of vertices with wide sets. All sets of a group
// meet, so each is compared with earlier groups only; the large sets tend to be
// in the first group, and are never walked.
func (c *Counter) wideByWide(ctx context.Context) (int64, error) {
	var pairs int64
	for start, end := 0, 0; start < len(c.list); start = end {
		var weight int64
		for ; end < len(c.list) && c.pivots[c.list[end]] == c.pivots[c.list[start]]; end++ {
			weight += int64(c.wideWeight[c.list[end]])
		}
		pairs += weight * weight
		if start == 0 {
			c.prepare(c.list[end:])
			continue
		}
		for _, wide := range c.list[start:end] {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			pairs += 2 * int64(c.wideWeight[wide]) * c.weightMeeting(wide, start)
		}
	}
	return pairs, nil
}

// prepare readies weightMeeting for the given sets.
func (c *Counter) prepare(sets []int32) {
	c.wanted = flat.Zeroed(c.wanted, int(c.family.shared>>6)+1)
	for _, wide := range sets {
		keys, words := c.family.blocks(wide)
		for i, key := range keys {
			c.wanted[key] |= words[i]
		}
	}
	c.index.build(c.family, c.list, c.wanted)
	c.planes = flat.Zeroed(c.planes, len(c.list)>>6+1)
	c.sum.Extend(len(c.planes))
	for at, wide := range c.list {
		p, weight := &c.planes[at>>6], uint32(c.wideWeight[wide])
		p.used = max(p.used, bits.Len32(weight))
		for ; weight != 0; weight &= weight - 1 {
			p.planes[bits.TrailingZeros32(weight)] |= 1 << (at & 63)
		}
	}
}

// weightMeeting returns the weight of the sets in list[:end] that meet wide.
func (c *Counter) weightMeeting(wide int32, end int) int64 {
	lastKey := uint32(end >> 6)
	for element := range c.family.members(wide) {
		for _, b := range c.index.holders.Of(element) {
			if b.key > lastKey {
				break
			}
			c.sum.Add(b.key, b.word)
		}
	}
	var weight int64
	for key, word := range c.sum.Drain {
		if key == lastKey {
			word &= 1<<(end&63) - 1
		}
		p := &c.planes[key]
		for bit, plane := range p.planes[:p.used] {
			weight += int64(bits.OnesCount64(word&plane)) << bit
		}
	}
	return weight
}
