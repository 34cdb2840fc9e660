package evidence

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Lapse is an access to what a search, an optional or a container may not have, where nothing has asked whether it does.
// It is to these what a Slip is to a pointer.
type Lapse struct {
	Use     ir.Site
	Signs   Signs
	Grounds []symex.Event
}

// LapseAt returns what speaks against the call that has the marker at a site, or nil.
func (c *Census) LapseAt(marker ir.Site) *Lapse { return c.lapses[marker] }

// A holder is a container or an optional, as one function has it.
type holder struct {
	Source            // a field, or the result of a function; zero for any other
	name     ir.Value // of its address
	filledBy ir.Value // the last instruction that puts a result there
}

// A request is the first call in a function that needs a holder to have something.
type request struct {
	holder
	b           *body
	clause      ir.Clause
	marker, use ir.Value
	testAt      ir.Value // that comes before it, if any
}

type requestKey struct {
	Source
	clause ir.Clause
}

// findLapses compares the requests of each source with each other.
func (c *survey) findLapses(bodies []*body) {
	byKey := map[requestKey][]request{}
	for _, b := range bodies {
		b.eachLive(func(v ir.Value, in *ir.Instr) {
			if r, ok := c.requestAt(b, v, c.modelOf(b.f, in).Clause); ok {
				if r.Kind == 0 {
					r.Func = b.sym
				}
				byKey[requestKey{r.Source, r.clause}] = append(byKey[requestKey{r.Source, r.clause}], r)
			}
		})
	}
	for _, requests := range byKey {
		var belief Belief
		requests = slices.DeleteFunc(requests, func(r request) bool {
			if r.testAt != ir.None {
				if belief.Tested++; belief.TestAt.Func == 0 {
					belief.TestAt = ir.Site{Func: r.b.sym, Index: r.testAt}
				}
			}
			return r.testAt != ir.None || c.callersTouch(r.b.sym, r.holder, maxCallerDepth)
		})
		belief.Untested = len(requests)
		for _, r := range requests {
			c.addLapse(r, &belief)
		}
	}
}

func (c *survey) addLapse(r request, belief *Belief) {
	l := &Lapse{Use: ir.Site{Func: r.b.sym, Index: r.use}, Grounds: belief.grounds()}
	l.Signs.set(OfSearch, r.clause == ir.Finds)
	l.Signs.set(OfOptional, r.clause == ir.Engaged)
	l.Signs.set(OfContainer, r.clause == ir.NotEmpty)
	l.Signs.set(Handed, r.clause == ir.Engaged && r.Kind == Result)
	l.Signs.set(Sole, belief.Tested > 0 && belief.Untested == 1)
	l.Signs.count(GuardedAlike, belief.Tested)
	l.Signs.count(UntestedAlike, belief.Untested-1)
	l.Signs.set(AsksOwner, r.clause != ir.Finds && c.asksOwnerOf(r))
	if r.clause == ir.Finds {
		l.Grounds = append(l.Grounds, symex.Event{Kind: symex.MayLack, Site: ir.Site{Func: r.b.sym, Index: r.marker}})
	}
	if l.Signs.Points() >= Possible && (belief.Tested > 0 || l.Signs[OfSearch]+l.Signs[Handed] > 0) {
		c.lapses[ir.Site{Func: r.b.sym, Index: r.marker}] = l
	}
}

// requestAt returns the request that a marker stands for. There is none if the function has dealt with the holder before, as by filling it.
func (c *survey) requestAt(b *body, marker ir.Value, clause ir.Clause) (r request, ok bool) {
	args := b.f.List(b.f.Def(marker))
	r = request{b: b, clause: clause, marker: marker, use: marker}
	switch clause {
	case ir.NotEmpty, ir.Engaged:
		if r.holder = c.holderAt(b, args[1]); r.Kind == 0 {
			return r, false
		}
	case ir.Finds:
		r.holder = c.holderAt(b, args[0])
		if r.use, r.testAt = c.firstUseOf(b, args[1], marker); r.use == ir.None || r.testAt != ir.None {
			return r, r.use != ir.None
		}
	default:
		return r, false
	}
	touch := c.touchBefore(b, r.holder, marker)
	if touch != ir.None && r.isAskedAt(touch) {
		r.testAt = touch
	}
	return r, touch == ir.None || r.testAt != ir.None
}

