package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Belief is what the code does with the values from one source.
type Belief struct {
	Tested   int     // in how many places
	Untested int     // in how many it is dereferenced without that, and with no excuse
	TestAt   ir.Site // one of the former

	isLink bool // it is a field that leads to another object of its class
}

func (b *Belief) grounds() []symex.Event {
	if b.Tested == 0 {
		return nil
	}
	return []symex.Event{{Kind: symex.Believes, Site: b.TestAt, Arg: b.Tested, Of: b.Tested + max(b.Untested-1, 0)}}
}

func (c *survey) beliefOf(s Source) *Belief {
	if c.beliefs[s] == nil {
		c.beliefs[s] = &Belief{}
	}
	return c.beliefs[s]
}

// countTests counts each value that a function tests once.
func (c *survey) countTests(b *body) {
	type counted struct {
		Source
		name ir.Value
	}
	seen := map[counted]bool{}
	count := func(s Source, value, test ir.Value) {
		// A test of what has just been decoded is of the input, and says nothing of the field elsewhere.
		isFresh := slices.ContainsFunc(c.lent[s], func(site ir.Site) bool { return site.Func == b.sym && b.precedes(site.Index, test) })
		if key := (counted{s, b.name[value]}); s.Kind != 0 && !seen[key] && !isFresh && c.isFirstInstance(b, test, s) {
			belief := c.beliefOf(s)
			if seen[key], belief.Tested = true, belief.Tested+1; belief.TestAt.Func == 0 {
				belief.TestAt = ir.Site{Func: b.sym, Index: test}
			}
		}
	}
	b.eachLive(func(v ir.Value, _ *ir.Instr) {
		if tested, _, ok := b.f.NullTest(v); ok && b.isWritten(v) && !c.isOnlyReported(b, v) {
			for _, a := range b.arrivals(tested, v) {
				// An assertion says that the value is never null. But a function that has just got it may simply give up.
				// A test of what may be an allocation among other things, as of the head of a list, is for those.
				if o := c.originOf(b, a.value); (o.Kind != Field && o.Kind != Parameter || !c.isAssertion(b, v)) && (o.Kind != Allocation || a.by == v) {
					count(o.Source, a.value, v)
				}
			}
		} else if arg := c.testedByPredicate(b, v); arg != ir.None {
			for _, a := range b.arrivals(arg, v) {
				count(c.originOf(b, a.value).Source, a.value, v)
			}
		} else if o := c.originOf(b, v); o.status != ir.None && b.looksAt(o.status) {
			count(withStatus(o.Source), v, b.users[o.status][0])
		} else if tests := b.tests[b.nameAt(o.at)]; o.Kind == Element && len(tests) > 0 {
			count(o.Source, v, tests[0])
		}
	})
}

// maxPredicateSize is that of the largest function that is there only to answer a question.
const maxPredicateSize = 48

// testedByPredicate returns the argument that a call has tested for null, if it is of a small function such as is_leaf(p), which starts with that.
func (c *survey) testedByPredicate(b *body, v ir.Value) ir.Value {
	call := b.f.Def(v)
	if call.Op != ir.OpCall || call.Bits == 0 || call.Flags&ir.Pointer != 0 || c.Facts.Function(b.f.Callee(call)) == nil {
		return ir.None
	}
	callee, args := c.Prog.Symbols[b.f.Callee(call)].Func, b.f.List(call)
	if branch := callee.Def(callee.Blocks[0].End - 1); len(callee.Instrs) <= maxPredicateSize && !callee.Library && branch.Op == ir.OpBranch {
		cond, _ := unnegated(callee, branch.A)
		if param, _, ok := callee.NullTest(cond); ok && callee.Def(param).Op == ir.OpParam && int(param) <= len(args) && !c.isAssertion(c.bodyOf(b.f.Callee(call)), cond) {
			return max(args[param-1], ir.None)
		}
	}
	return ir.None
}

