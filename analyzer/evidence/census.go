package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Census counts what the program's own code believes of each source, and finds the uses that go against that.
// Once it is taken it may be read concurrently.
type Census struct {
	Prog  *ir.Program
	Facts *encode.Facts

	beliefs    map[Source]*Belief
	suspicions map[ir.Sym][]*Suspicion

	// Only while it is taken:
	testsAllocations bool
	bodies           map[ir.Sym]*body
	derefs           map[ir.Sym][]bool // per parameter
	returns          map[Source]*returned
	stores           map[Source][]ir.Site
	lent             map[Source][]ir.Site
	makers           map[uint32][]maker // by class
	seenByCallers    map[callersKey]bool
	setters          map[Source]map[ir.Sym]bool
}

// A Belief is what the code does with the values from one source.
type Belief struct {
	Tested   int     // in how many places
	Untested int     // in how many it is dereferenced without that
	TestAt   ir.Site // one of the former
	NullAt   ir.Site // where such a value is made null, or left so

	isAlwaysSet bool
	isOptional  bool // it is a field that nothing is sure to set
}

// TakeCensus reads the user's functions that are reached.
func TakeCensus(prog *ir.Program, facts *encode.Facts) *Census {
	c := &Census{
		Prog: prog, Facts: facts, beliefs: map[Source]*Belief{}, suspicions: map[ir.Sym][]*Suspicion{},
		bodies: map[ir.Sym]*body{}, derefs: map[ir.Sym][]bool{}, returns: map[Source]*returned{},
		stores: map[Source][]ir.Site{}, lent: map[Source][]ir.Site{}, makers: map[uint32][]maker{},
		seenByCallers: map[callersKey]bool{}, setters: map[Source]map[ir.Sym]bool{},
	}
	var all []*Suspicion
	for sym := range ir.Sym(len(prog.Symbols)) {
		if f := prog.Symbols[sym].Func; facts.Function(sym) != nil && !f.Library && !f.Optimised && !f.IsTest {
			b := c.bodyOf(sym)
			c.countStores(b)
			c.countTests(b)
			if !b.isFromMacro() {
				all = append(all, c.untestedIn(b)...)
			}
		}
	}
	c.findNullFields(all)
	for _, s := range all {
		c.gather(s)
	}
	for _, s := range all {
		if s.Evidence = weigh(s); s.Evidence != 0 {
			c.suspicions[s.At.Func] = append(c.suspicions[s.At.Func], s)
		}
	}
	return &Census{suspicions: c.suspicions}
}

// In returns the suspicions in a function, in no order.
func (c *Census) In(sym ir.Sym) []*Suspicion { return c.suspicions[sym] }

func (c *Census) modelOf(f *ir.Func, in *ir.Instr) *ir.Model { return modelOf(c.Prog, f, in) }

func (c *Census) beliefOf(s Source) *Belief {
	if c.beliefs[s] == nil {
		c.beliefs[s] = &Belief{}
	}
	return c.beliefs[s]
}

func withStatus(s Source) Source {
	s.Kind = Status
	return s
}

// countTests counts each value that a function tests once.
func (c *Census) countTests(b *body) {
	type counted struct {
		Source
		name ir.Value
	}
	seen := map[counted]bool{}
	count := func(s Source, value, test ir.Value) {
		// A test of what has just been decoded is of the input, and says nothing of the field elsewhere.
		isFresh := slices.ContainsFunc(c.lent[s], func(site ir.Site) bool { return site.Func == b.sym && b.precedes(site.Index, test) })
		if key := (counted{s, b.name[value]}); s.Kind != 0 && !seen[key] && !isFresh {
			belief := c.beliefOf(s)
			c.testsAllocations = c.testsAllocations || s.Kind == Allocation
			if seen[key], belief.Tested = true, belief.Tested+1; belief.TestAt.Func == 0 {
				belief.TestAt = ir.Site{Func: b.sym, Index: test}
			}
		}
	}
	b.eachLive(func(v ir.Value, in *ir.Instr) {
		if tested, _, ok := b.f.NullTest(v); ok && b.isWritten(v) {
			for _, a := range b.arrivals(tested, v, false) {
				count(c.originOf(b, a.value).Source, a.value, v)
			}
		} else if o := c.originOf(b, v); o.status != ir.None && len(b.users[o.status]) > 0 {
			count(withStatus(o.Source), v, b.users[o.status][0])
		} else if tests := b.tests[b.nameAt(o.at)]; o.Kind == Element && len(tests) > 0 {
			count(o.Source, v, tests[0])
		}
	})
}

// isWritten reports whether a test for null is the user's, and not one that the compiler adds to a conversion or a delete.
func (b *body) isWritten(test ir.Value) bool {
	block := b.block[test]
	_, whenNull, _ := b.f.NullTest(test)
	if branch := b.terminator(block); branch.Op == ir.OpBranch && branch.A == test && !b.f.Places[b.f.Def(test).Pos].Scope.Library {
		// All of such a test has one place in the source.
		side := b.f.Blocks[b.f.Out(block)[ir.Bool(whenNull)].To]
		return b.f.Places[b.f.Def(side.Start).Pos] != b.f.Places[b.f.Def(test).Pos] || b.f.Places[b.f.Def(test).Pos].Line == 0 || side.End-side.Start == 1
	}
	return true
}