func (c *survey) holderAt(b *body, address ir.Value) (h holder) {
	base, off := b.f.Base(address)
	h.name = b.nameAt(address)
	switch field, object := fieldAt(b.f, address); {
	case b.f.Def(base).Op == ir.OpAlloc:
		if call, last := c.resultIn(b, base); call != ir.None && field.Kind == 0 {
			h.Source, h.filledBy = Source{Kind: Result, Func: b.f.Callee(b.f.Def(call))}, last
		}
	case field.Kind != 0 && b.f.Def(object).Op != ir.OpAlloc:
		h.Source = field
	case b.f.Def(base).Op == ir.OpCall && off == 0:
		h.Source = Source{Kind: Result, Func: b.f.Callee(b.f.Def(base))}
	}
	if h.Kind == Result && (h.Func == 0 || c.Prog.Symbols[h.Func].Func.Library) {
		h.Source = Source{}
	}
	return h
}

// resultIn returns the call whose result a variable starts with, and the last instruction that puts that there.
func (c *survey) resultIn(b *body, variable ir.Value) (call, last ir.Value) {
	for v := variable + 1; b.f.Def(variable).Op == ir.OpAlloc && int(v) < len(b.f.Instrs); v++ {
		switch in, args := b.f.Def(v), b.f.List(b.f.Def(v)); {
		case in.Op == ir.OpStore && b.f.Root(in.A) == variable: // of one of the registers that it has come in
			from, _ := callOf(b.f, in.B)
			if b.f.Def(from).Op != ir.OpCall || call != ir.None && from != call {
				return call, last
			}
			call, last = from, v
		case in.Op != ir.OpCall || len(args) == 0 || b.f.Root(args[0]) != variable:
		case call != ir.None:
			return call, last
		case c.modelOf(b.f, in).Effect == ir.Move && b.f.Root(args[1]) > variable:
			call, _ = c.resultIn(b, b.f.Root(args[1]))
			return call, v
		case c.Prog.Symbols[b.f.Callee(in)].Func.Param(0).Output:
			return v, v
		default:
			return ir.None, ir.None
		}
	}
	return call, last
}

// firstUseOf returns where the iterator from a search is dereferenced, and what has looked at it on the way.
func (c *survey) firstUseOf(b *body, iterator, marker ir.Value) (use, test ir.Value) {
	isIt := func(pointer, at ir.Value) bool {
		return slices.ContainsFunc(b.arrivals(pointer, at), func(a arrival) bool { return a.value == iterator || b.f.Root(pointer) == iterator })
	}
	var looks []ir.Value
	b.eachLive(func(v ir.Value, in *ir.Instr) {
		if v <= marker || use != ir.None {
			return
		}
		c.dereferenced(b, v, func(pointer ir.Value) {
			if isIt(pointer, v) {
				use = v
			}
		})
		switch clause := c.modelOf(b.f, in).Clause; {
		case clause == ir.Erases && isIt(b.f.List(in)[1], v):
			use = v
		case in.Op == ir.OpArith && (isIt(in.A, v) || isIt(in.B, v)), in.Op == ir.OpStore && in.B == iterator && v != use,
			in.Op == ir.OpCall && clause == 0 && v != use && slices.Contains(b.f.List(in), iterator):
			looks = append(looks, v)
		}
	})
	if len(looks) > 0 && use != ir.None {
		test = looks[0]
	}
	return use, test
}

// isPartOf reports whether an address lies in a holder. For a field, that may be in another object of its class.
func (b *body) isPartOf(address ir.Value, h holder) bool {
	for ; ; address = b.f.Def(address).A {
		if field, _ := fieldAt(b.f, address); h.Kind == Field && field == h.Source || h.Kind != Field && b.nameAt(address) == h.name {
			return true
		} else if b.f.Def(address).Op != ir.OpOffset {
			return false
		}
	}
}