// looksAt reports whether a function does more with a status than to store it. That is enough only for an error.
func (b *body) looksAt(status ir.Value) bool {
	return slices.ContainsFunc(b.users[status], func(user ir.Value) bool {
		return b.f.Def(user).Op != ir.OpStore || b.f.Def(status).Flags&ir.Failure != 0
	})
}

// isWritten reports whether a test for null is the user's, and not one that the compiler adds to a conversion or a delete.
func (b *body) isWritten(test ir.Value) bool {
	if _, other, ok := b.sidesOf(test); ok && !b.f.Places[b.f.Def(test).Pos].Scope.Library {
		// All of such a test has one place in the source.
		side := b.f.Blocks[other]
		return b.f.Places[b.f.Def(side.Start).Pos] != b.f.Places[b.f.Def(test).Pos] || b.f.Places[b.f.Def(test).Pos].Line == 0 || side.End-side.Start == 1
	}
	return true
}

// maxAnswerDistance is how many instructions after a test are searched for what takes its answer.
const maxAnswerDistance = 16

// isOnlyReported reports whether the answer of a test goes straight to a library, as to printf or a stand-in's assume, and so guards nothing.
func (c *survey) isOnlyReported(b *body, test ir.Value) bool {
	answer := test
	for v := test + 1; v < min(test+maxAnswerDistance, ir.Value(len(b.f.Instrs))); v++ {
		in, isUser := b.f.Def(v), false
		b.f.Operands(in, func(operand *ir.Value) { isUser = isUser || *operand == answer })
		switch {
		case !isUser:
		case in.Op == ir.OpPhi || in.Op == ir.OpArith:
			answer = v
		default:
			return c.modelOf(b.f, in) != &noModel
		}
	}
	return false
}

// sidesOf returns where a branch on a test for null goes for a null, and where otherwise.
func (b *body) sidesOf(test ir.Value) (null, other ir.BlockID, ok bool) {
	_, whenNull, _ := b.f.NullTest(test)
	if branch := b.terminator(b.block[test]); branch.Op != ir.OpBranch || branch.A != test {
		return 0, 0, false
	}
	out := b.f.Out(b.block[test])
	return out[ir.Bool(!whenNull)].To, out[ir.Bool(whenNull)].To, true
}

// isAssertion reports whether a test ends the program at once, if it finds a null.
func (c *survey) isAssertion(b *body, test ir.Value) bool {
	at, _, ok := b.sidesOf(test)
	for ; ok; at = b.f.Out(at)[0].To {
		for _, in := range b.f.Instrs[b.f.Blocks[at].Start:b.f.Blocks[at].End] {
			if in.Op == ir.OpCall && c.modelOf(b.f, &in).Effect == ir.Throw && !c.Prog.Managed || in.Op == ir.OpStop {
				return in.Op == ir.OpStop
			}
		}
		if op := b.terminator(at).Op; op != ir.OpJump && op != ir.OpInvoke || b.f.Out(at)[0].To <= at {
			break
		}
	}
	return false
}

// findSiblings notes which functions one call may run. What they do with a parameter is counted together.
func (c *survey) findSiblings(b *body) {
	b.eachLive(func(v ir.Value, in *ir.Instr) {
		if in.Op != ir.OpCall || b.f.Callee(in) != 0 {
			return
		}
		if d := c.Facts.Dynamic(ir.Site{Func: b.sym, Index: v}); d != nil && len(d.Targets) > 1 {
			first := c.firstOf(d.Targets)
			for _, target := range d.Targets {
				if old := c.siblings[target]; old == 0 || c.Prog.Symbols[first].Name < c.Prog.Symbols[old].Name {
					c.siblings[target] = first
				}
			}
		}
	})
}

// firstOf returns the function that stands for some that one call may run. It does not depend on how they are numbered.
func (c *survey) firstOf(targets []ir.Sym) (first ir.Sym) {
	for _, target := range targets {
		if first == 0 || c.mayRunOut(target) || !c.mayRunOut(first) && c.Prog.Symbols[target].Name < c.Prog.Symbols[first].Name {
			first = target
		}
	}
	return first
}
