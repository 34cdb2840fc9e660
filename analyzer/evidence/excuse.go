package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Why a use may need no test.

// findExcuses looks at what a function and its callers have done before a use.
func (c *survey) findExcuses(s *Slip) {
	b := s.b
	switch s.Kind {
	case Field:
		holder, owner := b.holderOf(s.owner), b.f.Def(s.owner)
		s.Signs.set(SetterHasRun, c.setsBefore(b, s.Source, s.at, holder) || c.isHandedOutBySetter(b, s))
		if b.f.Def(holder).Op == ir.OpParam || holder == ir.None {
			s.Signs.set(CallersSee, c.callersSee(b.sym, s.Source, holder, maxCallerDepth).isAlwaysGuarded())
		}
		s.Signs.set(OwnerIsNew, owner.Op == ir.OpCall || owner.Op == ir.OpResult || b.isCaptured(s.owner))
	case Result:
		args := b.f.List(b.f.Def(s.call))
		s.Signs.set(SetterHasRun, c.putsBefore(b, s))
		s.Signs.set(FixedKey, slices.ContainsFunc(args, ir.Value.IsConst) && !slices.ContainsFunc(args, func(v ir.Value) bool { return v > 0 && v != s.owner }))
	case Element:
		s.Signs.set(SetterHasRun, c.fillsBefore(b, s))
		s.Signs.set(FixedKey, s.Name == 0 || b.f.List(b.f.Def(s.at))[2].IsConst())
	case Cast:
		s.Signs.set(AsksHolder, b.asksHolder(s))
	}
}

// maxConditions bounds the branches before a use that are looked at.
const maxConditions = 24

// findQuestions looks at what the branches on the way to a use ask of the value, and of what it is got from.
func (c *survey) findQuestions(s *Slip) {
	b, f, left, others := s.b, s.b.f, maxConditions, 0
	holder := b.holderOf(s.pointer)
	s.isExposed = f.Def(holder).Op == ir.OpParam
	for conds := range b.questions(s.Use) {
		if _, _, isNullTest := f.NullTest(conds[0]); !isNullTest {
			others++
			s.Signs.count(Conditional, others)
			s.isExposed = s.isExposed && !inspects(f, conds[0], holder, false)
		}
		// Where several branches lead to one block, as with ||, each of them must ask.
		cond := conds[0]
		if len(conds) > 1 && slices.ContainsFunc(conds, func(cond ir.Value) bool {
			return !inspects(f, cond, s.pointer, true) && !inspects(f, cond, s.owner, false)
		}) {
			continue
		}
		tested, _, isNullTest := f.NullTest(cond)
		switch left--; {
		case left == 0:
			return
		case cond == s.status || isNullTest && (b.nameAt(tested) == b.name[s.pointer] || b.nameAt(tested) == b.nameAt(s.owner)):
		case c.isAbout(b, cond, s.pointer, maxDepth):
			s.isGuarded = s.isGuarded || b.nameAt(c.testedByPredicate(b, answerIn(f, cond))) == b.name[s.pointer]
			s.Signs.set(AsksValue, true)
		case s.call > 0 && inspects(f, cond, s.call, true): // on its other results
		case s.owner > 0 && inspects(f, cond, s.owner, false):
			asked := c.askedBy(b, cond, s.owner)
			if s.asked = append(s.asked, asked); s.Kind == Cast && asked.Kind != Cast {
				s.Signs.set(AsksType, true)
			}
		}
	}
}

// answerIn returns the value that a condition compares with a constant, or else the condition.
func answerIn(f *ir.Func, cond ir.Value) ir.Value {
	for in := f.Def(cond); in.Op == ir.OpArith && in.B <= 0; in = f.Def(cond) {
		cond = in.A
	}
	return cond
}

// isAbout reports whether a condition compares a pointer, casts it, or passes it to a function that may test it.
func (c *survey) isAbout(b *body, cond, pointer ir.Value, depth int) (found bool) {
	call, _ := callOf(b.f, cond)
	switch in := b.f.Def(cond); {
	case b.nameAt(cond) == b.name[pointer]:
		return true
	case depth == 0:
	case in.Op == ir.OpArith || in.Op == ir.OpCast || in.Op == ir.OpPhi && in.Bits == 1:
		b.f.Operands(in, func(operand *ir.Value) { found = found || *operand < cond && c.isAbout(b, *operand, pointer, depth-1) })
	case (in.Op == ir.OpCall || in.Op == ir.OpResult) && call != pointer:
		return slices.ContainsFunc(b.f.List(b.f.Def(call)), func(arg ir.Value) bool { return b.nameAt(arg) == b.name[pointer] })
	}
	return found
}