// touches reports whether an instruction reads or writes a holder, hands it to a function, or calls one that does.
func (c *survey) touches(b *body, v ir.Value, h holder, depth int) bool {
	switch in := b.f.Def(v); in.Op {
	case ir.OpLoad, ir.OpStore:
		return b.isPartOf(in.A, h) || b.isPartOf(in.B, h)
	case ir.OpCall:
		return slices.ContainsFunc(b.f.List(in), func(arg ir.Value) bool { return b.isPartOf(arg, h) }) ||
			h.Kind == Result && b.f.Callee(in) == h.Func && b.name[v] != v || // it has been asked for before
			h.Kind == Field && depth > 0 && c.isTouchedIn(b.f.Callee(in), h, depth-1)
	}
	return false
}

type touchKey struct {
	fn    ir.Sym
	field Source
	depth int
}

func (c *survey) isTouchedIn(sym ir.Sym, h holder, depth int) bool {
	key := touchKey{sym, h.Source, depth}
	is, ok := c.touched[key]
	if !ok && c.Facts.Function(sym) != nil && !c.Prog.Symbols[sym].Func.Library {
		b := c.bodyOf(sym)
		b.eachLive(func(v ir.Value, _ *ir.Instr) { is = is || c.touches(b, v, h, depth) })
		c.touched[key] = is
	}
	return is
}

// touchBefore returns an instruction of an earlier expression that touches a holder on the way to another, by preference in a condition.
func (c *survey) touchBefore(b *body, h holder, at ir.Value) (touch ir.Value) {
	here := b.f.Places[b.f.Def(at).Pos]
	for v := h.filledBy + 1; v < at; v++ {
		place := b.f.Places[b.f.Def(v).Pos]
		if (place.Line != here.Line || place.Col != here.Col) && b.isLive[b.block[v]] && c.touches(b, v, h, maxCallerDepth) && b.reaches(b.block[v], use{at: at}, b.mayTake) {
			if touch = v; (request{b: b, marker: at}).isAskedAt(v) {
				break
			}
		}
	}
	return touch
}

// isAskedAt reports whether a branch on the way to a request depends on an instruction.
func (r request) isAskedAt(v ir.Value) bool {
	for conds := range r.b.questions(r.marker) {
		if slices.ContainsFunc(conds, func(cond ir.Value) bool { return cond >= v && inspects(r.b.f, cond, v, true) }) {
			return true
		}
	}
	return false
}

// asksOwnerOf reports whether a branch on the way to a request looks into the object that its holder is got from.
func (c *survey) asksOwnerOf(r request) bool {
	f := r.b.f
	owner := f.Root(f.List(f.Def(r.marker))[1])
	if r.Kind == Result {
		call, _ := c.resultIn(r.b, owner)
		args := append(slices.Clip(f.List(f.Def(cmp.Or(call, owner)))), ir.None)
		owner = args[slices.IndexFunc(args, func(arg ir.Value) bool { return f.Def(arg).Op != ir.OpAlloc })]
	}
	for conds := range r.b.questions(r.marker) {
		if slices.ContainsFunc(conds, func(cond ir.Value) bool { return owner > 0 && inspects(r.b.f, cond, owner, false) }) {
			return true
		}
	}
	return false
}

// callersTouch reports whether each caller of a function, of which there are some, has touched a field first.
func (c *survey) callersTouch(sym ir.Sym, h holder, depth int) bool {
	callers := c.Facts.Function(sym).Callers()
	h.filledBy = ir.None
	return h.Kind == Field && len(callers) > 0 && !slices.ContainsFunc(callers[:min(len(callers), maxCallers)], func(call ir.Site) bool {
		b := c.bodyOf(call.Func)
		return call.Func != sym && !b.f.IsTest && c.touchBefore(b, h, call.Index) == ir.None && (depth == 0 || !c.callersTouch(call.Func, h, depth-1))
	})
}
