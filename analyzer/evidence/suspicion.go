package evidence

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Suspicion is a value that is dereferenced without a test, though there is reason to think that it may be null.
// A run supposes that it is, and sees if that leads to a fault.
type Suspicion struct {
	origin
	At       ir.Site  // that gets the value
	Use      ir.Value // that needs it
	Belief   *Belief
	NullAt   ir.Site // where it is made null
	Excuses  Excuses
	Evidence symex.Evidence
}

// Excuses are reasons why one use may need no test.
type Excuses uint16

// The excuses. The first four are branches on the way that look into what the value is got from.
const (
	AsksField     Excuses = 1 << iota // at another pointer
	AsksTag                           // at a number in it
	AsksMethod                        // by a call
	AsksHolder                        // or, between a cast and its use, into what holds the operand
	SetterHasRun                      // the function has called one that sets the field, or has added that key
	CallersSee                        // each caller has tested or set it
	TestedOnAPath                     // the function has tested it before, though not on each path
	OwnerIsNew                        // the function has got the owner from a call or has captured it, and so may know it well
	AlwaysSet                         // each object is made with something in the field, and gets nothing else
	IsFixedKey                        // it is looked up by a constant, or in a global table
)

// asking is the excuses that are branches on the owner.
const asking = AsksField | AsksTag | AsksMethod

// StatusAt returns the result that says whether the value is there, if there is one.
func (s *Suspicion) StatusAt() ir.Value { return s.status }

// Last returns the instruction after which the value and its status are there.
func (s *Suspicion) Last() ir.Value { return max(s.at, s.status) }

// gather finds what speaks for and against a suspicion, and counts it unless it is excused.
func (c *Census) gather(s *Suspicion) {
	b := c.bodies[s.At.Func]
	s.Belief, s.Excuses = c.beliefOf(s.Source), b.asks(s.owner, s.Use)
	add := func(e Excuses, holds bool) {
		if holds {
			s.Excuses |= e
		}
	}
	switch call := (ir.Site{Func: b.sym, Index: s.call}); s.Kind {
	case Field:
		holder, owner := b.holderOf(s.owner), b.f.Def(s.owner)
		s.NullAt = s.Belief.NullAt
		add(AlwaysSet, s.Belief.isAlwaysSet)
		add(SetterHasRun, c.setsBefore(b, s.Source, s.at) || c.isHandedOutBySetter(b, s))
		add(CallersSee, b.f.Def(holder).Op == ir.OpParam && c.callersSee(b.sym, s.Source, holder, maxCallerDepth))
		add(OwnerIsNew, owner.Op == ir.OpCall || owner.Op == ir.OpResult || b.isCaptured(s.owner))
	case Result:
		null, args := c.nullsOf(call, s.Offset), b.f.List(b.f.Def(s.call))
		add(SetterHasRun, c.putsBefore(b, s))
		add(IsFixedKey, slices.ContainsFunc(args, ir.Value.IsConst) && !slices.ContainsFunc(args, func(v ir.Value) bool { return v > 0 && v != s.owner }))
		if s.NullAt = null.bare; s.NullAt.Func == 0 && null.noMemory.Func != 0 && c.testsAllocations {
			s.Kind, s.NullAt = Allocation, null.noMemory
		}
	case Status:
		if s.NullAt = c.nullsOf(call, s.Offset).withStatus; c.isOutside(b, s.origin) {
			s.NullAt = cmp.Or(s.NullAt, s.At)
		}
	case Element:
		add(SetterHasRun, c.fillsBefore(b, s))
		add(IsFixedKey, s.Name == 0 || b.f.List(b.f.Def(s.at))[2].IsConst())
	case Cast:
		if d := c.Facts.Dynamic(s.At); d != nil && (len(d.Failing) > 0 || d.Unknown && (s.Belief.Tested > 0 || b.f.Casts[b.f.Def(s.at).Imm].ByMethods)) {
			s.NullAt = s.At
		}
		add(AsksHolder, b.asksHolder(s) || !c.Prog.Managed && (s.Excuses != 0 || s.Belief.Tested == 0))
	}
	add(TestedOnAPath, s.Kind == Field && slices.ContainsFunc(b.tests[b.name[s.at]], func(test ir.Value) bool { return test < s.Use }))
	if s.Excuses&(SetterHasRun|CallersSee|TestedOnAPath) == 0 {
		s.Belief.Untested++
	}
}

// holderOf returns the value from which another is got by loads.
func (b *body) holderOf(v ir.Value) ir.Value {
	for v = b.f.Root(v); b.f.Def(v).Op == ir.OpLoad; {
		v = b.f.Root(b.f.Def(v).A)
	}
	return v
}

// asks returns how the branches on the way to an instruction look into an object.
func (b *body) asks(object, at ir.Value) (how Excuses) {
	if object <= 0 {
		return 0
	}
	for cond := range b.conditions(use{at: at}) {
		tested, _, isNullTest := b.f.NullTest(cond)
		if isNullTest && b.nameAt(tested) == b.name[object] || !inspects(b.f, cond, object, false) {
			continue
		}
		for in := b.f.Def(cond); in.Op == ir.OpArith; in = b.f.Def(cond) {
			if cond = in.A; in.B > 0 && !inspects(b.f, cond, object, false) {
				cond = in.B
			}
		}
		switch in := b.f.Def(cond); {
		case in.Op == ir.OpLoad && in.Flags&ir.Pointer == 0:
			how |= AsksTag
		case in.Op == ir.OpCall || in.Op == ir.OpResult:
			how |= AsksMethod
		default:
			how |= AsksField
		}
	}
	return how
}