// isFromMacro reports whether a function with branches stands on one line, as one does that a macro has generated. It is
// written for all programs, like a library's.
func (b *body) isFromMacro() bool {
	var first *ir.Place
	for _, in := range b.f.Instrs {
		switch place := &b.f.Places[in.Pos]; {
		case place.Line == 0 || !in.Accesses():
		case first == nil:
			first = place
		case place.Line != first.Line:
			return false
		}
	}
	return first != nil && len(b.f.Blocks) > minMacroBlocks
}

// minMacroBlocks leaves out the small functions, whose accesses may all stand on one line though they are written out.
const minMacroBlocks = 8

// dereferenced visits the pointers that an instruction needs not to be null, here or in its callee.
func (c *Census) dereferenced(b *body, v ir.Value, visit func(pointer ir.Value)) {
	f, in := b.f, b.f.Def(v)
	if in.Flags&ir.Asserted != 0 && f.Def(in.A).Op == ir.OpCast {
		visit(f.Def(in.A).A)
	} else if in.Accesses() || in.Op == ir.OpCall && f.Callee(in) == 0 {
		visit(in.A)
	}
	if in.Op != ir.OpCall {
		return
	}
	args, callee := f.List(in), f.Callee(in)
	if d := c.Facts.Dynamic(ir.Site{Func: b.sym, Index: v}); d != nil && len(d.Targets) == 1 && !d.Unknown {
		callee = d.Targets[0]
	}
	needs := c.derefsOf(callee)
	for i, arg := range args {
		if m := c.modelOf(f, in); i < len(needs) && needs[i] || m.Derefs(f, args, i) || m.Effect == ir.Move && i < 2 && !m.IsSafe || m.Effect == ir.Fill && i == 0 {
			visit(arg)
		}
	}
}

// derefsOf returns which of its parameters a function may dereference without a test.
func (c *Census) derefsOf(sym ir.Sym) []bool {
	needs, ok := c.derefs[sym]
	if ok || c.Facts.Function(sym) == nil {
		return needs
	}
	b := c.bodyOf(sym)
	needs = make([]bool, len(b.f.Params))
	c.derefs[sym] = needs // a recursive call sees those that come before it
	b.eachLive(func(v ir.Value, _ *ir.Instr) {
		c.dereferenced(b, v, func(pointer ir.Value) {
			for _, a := range b.arrivals(pointer, v, true) {
				if b.f.Def(a.value).Op == ir.OpParam && !b.anyPrecedes(b.tests[a.value], a.by) {
					needs[a.value-1] = true
				}
			}
		})
	})
	return needs
}

// untestedIn returns the first use of each value that a function gets from a source, and dereferences without a test.
func (c *Census) untestedIn(b *body) (found []*Suspicion) {
	used := map[ir.Value][]ir.Value{} // by name
	isFirstUse := func(value, v ir.Value) bool {
		name := b.name[value]
		isFirst := !b.anyPrecedes(used[name], v) && !slices.Contains(used[name], v)
		if isFirst {
			used[name] = append(used[name], v)
		}
		return isFirst
	}
	b.eachLive(func(v ir.Value, _ *ir.Instr) {
		c.dereferenced(b, v, func(pointer ir.Value) {
			for _, a := range b.arrivals(pointer, v, true) {
				if o := c.originOf(b, a.value); o.Kind != 0 && isFirstUse(a.value, v) {
					found = append(found, b.withoutTest(o, a, v)...)
				}
			}
		})
	})
	return found
}

// withoutTest returns the suspicions for a value that gets to a use: that it is null with its status, or without.
func (b *body) withoutTest(o origin, a arrival, use ir.Value) (found []*Suspicion) {
	isTested := func(tests []ir.Value) bool { return b.anyPrecedes(tests, a.by) || b.anyPrecedes(tests, use) }
	if o.Kind == Cast && b.isAsserted(o.at) || isTested(b.tests[b.name[a.value]]) || isTested(b.tests[b.name[o.at]]) || o.Kind == Field && o.call == 0 && b.anyPrecedes(b.stores[b.nameAt(b.f.Def(o.at).A)], o.at) {
		return nil
	}
	s := Suspicion{origin: o, At: ir.Site{Func: b.sym, Index: o.at}, Use: use}
	if o.status != ir.None && !isTested(b.users[o.status]) {
		failed := s
		failed.Source = withStatus(o.Source)
		found = append(found, &failed)
	}
	if (o.Func != 0 || o.Kind != Result) && b.f.Def(o.status).Bits != 1 {
		found = append(found, &s)
	}
	return found
}
