package golib

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// The first two words of a channel count the slots that have been popped, and pushed. They hold
// only while no unknown thread can get at it. A sender never stops: see aheadAt.

// maxPushed bounds the slots of a channel that are followed.
const maxPushed = 32

type channel struct {
	at                 symex.Value
	popped, pushed     int64
	closed, room       symex.Value
	isKnown, isWaiting bool // it has a slot to pop, or is closed
}

func (lib *library) channelAt(s *symex.State, c *model.Call, arg int) (ch channel) {
	if ch.at = c.Args[arg].Untraced(); !lib.IsPrivate(s, ch.at) {
		return ch
	}
	word := func(off int64) symex.Value {
		return lib.Load(s, symex.Value{Sym: ch.at.Sym, Off: off}, lib.Prog.PointerBits, 0).Untraced()
	}
	popped, pushed := lib.Load(s, ch.at, lib.Prog.PointerBits, lib.PlaceOf(c, arg)), word(lib.Prog.WordSize())
	ch.popped, ch.pushed, ch.closed, ch.room = popped.Off, pushed.Off, word(ir.ChannelClosed), word(ir.ChannelRoom)
	ch.isKnown = popped.IsConst() && pushed.IsConst() && ch.closed.IsConst() && pushed.Off < maxPushed
	ch.isWaiting = ch.isKnown && (ch.popped < ch.pushed || ch.closed.Off != 0)
	return ch
}

// callChannel runs an operation on a channel. It returns false if the state does not go on.
func (lib *library) callChannel(s *symex.State, c *model.Call) bool {
	ch, stride, when := lib.channelAt(s, c, 0), c.Args[1].Off, lib.Concretize(s, c.Args[2], 1, symex.MaxDepth)
	count := func(word, n int64) {
		lib.Store(s, symex.Value{Sym: ch.at.Sym, Off: word * lib.Prog.WordSize()}, symex.Number(n), lib.Prog.WordSize(), symex.WordCell, lib.PlaceOf(c, 0))
	}
	isSure := when.IsConst() && ch.isKnown
	switch effect := c.Model.Effect; {
	case when.Untraced() == symex.Number(0):
		lib.SetResult(s, symex.Value{})
	case ch.at.IsConst(): // it would wait for ever
		s.Dead = !lib.Assume(s, when, 1, symex.Truths[0])
		lib.SetResult(s, symex.Value{})
		return !s.Dead
	case effect == ir.Push && isSure:
		count(1, ch.pushed+1)
		lib.SetResult(s, slotAt(ch.at, stride, ch.pushed))
	case effect == ir.Pushed && isSure && ch.room.IsConst() && ch.pushed-ch.popped <= ch.room.Off:
	case effect == ir.Pushed && isSure && lib.Thread != nil:
		s.BlockedAt = lib.Tick()
	case effect == ir.Pushed && isSure && s.Threads != nil && !lib.Exhausted():
		for _, done := range lib.RunPending(s) {
			done.End()
		}
		s.AheadAt = lib.Tick()
	case effect == ir.Pop && isSure && (!ch.isWaiting || s.AheadAt != 0) && lib.Await(s, lib.Frame.At):
		return false
	case effect == ir.Pop && isSure && ch.popped < ch.pushed && (s.AheadAt == 0 || lib.Thread != nil):
		count(0, ch.popped+1)
		lib.SetResult(s, slotAt(ch.at, stride, ch.popped))
	case effect == ir.Pop && isSure && ch.isWaiting && ch.popped == ch.pushed:
		lib.SetResult(s, lib.noSlot())
	default:
		if lib.IsObject(ch.at) {
			lib.Havoc(s, ch.at, symex.Vast, symex.Lost, lib.PlaceOf(c, 0))
		}
		if effect != ir.Push && when.IsConst() {
			lib.Yield(s)
		}
		lib.SetResult(s, lib.unknownSlot(s, ch.at, lib.Atom(symex.Lost, 1)))
	}
	return true
}

func (lib *library) selectChannel(s *symex.State, c *model.Call) bool {
	allKnown := true
	for i := 1; i < len(c.Args); i++ {
		ch := lib.channelAt(s, c, i)
		if allKnown = allKnown && (ch.isKnown || ch.at.IsConst()); ch.isWaiting && s.AheadAt == 0 {
			lib.SetResult(s, symex.Number(int64(i-1)))
			return true
		}
	}
	blocks := c.Args[0] != symex.Number(0)
	switch {
	case blocks && lib.Await(s, lib.Frame.At):
		return false
	case !blocks && allKnown && s.Threads == nil && lib.Thread == nil:
		lib.SetResult(s, symex.Number(-1))
	default:
		lib.Yield(s)
		chosen := lib.Atom(symex.Lost, lib.Prog.PointerBits)
		lib.Symbols[chosen.Sym].Lo, lib.Symbols[chosen.Sym].Hi = ir.Bool(blocks)-1, int64(len(c.Args)-2)
		lib.SetResult(s, chosen)
	}
	return true
}
