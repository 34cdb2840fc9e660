package evidence

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A Slip is the first instruction that dereferences a value from a source without a test.
// While a census is taken, the uses that have a test are slips too.
type Slip struct {
	Use   ir.Value
	Signs Signs

	origin
	belief        *Belief
	b             *body
	pointer       ir.Value // that is got from the origin
	isByReference bool     // the use is a call, and pointer is the address from which the callee reads it
	isGuarded     bool
	isExposed     bool     // it is got from a parameter, of which no branch on the way asks anything but whether pointers are null
	asked         []Source // what the branches on the way ask of its owner
}

// dereferenced visits the pointers that an instruction needs not to be null, here or in its callee.
func (c *survey) dereferenced(b *body, v ir.Value, visit func(pointer ir.Value)) {
	f, in := b.f, b.f.Def(v)
	if in.Flags&ir.Asserted != 0 && f.Def(in.A).Op == ir.OpCast {
		visit(f.Def(in.A).A)
	} else if in.Accesses() || in.Op == ir.OpCall && f.Callee(in) == 0 {
		visit(in.A)
	}
	if in.Op != ir.OpCall {
		return
	}
	args, callee, needs, model := f.List(in), f.Callee(in), c.needsAt(b, v), c.modelOf(f, in)
	for i, arg := range args {
		if i < len(needs) && needs[i].itself || model.Expects(c.Prog.Symbols[callee].Func, i) {
			visit(arg)
		}
	}
}

// maxAsked bounds the targets of a call whose needs are looked at.
const maxAsked = 8

// needsAt returns the needs of a call: those that at least half of its targets have.
func (c *survey) needsAt(b *body, call ir.Value) []need {
	in := b.f.Def(call)
	d := c.Facts.Dynamic(ir.Site{Func: b.sym, Index: call})
	if d == nil || len(d.Targets) > maxAsked || d.Unknown && c.Prog.Managed {
		return c.derefsOf(b.f.Callee(in))
	}
	needs := make([]need, len(b.f.List(in)))
	for i := range needs {
		itself, referent := 0, 0
		for _, target := range d.Targets {
			if own := c.derefsOf(target); i < len(own) {
				itself, referent = itself+int(ir.Bool(own[i].itself)), referent+int(ir.Bool(own[i].referent))
			}
		}
		needs[i] = need{itself > 0 && 2*itself >= len(d.Targets), referent > 0 && 2*referent >= len(d.Targets)}
	}
	return needs
}

// A need says what a function may dereference of one parameter, without a test.
type need struct {
	itself   bool
	referent bool // the pointer that it refers to
}

func (c *survey) derefsOf(sym ir.Sym) []need {
	needs, ok := c.derefs[sym]
	if ok || c.Facts.Function(sym) == nil {
		return needs
	}
	b := c.bodyOf(sym)
	needs = make([]need, len(b.f.Params))
	c.derefs[sym] = needs // a recursive call sees those that come before it
	refers := func(address ir.Value) {
		if param := b.nameAt(address); b.f.Def(param).Op == ir.OpParam && !c.Prog.Managed {
			needs[param-1].referent = true
		}
	}
	b.eachLive(func(v ir.Value, _ *ir.Instr) {
		c.dereferenced(b, v, func(pointer ir.Value) {
			for _, a := range b.arrivals(pointer, v) {
				switch from := b.f.Def(a.value); {
				case a.isTested:
				case from.Op == ir.OpParam:
					needs[a.value-1].itself = true
				case from.Op == ir.OpLoad && c.originOf(b, a.value).Kind == 0:
					refers(from.A)
				}
			}
		})
		for address := range c.referred(b, v) {
			if !b.isReferentTested(address, v) {
				refers(address)
			}
		}
	})
	return needs
}

