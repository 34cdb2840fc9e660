package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// An Overrun is a check of an index that a library's documentation, or the function's own test, shows can fail.
type Overrun struct {
	// Cause says how: the index is negative if it is NotFound, equal to the length if it is Reaches, and otherwise the length is Arg.
	Cause symex.Event
	// IsProvable says that nothing but input is needed for it. Callers may be trusted to pass text that has the right form.
	IsProvable bool
}

// OverrunAt returns what speaks against the check of an index, or nil.
func (c *Census) OverrunAt(site ir.Site) *Overrun { return c.overruns[site] }

// A bound is a check that an index is below a length or, for a slice, at most that.
type bound struct {
	*body
	at, index, length ir.Value
	isInclusive       bool
}

func (c *survey) findOverruns(b *body) {
	b.eachLive(func(v ir.Value, in *ir.Instr) {
		if !c.modelOf(b.f, in).IsBound || b.f.Places[in.Pos].Scope.Library {
			return
		}
		args := b.f.List(in)
		check := bound{b, v, args[1], args[2], b.f.Def(args[0]).Operator() == ir.ULe}
		for _, find := range [...]func(bound) *Overrun{c.unfound, c.tooShort, c.onePast} {
			if o := find(check); o != nil {
				c.overruns[ir.Site{Func: b.sym, Index: v}] = o
				return
			}
		}
	})
}

// linear takes the constant part out of a sum. The rest is None if there is no other.
func linear(f *ir.Func, v ir.Value) (rest ir.Value, n int64) {
	if k, isConst := f.Int(v); isConst {
		return ir.None, k
	}
	if in := f.Def(v); in.Op == ir.OpArith && in.Operator() <= ir.Sub {
		if k, isConst := f.Int(in.B); isConst {
			rest, n = linear(f, in.A)
			return rest, n + [...]int64{ir.Add: k, ir.Sub: -k}[in.Operator()]
		}
	}
	return v, 0
}

// sizingOf returns what is documented of the call that a value is a result of.
func (c *survey) sizingOf(b *body, v ir.Value) (ir.Sizing, ir.Value) {
	call, _ := callOf(b.f, v)
	if in := b.f.Def(call); in.Op != ir.OpCall {
		return 0, ir.None
	} else if callee := c.Prog.Symbols[b.f.Callee(in)].Func; callee != nil {
		return callee.Promise.Sizing, call
	}
	return 0, call
}

func (b *body) callEvent(kind symex.EventKind, call ir.Value, arg int64) symex.Event {
	return symex.Event{Kind: kind, Site: ir.Site{Func: b.sym, Index: call}, Subject: b.f.Callee(b.f.Def(call)), Arg: int(arg)}
}

// asks reports whether a branch on the way to a check depends on one of some values, leaving out those that isKnown accounts for.
func (b bound) asks(isKnown func(cond ir.Value) bool, values ...ir.Value) bool {
	for conds := range b.questions(b.at) {
		for _, cond := range conds {
			if (isKnown == nil || !isKnown(cond)) && slices.ContainsFunc(values, func(v ir.Value) bool { return v > 0 && inspects(b.f, cond, v, true) }) {
				return true
			}
		}
	}
	return false
}

// knowsContents reports whether a branch on the way to a call has passed what that gets to another function, and so may know
// what the call gives. A test of its length, or of one element, does not tell.
func (c *survey) knowsContents(b bound, call ir.Value) bool {
	isGlance := func(v ir.Value) bool {
		v, _ = linear(b.f, v)
		m := c.modelOf(b.f, b.f.Def(v))
		return b.f.Def(v).Op != ir.OpCall || m.Effect == ir.Text && (m.Text.Op == ir.Size || m.Text.Op == ir.ByteAt)
	}
	args := b.f.List(b.f.Def(call))
	b.at = call
	return slices.Max(args) < 0 || b.asks(func(cond ir.Value) bool {
		cond, _ = unnegated(b.f, cond)
		in := b.f.Def(cond)
		if m := c.modelOf(b.f, in); m.Effect == ir.Text && m.Text.Op == ir.Equal {
			return slices.ContainsFunc(b.f.List(in), func(v ir.Value) bool { _, isEmpty := b.f.Int(v); return isEmpty })
		}
		return in.Op == ir.OpArith && isGlance(in.A) && isGlance(in.B)
	}, args...)
}

// unfound looks for the result of a search that is used as it comes.
func (c *survey) unfound(b bound) *Overrun {
	found, added := linear(b.f, b.index)
	if sizing, call := c.sizingOf(b.body, found); sizing == ir.Searches && added <= 0 && !b.asks(b.isForPlace, found) && !c.knowsContents(b, call) {
		return &Overrun{Cause: b.callEvent(symex.NotFound, call, 0), IsProvable: true}
	}
	return nil
}