// askedBy returns the field, the function or the cast by which a condition looks into an object.
func (c *survey) askedBy(b *body, cond, object ir.Value) (asked Source) {
	for in := b.f.Def(cond); in.Op == ir.OpArith; in = b.f.Def(cond) {
		if cond = in.A; in.B > 0 && !inspects(b.f, cond, object, false) {
			cond = in.B
		}
	}
	switch in := b.f.Def(cond); in.Op {
	case ir.OpLoad:
		asked, _ = fieldAt(b.f, in.A)
	case ir.OpCall, ir.OpResult:
		call, _ := callOf(b.f, cond)
		asked = Source{Kind: Result, Func: b.f.Callee(b.f.Def(call)), Offset: b.f.Def(b.f.Def(call).A).Imm}
	case ir.OpCast:
		asked = Source{Kind: Cast, Func: b.f.Casts[in.Imm].To}
	}
	return asked
}

// holderOf returns the value from which another is got by loads.
func (b *body) holderOf(v ir.Value) ir.Value {
	for v = b.f.Root(v); b.f.Def(v).Op == ir.OpLoad; {
		v = b.f.Root(b.f.Def(v).A)
	}
	return v
}

// asksHolder reports whether a branch may tell from the object that the operand of a cast is in whether that succeeds.
func (b *body) asksHolder(s *Slip) bool {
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
func (c *survey) isHandedOutBySetter(b *body, s *Slip) bool {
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
func (c *survey) putsBefore(b *body, s *Slip) bool {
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

// setsBefore reports whether a function has given a field a value when it gets to an instruction. That may be of any
// object, but what is got from one parameter is taken not to be got from another.
func (c *survey) setsBefore(b *body, field Source, at, holder ir.Value) bool {
	isOthers := func(address ir.Value) bool {
		other := b.holderOf(address)
		return other != holder && b.f.Def(holder).Op == ir.OpParam && b.f.Def(other).Op == ir.OpParam
	}
	setters := c.settersOf(field)
	for v := ir.Value(1); v < at; v++ {
		switch in := b.f.Def(v); {
		case in.Op != ir.OpCall && in.Op != ir.OpStore || !b.precedes(v, at):
		case in.Op == ir.OpCall:
			if setters[b.f.Callee(in)] && b.f.Callee(in) != b.sym {
				return true
			}
		case b.f.Def(in.B).Op != ir.OpNull:
			if stored, _ := fieldAt(b.f, in.A); stored == field && !isOthers(in.A) && !c.isMaybeNull(b, in.B, v) {
				return true
			}
		}
	}
	return false
}

// fillsBefore reports whether a function adds to a map, or walks over it, before it looks a key up.
func (c *survey) fillsBefore(b *body, s *Slip) (fills bool) {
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

// callersSee counts the callers of a function that have tested or set a field of what they pass, or a global, and those that have not.
func (c *survey) callersSee(sym ir.Sym, field Source, param ir.Value, depth int) habit {
	key := callersKey{sym, field, param, depth}
	sees, ok := c.seenByCallers[key]
	if !ok {
		callers := c.Facts.Function(sym).Callers()
		for _, call := range callers[:min(len(callers), maxCallers)] {
			f, in := c.Prog.At(call)
			switch args := f.List(in); {
			case call.Func == sym && (param == ir.None || int(param) <= len(args) && args[param-1] == param): // it is the same object
			case c.callerSees(call, field, param, depth):
				sees.guarded++
			default:
				sees.untested++
			}
		}
		c.seenByCallers[key] = sees
	}
	return sees
}

func (h habit) isAlwaysGuarded() bool { return h.guarded > 0 && h.untested == 0 }

func (c *survey) callerSees(call ir.Site, field Source, param ir.Value, depth int) bool {
	b := c.bodyOf(call.Func)
	if b.f.IsTest || c.setsBefore(b, field, call.Index, ir.None) {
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
	if param == ir.None {
		return c.callersSee(call.Func, field, param, depth-1).isAlwaysGuarded()
	}
	holder := b.holderOf(args[param-1])
	return b.f.Def(holder).Op == ir.OpParam && c.callersSee(call.Func, field, holder, depth-1).isAlwaysGuarded()
}
