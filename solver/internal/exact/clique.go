package exact

import (
	"github.com/bits-and-blooms/bitset"

	"github.com/pegaa/pegaa/solver/internal/sparse"
	"github.com/pegaa/pegaa/solver/origins"
)

// A cliqueTest decides whether the sets of some nodes meet pairwise.
type cliqueTest struct {
	engine *origins.Engine
	keys   []uint32 // the origins common to the sets so far
	words  []uint64

	// Readers that meet without an origin common to all are rare, but then
	// many cells may have the same ones. Each pair is tested only once.
	numbers map[origins.Node]uint
	nodes   []origins.Node  // by number
	meets   []bitset.BitSet // by number: the nodes that it is known to meet
}

// holds runs the test on one node or more.
func (c *cliqueTest) holds(nodes []origins.Node) bool {
	first := c.engine.SetOf(nodes[0])
	for _, n := range nodes {
		if !c.engine.Meets(first, c.engine.SetOf(n)) {
			return false
		}
	}
	return len(nodes) <= 2 || c.shareOrigin(nodes) || c.meetPairwise(nodes)
}

func (c *cliqueTest) shareOrigin(nodes []origins.Node) bool {
	last := c.engine.SetOf(nodes[0])
	keys, words := c.engine.Blocks(last)
	c.keys, c.words = append(c.keys[:0], keys...), append(c.words[:0], words...)
	for _, n := range nodes {
		if set := c.engine.SetOf(n); set != last {
			last = set
			keys, words = c.engine.Blocks(set)
			if c.keys, c.words = sparse.Keep(c.keys, c.words, keys, words); len(c.keys) == 0 {
				return false
			}
		}
	}
	return true
}

func (c *cliqueTest) meetPairwise(nodes []origins.Node) bool {
	var earlier bitset.BitSet
	seen := map[origins.Set]bool{}
	for _, n := range nodes {
		set := c.engine.SetOf(n)
		if seen[set] {
			continue
		}
		seen[set] = true
		i := c.number(n)
		for j := range earlier.Difference(&c.meets[i]).EachSet() {
			if !c.engine.Meets(set, c.engine.SetOf(c.nodes[j])) {
				return false
			}
		}
		c.meets[i].InPlaceUnion(&earlier)
		earlier.Set(i)
	}
	return true
}

func (c *cliqueTest) number(n origins.Node) uint {
	i, ok := c.numbers[n]
	if !ok {
		if c.numbers == nil {
			c.numbers = map[origins.Node]uint{}
		}
		i = uint(len(c.nodes))
		c.numbers[n], c.nodes, c.meets = i, append(c.nodes, n), append(c.meets, bitset.BitSet{})
	}
	return i
}