// isForPlace reports whether a test only tells one place from all the others, and from not finding anything.
func (b bound) isForPlace(cond ir.Value) bool {
	in := b.f.Def(cond)
	place, isConst := b.f.Int(in.B)
	return in.Op == ir.OpArith && (in.Operator() == ir.Eq || in.Operator() == ir.Ne) && isConst && place >= 0
}

// need returns the length that a check is of, and the least that passes it. That is 0 unless the check counts from one of the ends.
func (b bound) need() (length ir.Value, least int64) {
	index, from := linear(b.f, b.index)
	length, extra := linear(b.f, b.length)
	switch {
	case length == ir.None:
	case index == ir.None:
		return length, from - extra + ir.Bool(!b.isInclusive)
	case b.nameAt(index) == b.nameAt(length):
		return length, -from
	}
	return ir.None, 0
}

// compared returns the number that a test compares a length with, as the least that it lets through on one of its sides.
func (b bound) compared(cond ir.Value, holds bool, length ir.Value) (least int64, ok bool) {
	cond, isNegated := unnegated(b.f, cond)
	in, holds := b.f.Def(cond), holds != isNegated
	if in.Op != ir.OpArith || in.Operator() < ir.Eq || in.Operator() > ir.SLe {
		return 0, false
	}
	left, x := linear(b.f, in.A)
	right, y := linear(b.f, in.B)
	isLeft, n := right == ir.None, y-x
	if !isLeft {
		left, right, n = right, left, -n
	}
	switch op := in.Operator(); {
	case right != ir.None || b.nameAt(left) != b.nameAt(length):
		return 0, false
	case op <= ir.Ne && holds == (op == ir.Eq):
		return n, true
	case op <= ir.Ne:
		return ir.Bool(n == 0), true
	case isLeft == holds: // it is at most some number
		return 0, true
	default:
		return n + ir.Bool(holds == (op == ir.SLt)), true
	}
}

// tooShort looks for an element near one end of something that may not be that long.
func (c *survey) tooShort(b bound) *Overrun {
	length, need := b.need()
	if need <= 0 {
		return nil
	}
	whole := length
	if in := b.f.Def(length); c.modelOf(b.f, in).Effect == ir.Text && c.modelOf(b.f, in).Text.Op == ir.Size {
		whole = b.f.List(in)[0]
	}
	have, test := int64(0), ir.None
	for cond, holds := range b.conditions(use{at: b.at}) {
		if least, ok := b.compared(cond, holds, length); ok && least > have {
			have, test = least, cond
		}
	}
	isCompared := func(cond ir.Value) bool { _, ok := b.compared(cond, true, length); return ok }
	if have >= need || b.asks(isCompared, whole) {
		return nil
	}
	sizing, call := c.sizingOf(b.body, whole)
	switch {
	case have > 0 && have == need-1 && sizing != ir.Matches && (have > 1 || sizing != 0 || call == ir.None): // a result may be empty or else whole
		return &Overrun{Cause: symex.Event{Kind: symex.Measured, Site: ir.Site{Func: b.sym, Index: test}, Arg: int(have)}, IsProvable: true}
	case have > 0:
		return nil
	case sizing == ir.Splits && need > 1, sizing == ir.Matches && !b.asks(nil, call), sizing == ir.Filters:
		if !c.knowsContents(b, call) && (whole != length || length == call+1) {
			return &Overrun{Cause: b.callEvent(symex.Short, call, ir.Bool(sizing == ir.Splits)), IsProvable: true}
		}
	case sizing == 0:
		return c.emptyPart(b, whole, length)
	}
	return nil
}

// emptyPart looks for a text that is one part of a split.
func (c *survey) emptyPart(b bound, whole, length ir.Value) *Overrun {
	if load := b.f.Def(whole); load.Op == ir.OpLoad && whole != length {
		if sizing, call := c.sizingOf(b.body, b.f.Def(load.A).A); sizing == ir.Splits && b.f.Def(load.A).Op == ir.OpIndex {
			return &Overrun{Cause: b.callEvent(symex.Short, call, 0)}
		}
	}
	return nil
}

// onePast looks for an index that is only known to be at most the length.
func (c *survey) onePast(b bound) *Overrun {
	for cond, holds := range b.conditions(use{at: b.at}) {
		in := b.f.Def(cond)
		if b.isInclusive || in.Op != ir.OpArith || b.index < 0 || b.length < 0 {
			continue
		}
		low, high := in.A, in.B
		if !holds {
			low, high = high, low
		}
		isThis := func(other ir.Value) bool { return other == cond }
		if in.Operator() == [...]ir.Operator{ir.SLt, ir.SLe}[ir.Bool(holds)] && b.nameAt(low) == b.name[b.index] && b.nameAt(high) == b.name[b.length] && !b.asks(isThis, b.length) {
			return &Overrun{Cause: symex.Event{Kind: symex.Reaches, Site: ir.Site{Func: b.sym, Index: cond}}, IsProvable: true}
		}
	}
	return nil
}