// asksHolder reports whether a branch may tell from the object that the operand of a cast is in whether that succeeds.
func (b *body) asksHolder(s *Suspicion) bool {
	operand := b.f.Def(s.owner)
	for cond := range b.conditions(use{at: s.Use}) {
		if asksOwner(b.f, cond, s.owner) || cond > s.at && operand.Op == ir.OpLoad && inspects(b.f, cond, b.f.Root(operand.A), false) && !inspects(b.f, cond, s.owner, true) {
			return true
		}
	}
	return false
}

// isCaptured reports whether a value is read from a closure.
func (b *body) isCaptured(v ir.Value) bool {
	holder := b.holderOf(v)
	return b.f.Def(holder).Op == ir.OpParam && b.f.Params[holder-1].IsClosure
}

// isHandedOutBySetter reports whether the owner of a field is reached from an object that is only made once the field is set.
func (c *Census) isHandedOutBySetter(b *body, s *Suspicion) bool {
	link, _ := fieldAt(b.f, b.f.Def(s.owner).A)
	makers := c.makers[link.Class]
	return b.f.Def(s.owner).Op == ir.OpLoad && link.Class != s.Class && len(makers) > 0 && !slices.ContainsFunc(makers, func(m maker) bool {
		made := c.bodies[m.fn]
		return !slices.ContainsFunc(c.stores[s.Source], func(store ir.Site) bool {
			return store.Func == m.fn && store.Index < m.object && made.f.Def(made.f.Def(store.Index).B).Op != ir.OpNull
		})
	})
}

// putsBefore reports whether a function has given the arguments of a look-up to a call that has no result.
func (c *Census) putsBefore(b *body, s *Suspicion) bool {
	args := slices.DeleteFunc(slices.Clone(b.f.List(b.f.Def(s.call))), func(v ir.Value) bool { return b.f.Def(v).Op == ir.OpAlloc })
	for v := ir.Value(1); v < s.call && len(args) > 1; v++ {
		if in := b.f.Def(v); in.Op == ir.OpCall && in.Bits == 0 && b.precedes(v, s.call) &&
			!slices.ContainsFunc(args, func(arg ir.Value) bool {
				return !slices.ContainsFunc(b.f.List(in), func(given ir.Value) bool { return b.nameAt(given) == b.nameAt(arg) })
			}) {
			return true
		}
	}
	return false
}

// setsBefore reports whether a function has given a field a value, of any object, when it gets to an instruction.
func (c *Census) setsBefore(b *body, field Source, at ir.Value) bool {
	setters := c.settersOf(field)
	for v := ir.Value(1); v < at; v++ {
		switch in := b.f.Def(v); {
		case in.Op != ir.OpCall && in.Op != ir.OpStore || !b.precedes(v, at):
		case in.Op == ir.OpCall:
			if setters[b.f.Callee(in)] && b.f.Callee(in) != b.sym {
				return true
			}
		case b.f.Def(in.B).Op != ir.OpNull:
			if stored, _ := fieldAt(b.f, in.A); stored == field {
				return true
			}
		}
	}
	return false
}

// fillsBefore reports whether a function adds to a map, or walks over it, before it looks a key up.
func (c *Census) fillsBefore(b *body, s *Suspicion) (fills bool) {
	b.eachLive(func(v ir.Value, in *ir.Instr) {
		if effect := c.modelOf(b.f, in).Effect; v < s.at && (effect == ir.Insert || effect == ir.NextSlot) {
			fills = fills || b.nameAt(b.f.List(in)[0]) == b.nameAt(s.owner)
		}
	})
	return fills
}

// Bounds on the callers that are looked at.
const (
	maxCallerDepth = 2
	maxCallers     = 24
)

type callersKey struct {
	fn    ir.Sym
	field Source
	param ir.Value
	depth int
}

// callersSee reports whether each caller of a function, of which there are some, has tested or set a field of what it passes.
func (c *Census) callersSee(sym ir.Sym, field Source, param ir.Value, depth int) bool {
	key := callersKey{sym, field, param, depth}
	sees, ok := c.seenByCallers[key]
	if !ok {
		callers := c.Facts.Function(sym).Callers()
		sees = slices.ContainsFunc(callers, func(call ir.Site) bool { return call.Func != sym }) &&
			!slices.ContainsFunc(callers[:min(len(callers), maxCallers)], func(call ir.Site) bool { return call.Func != sym && !c.callerSees(call, field, param, depth) })
		c.seenByCallers[key] = sees
	}
	return sees
}

func (c *Census) callerSees(call ir.Site, field Source, param ir.Value, depth int) bool {
	b := c.bodyOf(call.Func)
	if b.f.IsTest || c.setsBefore(b, field, call.Index) {
		return true
	}
	for name, tests := range b.tests {
		if b.anyPrecedes(tests, call.Index) && c.originOf(b, name).Source == field {
			return true
		}
	}
	args := b.f.List(b.f.Def(call.Index))
	if int(param) > len(args) || depth == 0 {
		return false
	}
	holder := b.holderOf(args[param-1])
	return b.f.Def(holder).Op == ir.OpParam && c.callersSee(call.Func, field, holder, depth-1)
}
