package origins

import (
	"context"
	"slices"

	"github.com/pegaa/pegaa/solver/internal/flat"
)

// pollEvery is how many steps may pass between looks at the context.
const pollEvery = 256

// A letter is a set in a node's inbox.
type letter struct {
	set  Set
	next int32
}

// Solve runs to the fixed point, or until ctx ends. Either way more may be
// added afterwards, and another Solve goes on from the same state.
func (e *Engine) Solve(ctx context.Context) error {
	for e.dirty.size > 0 || len(e.grown) > 0 {
		for e.dirty.size > 0 {
			e.sortIfDue()
			if err := e.sweep(ctx); err != nil {
				return err
			}
		}
		if err := e.applyUses(ctx); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// send puts s in the inbox of a representative. Taking in a whole inbox at once
// spares a node with many predecessors an intermediate set for each.
func (e *Engine) send(to Node, s Set) {
	e.stats.Sends++
	n := &e.nodes[to]
	switch {
	case s == 0 || s == n.set || s == n.inbox:
	case n.inbox == 0:
		n.inbox = s
		e.dirty.add(n.rank)
	case e.mail[n.more].set == s:
	case e.freeMail != 0:
		i := e.freeMail
		e.freeMail = e.mail[i].next
		e.mail[i] = letter{s, n.more}
		n.more = i
	default:
		e.mail = flat.Push(e.mail, letter{s, n.more})
		n.more = int32(len(e.mail) - 1)
	}
}

// takeInbox empties the inbox of n. The result is valid until the next call.
func (e *Engine) takeInbox(n *node) []Set {
	e.batch = append(e.batch[:0], n.inbox)
	for i := n.more; i != 0; {
		l := e.mail[i]
		e.batch = append(e.batch, l.set)
		e.mail[i] = letter{next: e.freeMail}
		e.freeMail, i = i, l.next
	}
	n.inbox, n.more = 0, 0
	return e.batch
}

// sweep visits the waiting nodes once in order. A node that is sent something
// after its turn waits for the next sweep, unless it lies on the cycle of
// offset edges being swept: that settles first, to spare what lies beyond it.
func (e *Engine) sweep(ctx context.Context) error {
	for rank := e.dirty.next(0); rank >= 0; {
		if e.stats.Visits%pollEvery == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		e.stats.Visits++
		e.stats.PeakQueue = max(e.stats.PeakQueue, e.dirty.size)
		e.dirty.remove(rank)
		e.visit(e.order[rank])
		e.collectIfDue()

		next := e.dirty.next(rank + 1)
		if int(rank) < len(e.loops) {
			start := e.loops[rank]
			if next < 0 || int(next) >= len(e.loops) || e.loops[next] != start {
				next = e.dirty.next(start)
			}
		}
		rank = next
	}
	return nil
}

// visit takes in the inbox of v and passes on what is new.
func (e *Engine) visit(v Node) {
	n := &e.nodes[v]
	received := n.inbox
	if n.more != 0 {
		received = e.sets.unionAll(e.takeInbox(n))
	}
	n.inbox = 0
	if added := e.sets.minus(received, n.set); added != 0 {
		before := n.set
		n.set = e.sets.union(before, added)
		e.sendOn(n, added)
		if before != 0 && n.uses|n.offsets != 0 {
			// They are about to ask for just this difference.
			e.sets.remember(memoKey{opMinus, n.set, int32(before)}, added)
		}
		if n.uses != 0 {
			e.markGrown(v)
		}
	}
	for i := n.offsets; i != 0; i = e.uses[i].next {
		if added := e.catchUp(i, v); added != 0 {
			shifted := e.shift(added, e.uses[i].label)
			e.send(e.nodes[e.uses[i].other].rep, shifted)
		}
	}
}

// sendOn sends s along every edge out of n.
func (e *Engine) sendOn(n *node, s Set) {
	for i := n.out; i != 0; i = e.edges[i].next {
		e.send(e.nodes[e.edges[i].to].rep, s)
	}
}

func (e *Engine) shift(s Set, label int32) Set {
	key := memoKey{opShift, s, label}
	if m := e.sets.memoFor(key); m.memoKey == key {
		return m.result
	}
	e.members = slices.AppendSeq(e.members[:0], e.Origins(s))
	shifted := e.members[:0]
	for _, o := range e.members {
		if to, ok := e.client.Shift(o, label); ok {
			shifted = append(shifted, to)
		}
	}
	return e.sets.remember(key, e.Intern(shifted))
}