// usesIn returns the first use of each value that a function gets from a source. If it only hands one on, that counts.
func (c *survey) usesIn(b *body) (found []*Slip) {
	type value struct {
		name     ir.Value
		isLooped bool // the link that has led to this round is written like the one that leads to the next
	}
	used := map[value][]ir.Value{}
	add := func(pointer, v ir.Value, isHandedOn bool) {
		for _, a := range b.arrivals(pointer, v) {
			key := value{b.name[a.value], a.isLooped}
			o, before := c.originOf(b, a.value), used[key]
			if o.Kind == 0 || b.anyPrecedes(before, v) || slices.Contains(before, v) || o.Kind == Cast && b.isAsserted(o.at) ||
				isHandedOn && (len(before) > 0 || o.Kind == Field || o.Kind == Parameter) {
				continue
			}
			used[key] = append(before, v)
			for _, s := range c.slipsOf(b, o, a, v) {
				if s.Signs.set(HandedOn, isHandedOn); !isHandedOn || !s.isGuarded {
					found = append(found, s)
				}
			}
		}
	}
	b.eachLive(func(v ir.Value, _ *ir.Instr) {
		c.dereferenced(b, v, func(pointer ir.Value) { add(pointer, v, false) })
		found = append(found, c.usesByReference(b, v)...)
	})
	b.eachLive(func(v ir.Value, in *ir.Instr) {
		if in.Op == ir.OpStore && in.Flags&ir.Pointer != 0 {
			add(in.B, v, true)
		}
		for i := 0; in.Op == ir.OpCall && i < len(b.f.List(in)); i++ {
			add(b.f.List(in)[i], v, true)
		}
	})
	return found
}

// slipsOf returns those for a value that gets to a use: that it is null with its status, and without.
func (c *survey) slipsOf(b *body, o origin, a arrival, use ir.Value) (found []*Slip) {
	s := Slip{Use: use, origin: o, b: b, pointer: a.value}
	s.isGuarded = a.isTested || o.at != a.value && (b.isTestedSince(ir.None, o.at, use) || b.isTestedSince(ir.None, o.at, a.by))
	s.Signs.set(Looped, a.isLooped)
	if s.isGuarded && a.by == use && o.at == a.value && o.status == ir.None {
		if test := b.ignoredTest(a.value, use); test != ir.None {
			tested, _, _ := b.f.NullTest(test)
			s.origin, s.pointer = c.originOf(b, tested), tested
			s.Signs.set(TestIgnored, s.Source == o.Source)
		}
	}
	if o.status != ir.None {
		failed := s
		failed.Source, failed.isGuarded = withStatus(o.Source), s.isGuarded || !c.failureReaches(b, o.status, a.by) || !c.failureReaches(b, o.status, use)
		found = append(found, &failed)
	}
	if o.isNamed() && b.f.Def(o.status).Bits != 1 {
		found = append(found, &s)
	}
	return found
}

// failureReaches reports whether control may get to an instruction from a call that has failed, in a way that the code does not single out.
func (c *survey) failureReaches(b *body, status, at ir.Value) bool {
	f, users := b.f, b.users[status]
	for _, user := range users {
		in := f.Def(user)
		isAsked := in.Op == ir.OpArith || in.Op == ir.OpBranch || in.Op == ir.OpCall && (in.Bits == 1 || c.modelOf(f, in).Effect == ir.Same)
		if (!isAsked || f.Def(status).Flags&ir.Failure == 0) && b.precedes(user, at) { // what has got it may end the program, or test it in another place
			return false
		}
	}
	return b.reaches(b.block[status], use{at: at}, func(from ir.BlockID, edge int) bool {
		cond, holds := b.branchOn(from, edge)
		if tested, whenNull, ok := f.NullTest(cond); ok && tested == status {
			return whenNull != holds
		} else if cond == status {
			return !holds
		}
		// A failure of one special kind may well come with a value.
		return b.mayTake(from, edge) && (!holds || f.Def(cond).Op != ir.OpCall || !slices.Contains(users, cond))
	})
}

// isFromMacro reports whether a function with branches stands on one line, as one does that a macro has generated. It is
// written for all programs, like a library's.
func (b *body) isFromMacro() bool {
	var first *ir.Place
	branches := 0
	for _, in := range b.f.Instrs {
		place := &b.f.Places[in.Pos]
		if place.Line == 0 || place.IsCopy || !in.Accesses() && in.Op != ir.OpBranch {
			continue
		}
		if first = cmp.Or(first, place); place.Line != first.Line {
			return false
		}
		branches += int(ir.Bool(in.Op == ir.OpBranch))
	}
	return branches >= minMacroBranches
}

// minMacroBranches leaves out the small functions, which may well be written on one line.
const minMacroBranches = 4
