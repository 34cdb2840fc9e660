package origins

import (
	"context"
	"slices"

	"github.com/pegaa/pegaa/solver/internal/flat"
	"github.com/pegaa/pegaa/solver/internal/sparse"
)

func (e *Engine) markGrown(n Node) {
	if !e.isGrown[n] {
		e.isGrown[n] = true
		e.grown = flat.Push(e.grown, n)
	}
}

// catchUp returns the origins of n that use i has yet to act on, and counts
// them as seen.
func (e *Engine) catchUp(i int32, n Node) Set {
	set, seen := e.nodes[n].set, e.uses[i].seen
	e.uses[i].seen = set
	return e.sets.minus(set, seen)
}

// applyUses brings loads, stores and watches up to date with their nodes.
func (e *Engine) applyUses(ctx context.Context) error {
	// Callbacks may append to the queue.
	for done := 0; done < len(e.grown); done++ {
		if done%pollEvery == 0 {
			if err := ctx.Err(); err != nil {
				e.grown = slices.Delete(e.grown, 0, done)
				return err
			}
		}
		n := e.grown[done]
		e.isGrown[n] = false
		for i := e.nodes[n].uses; i != 0; i = e.uses[i].next {
			if e.uses[i].seen != e.nodes[n].set {
				e.apply(i, n)
			}
		}
		e.collectIfDue()
	}
	e.grown = e.grown[:0]
	return nil
}

func (e *Engine) apply(i int32, n Node) {
	switch u := e.uses[i]; u.kind {
	case useTrack:
		if !u.behind {
			e.uses[i].behind = true
			e.behind = flat.Push(e.behind, i)
		}
	case useWatch:
		e.members = slices.AppendSeq(e.members[:0], e.Origins(e.catchUp(i, n)))
		e.client.Grew(u.label, e.members)
	default:
		e.connect(u.kind, e.hub(u.kind, e.catchUp(i, n)), u.other)
	}
}

// A Gain is what a tracked node has gained.
type Gain struct {
	Tag   int32
	Added Set
}

// Gains appends to buf what the tracked nodes have gained since it was last
// called. Call it after a Solve that reached the fixed point.
func (e *Engine) Gains(buf []Gain) []Gain {
	for _, i := range e.behind {
		u := &e.uses[i]
		u.behind = false
		buf = flat.Push(buf, Gain{u.label, e.catchUp(i, e.nodes[u.other].rep)})
	}
	e.behind = e.behind[:0]
	return buf
}

// connect lets user load from memory or store to it. Memory is a cell, a hub,
// or noNode for the missing cell of an inert origin.
func (e *Engine) connect(kind useKind, memory, user Node) {
	switch {
	case memory == noNode:
	case kind == useLoad:
		e.Assign(memory, user)
	default:
		e.Assign(user, memory)
	}
}

// hub returns the node that gathers the cells of s, for loads, or feeds them,
// for stores. It is built on the hubs of the set's blocks, which sets that
// differ only elsewhere share.
func (e *Engine) hub(kind useKind, s Set) Node {
	if e.sets.heads[s].count == 1 {
		return e.blockHub(kind, s)
	}
	if hub := e.sets.heads[s].hubs[kind]; hub != noNode {
		return hub
	}
	hub := e.newHub(kind, s)
	keys, words := e.sets.blocks(s)
	for i, key := range keys {
		if w := words[i]; w&(w-1) == 0 {
			e.connect(kind, e.cells[sparse.Lowest(key, w)], hub)
		} else {
			e.connect(kind, e.blockHub(kind, e.sets.block(key, w)), hub)
		}
	}
	return hub
}

func (e *Engine) blockHub(kind useKind, s Set) Node {
	h := e.sets.heads[s]
	key, word := e.sets.keys[h.start], e.sets.words[h.start]
	if h.size == 1 {
		return e.cells[sparse.Lowest(key, word)]
	}
	if h.hubs[kind] != noNode {
		return h.hubs[kind]
	}
	hub, last := e.newHub(kind, s), noNode
	for ; word != 0; word &= word - 1 {
		// Neighbouring cells have often been collapsed into one.
		if cell := e.cells[sparse.Lowest(key, word)]; cell != noNode && e.nodes[cell].rep != last {
			last = e.nodes[cell].rep
			e.connect(kind, last, hub)
		}
	}
	return hub
}

func (e *Engine) newHub(kind useKind, s Set) Node {
	hub := e.NewNode()
	e.sets.heads[s].hubs[kind] = hub
	return hub
}

// shareUses leaves n with at most one load and one store, each through a node
// that serves all the others. Without it, a collapsed cycle that has thousands
// of loads would gain thousands of edges whenever it grew.
func (e *Engine) shareUses(n Node) {
	var count, chosen [2]int32
	for i := e.nodes[n].uses; i != 0; i = e.uses[i].next {
		if u := &e.uses[i]; u.kind <= useStore {
			count[u.kind]++
			if c := chosen[u.kind]; c == 0 || u.shared && !e.uses[c].shared {
				chosen[u.kind] = i
			}
		}
	}
	for kind, i := range chosen {
		if u := &e.uses[i]; count[kind] > 1 && !u.shared {
			via := e.NewNode()
			e.connect(u.kind, via, u.other)
			u.other, u.seen, u.shared = via, 0, true
			e.markGrown(n)
		}
	}
	for link := &e.nodes[n].uses; *link != 0; {
		u := &e.uses[*link]
		if u.kind > useStore || *link == chosen[u.kind] {
			link = &u.next
			continue
		}
		e.connect(u.kind, e.uses[chosen[u.kind]].other, u.other)
		*link, u.seen = u.next, 0
	}
}
