package witness

import "github.com/pegaa/pegaa/frontend/ir"

// The first two words of a channel count the slots that have been popped, and pushed. They hold
// only while no unknown thread can get at it. A sender never stops: see aheadAt.

// maxPushed bounds the slots of a channel that are followed.
const maxPushed = 32

type channel struct {
	at                 value
	popped, pushed     int64
	closed, room       value
	isKnown, isWaiting bool // it has a slot to pop, or is closed
}

func (r *run) channelAt(s *state, c *modelCall, arg int) (ch channel) {
	if ch.at = c.args[arg].plain(); !r.isPrivate(s, ch.at) {
		return ch
	}
	word := func(off int64) value {
		return r.load(s, value{sym: ch.at.sym, off: off}, r.prog.PointerBits, 0).plain()
	}
	popped, pushed := r.load(s, ch.at, r.prog.PointerBits, r.placeOf(c, arg)), word(r.prog.WordSize())
	ch.popped, ch.pushed, ch.closed, ch.room = popped.off, pushed.off, word(ir.ChannelClosed), word(ir.ChannelRoom)
	ch.isKnown = popped.isConst() && pushed.isConst() && ch.closed.isConst() && pushed.off < maxPushed
	ch.isWaiting = ch.isKnown && (ch.popped < ch.pushed || ch.closed.off != 0)
	return ch
}

// callChannel runs an operation on a channel. It returns false if the state does not go on.
func (r *run) callChannel(s *state, c *modelCall) bool {
	if c.m.Effect == ir.Select {
		return r.selectChannel(s, c)
	}
	ch, stride, when := r.channelAt(s, c, 0), c.args[1].off, r.settle(s, c.args[2], 1, maxDepth)
	count := func(word, n int64) {
		r.store(s, value{sym: ch.at.sym, off: word * r.prog.WordSize()}, number(n), r.prog.WordSize(), wordCell, r.placeOf(c, 0))
	}
	isSure := when.isConst() && ch.isKnown
	switch effect := c.m.Effect; {
	case when.plain() == number(0):
		r.setResult(s, value{})
	case ch.at.isConst(): // it would wait for ever
		s.dead = !r.assume(s, when, 1, truths[0])
		r.setResult(s, value{})
		return !s.dead
	case effect == ir.Push && isSure:
		count(1, ch.pushed+1)
		r.setResult(s, slotAt(ch.at, stride, ch.pushed))
	case effect == ir.Pushed && isSure && ch.room.isConst() && ch.pushed-ch.popped <= ch.room.off:
	case effect == ir.Pushed && isSure && r.thread != nil:
		s.blockedAt = r.tick()
	case effect == ir.Pushed && isSure && s.threads != nil && !r.exhausted():
		for _, done := range r.runPending(s) {
			done.end()
		}
		s.aheadAt = r.tick()
	case effect == ir.Pop && isSure && (!ch.isWaiting || s.aheadAt != 0) && r.await(s, r.frame.at):
		return false
	case effect == ir.Pop && isSure && ch.popped < ch.pushed && (s.aheadAt == 0 || r.thread != nil):
		count(0, ch.popped+1)
		r.setResult(s, slotAt(ch.at, stride, ch.popped))
	case effect == ir.Pop && isSure && ch.isWaiting && ch.popped == ch.pushed:
		r.setResult(s, r.noSlot())
	default:
		if r.isObject(ch.at) {
			r.forget(s, ch.at, vast, lost, r.placeOf(c, 0))
		}
		if effect != ir.Push && when.isConst() {
			r.yield(s)
		}
		r.setResult(s, r.unknownSlot(s, ch.at, r.atom(lost, 1)))
	}
	return true
}

func (r *run) selectChannel(s *state, c *modelCall) bool {
	allKnown := true
	for i := 1; i < len(c.args); i++ {
		ch := r.channelAt(s, c, i)
		if allKnown = allKnown && (ch.isKnown || ch.at.isConst()); ch.isWaiting && s.aheadAt == 0 {
			r.setResult(s, number(int64(i-1)))
			return true
		}
	}
	blocks := c.args[0] != number(0)
	switch {
	case blocks && r.await(s, r.frame.at):
		return false
	case !blocks && allKnown && s.threads == nil && r.thread == nil:
		r.setResult(s, number(-1))
	default:
		r.yield(s)
		chosen := r.atom(lost, r.prog.PointerBits)
		r.symbols[chosen.sym].lo, r.symbols[chosen.sym].hi = ir.Bool(blocks)-1, int64(len(c.args)-2)
		r.setResult(s, chosen)
	}
	return true
}
