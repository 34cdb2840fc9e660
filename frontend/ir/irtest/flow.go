package irtest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// successors returns how many edges follow an instruction, or -1 if it ends no block.
func successors(in *ir.Instr) int32 {
	switch in.Op {
	case ir.OpReturn, ir.OpResume, ir.OpStop:
		return 0
	case ir.OpJump:
		return 1
	case ir.OpBranch, ir.OpInvoke:
		return 2
	case ir.OpSwitch:
		return 1 + in.Imm
	}
	return -1
}

// layout checks that the blocks divide the instructions among them.
func (c *checker) layout() error {
	c.blockOf = make([]ir.BlockID, 1, len(c.Instrs))
	for id, b := range c.Blocks {
		if int(b.Start) != len(c.blockOf) || b.End <= b.Start || int(b.End) > len(c.Instrs) {
			return fmt.Errorf("b%d is from v%d to v%d", id, b.Start, b.End)
		}
		for v := b.Start; v < b.End; v++ {
			c.blockOf = append(c.blockOf, ir.BlockID(id))
			switch in := &c.Instrs[v]; {
			case (successors(in) >= 0) != (v == b.End-1):
				return fmt.Errorf("b%d does not have just one terminator, at its end", id)
			case (in.Op == ir.OpParam) != (int(v) <= len(c.Params)):
				return fmt.Errorf("v%d: the %d parameters are not the first values", v, len(c.Params))
			case in.Op == ir.OpPhi && v > b.Start && c.Instrs[v-1].Op != ir.OpPhi:
				return fmt.Errorf("the phi v%d is not at the start of its block", v)
			}
		}
		if b.NumEdges != successors(&c.Instrs[b.End-1]) || b.FirstEdge < 0 || int(b.FirstEdge+b.NumEdges) > len(c.Edges) {
			return fmt.Errorf("b%d has %d edges, which does not suit its terminator", id, b.NumEdges)
		}
	}
	if len(c.blockOf) != len(c.Instrs) {
		return errors.New("the last instructions are in no block")
	}
	return nil
}

// edges checks that the edges into each block fill its slots, and that one of them comes from above.
func (c *checker) edges() error {
	c.preds = make([][]ir.BlockID, len(c.Blocks))
	for _, e := range c.Edges {
		if !within(e.To, c.Blocks) || e.To == 0 {
			return fmt.Errorf("an edge goes to b%d", e.To)
		}
		c.preds[e.To] = append(c.preds[e.To], -1)
	}
	for from := range ir.BlockID(len(c.Blocks)) {
		for _, e := range c.Out(from) {
			if !within(e.Slot, c.preds[e.To]) || c.preds[e.To][e.Slot] >= 0 {
				return fmt.Errorf("the edge from b%d to b%d has the slot %d", from, e.To, e.Slot)
			}
			c.preds[e.To][e.Slot] = from
		}
	}
	for id, preds := range c.preds[1:] {
		if len(preds) == 0 || slices.Min(preds) < 0 || int(slices.Min(preds)) > id {
			return fmt.Errorf("b%d is reached from no earlier block", id+1)
		}
	}
	return nil
}

// dominates walks up the tree that the blocks claim.
func (c *checker) dominates(a, b ir.BlockID) bool {
	for b > a {
		b = c.Blocks[b].Idom
	}
	return a == b
}

// dominators works the tree out again, from the rule that a block's parent is the nearest common
// ancestor of its predecessors.
func (c *checker) dominators() error {
	idom := slices.Repeat([]ir.BlockID{-1}, len(c.Blocks))
	idom[0] = 0
	for changed := true; changed; {
		changed = false
		for id := 1; id < len(c.Blocks); id++ {
			common := slices.Min(c.preds[id])
			for _, p := range c.preds[id] {
				for idom[p] >= 0 && p != common {
					p, common = min(p, common), idom[max(p, common)]
				}
			}
			changed, idom[id] = changed || idom[id] != common, common
		}
	}
	for id, b := range c.Blocks {
		if b.Idom != idom[id] {
			return fmt.Errorf("the immediate dominator of b%d is b%d, not b%d", id, idom[id], b.Idom)
		}
	}
	return nil
}

// loops checks that each natural loop is the blocks from its header to its LoopEnd, and that any
// other edge that goes backwards lies on a cycle.
func (c *checker) loops() error {
	for header := range ir.BlockID(len(c.Blocks)) {
		var latches []ir.BlockID
		for _, p := range c.preds[header] {
			if c.dominates(header, p) {
				latches = append(latches, p)
			} else if p > header && !c.leadingTo([]ir.BlockID{p}, 0)[header] {
				return fmt.Errorf("the edge from b%d to b%d goes backwards, but closes no cycle", p, header)
			}
		}
		end := ir.BlockID(0)
		if len(latches) > 0 {
			body := c.leadingTo(latches, header)
			end = header + ir.BlockID(len(body))
			for id := range body {
				if id < header || id >= end {
					return fmt.Errorf("b%d lies apart from the rest of the loop of b%d", id, header)
				}
			}
		}
		if c.Blocks[header].LoopEnd != end {
			return fmt.Errorf("the LoopEnd of b%d is %d, not %d", header, end, c.Blocks[header].LoopEnd)
		}
	}
	return nil
}

// leadingTo returns the block start, and those that reach one of the ends without going through it.
func (c *checker) leadingTo(ends []ir.BlockID, start ir.BlockID) map[ir.BlockID]bool {
	seen := map[ir.BlockID]bool{start: true}
	for i := 0; i < len(ends); i++ {
		if id := ends[i]; !seen[id] {
			seen[id], ends = true, append(ends, c.preds[id]...)
		}
	}
	return seen
}
