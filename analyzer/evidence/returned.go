package evidence

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Where functions make the nulls that they return or pass.

// returned says where a function gives null for one of its results.
type returned struct {
	bare       ir.Site // with nothing that says so
	byCast     ir.Site // likewise, but only for an object of another class
	withStatus ir.Site
	noMemory   ir.Site  // because an allocation has failed
	forNull    ir.Site  // because an argument is null,
	param      ir.Value // namely this one
}

func (r *returned) add(other returned) {
	r.bare, r.withStatus, r.noMemory = cmp.Or(r.bare, other.bare), cmp.Or(r.withStatus, other.withStatus), cmp.Or(r.noMemory, other.noMemory)
	r.byCast = cmp.Or(r.byCast, other.byCast)
}

// unannounced returns where a null is given with nothing that says so.
func (r returned) unannounced() ir.Site { return cmp.Or(r.bare, r.byCast) }

// nullsOf looks at what the targets of a call return.
func (c *survey) nullsOf(call ir.Site, k int32) (all returned) {
	f, in := c.Prog.At(call)
	targets := []ir.Sym{f.Callee(in)}
	if d := c.Facts.Dynamic(call); d != nil {
		// A library's method, such as the Value of an empty context, is written for all programs.
		targets = slices.DeleteFunc(slices.Clone(d.Targets), func(target ir.Sym) bool { return c.Prog.Symbols[target].Func.Library && c.Prog.Managed })
		if overrides := c.Facts.Overrides(call); d.Outside && !overrides.ByShape {
			for _, o := range overrides.Known[:min(len(overrides.Known), maxTypes)] {
				targets = append(targets, o.Target)
			}
		}
	}
	for _, target := range targets[:min(len(targets), maxTypes)] {
		r := c.returnedBy(target, k)
		if all.add(*r); r.param != ir.None && int(r.param) <= len(f.List(in)) && c.isMaybeNull(c.bodyOf(call.Func), f.List(in)[r.param-1], call.Index) {
			all.add(returned{bare: r.forNull})
		}
	}
	return all
}

func (c *survey) returnedBy(sym ir.Sym, k int32) *returned {
	key := Source{Kind: Result, Func: sym, Offset: k}
	if r := c.returns[key]; r != nil || c.Facts.Function(sym) == nil {
		return cmp.Or(r, &returned{})
	}
	r, b := &returned{}, c.bodyOf(sym)
	c.returns[key] = r
	b.eachLive(func(v ir.Value, ret *ir.Instr) {
		results := b.f.List(ret)
		if ret.Op == ir.OpCall && b.f.Param(0).Output && len(results) > 0 && b.nameAt(results[0]) == 1 && c.fillsOutput(b.f.Callee(ret)) {
			if r.add(c.nullsOf(ir.Site{Func: sym, Index: v}, 0)); c.isDocumented(b, origin{call: v}) {
				r.add(returned{bare: ir.Site{Func: sym, Index: v}})
			}
		}
		if base, off := b.f.Base(ret.A); ret.Op == ir.OpStore && ret.Flags&ir.Pointer != 0 && base == 1 && off == 0 && b.f.Param(0).Output {
			results = []ir.Value{ret.B} // a smart pointer is returned in memory
		} else if ret.Op != ir.OpReturn || int(k) >= len(results) {
			return
		}
		status := results[len(results)-1]
		n, isConst := b.f.Int(status)
		saysSo := int(k) < len(results)-1 && b.f.Def(status).Op != ir.OpNull && (!isConst || n == 0)
		for _, a := range b.arrivals(results[k], v) {
			site, o := ir.Site{Func: sym, Index: a.value}, c.originOf(b, a.value)
			isTested := a.isTested || b.anyPrecedes(b.tests[b.nameAt(o.at)], a.by)
			var null returned
			switch in := b.f.Def(a.value); {
			case in.Op == ir.OpNull && b.nullArgumentFor(a.value) != ir.None:
				r.forNull, r.param = site, b.nullArgumentFor(a.value)
			case in.Op == ir.OpNull && (in.A != ir.None || a.isTested):
			case in.Op == ir.OpNull && c.isOutOfMemory(b, a.value), o.Kind == Allocation && !isTested:
				null.noMemory = site
			case in.Op == ir.OpNull:
				null.bare = site
			case isTested:
			case o.Kind == Result:
				if null = c.nullsOf(ir.Site{Func: sym, Index: o.call}, o.Offset); c.isOutside(b, o) && o.status != ir.None && c.mayFailOutside(b, o) {
					null.withStatus = site
				} else if c.isDocumented(b, o) {
					null.bare = site
				}
				if o.status != status {
					null.withStatus = ir.Site{}
				}
			case o.Kind == Cast && !b.isAsserted(o.at):
				null.byCast = site
			case o.Kind == Element:
				null.bare = site
			case o.Kind == Field && (c.beliefOf(o.Source).Tested > 0 || c.Prog.Managed && !o.IsOpen && len(c.stores[o.Source])+len(c.lent[o.Source]) == 0):
				null.bare = site
			}
			if saysSo && o.Kind != Result {
				null = returned{withStatus: null.unannounced()}
			}
			r.add(null)
		}
	})
	return r
}

// fillsOutput reports whether a function returns its result in memory.
func (c *survey) fillsOutput(sym ir.Sym) bool {
	f := c.Prog.Symbols[sym].Func
	return f != nil && f.Param(0).Output
}

// findReasons notes the nulls of a function that stand for something plain.
func (c *survey) findReasons(b *body) {
	b.eachLive(func(v ir.Value, in *ir.Instr) {
		if site := (ir.Site{Func: b.sym, Index: v}); in.Op == ir.OpNull && b.nullArgumentFor(v) != ir.None {
			c.reasons[site] = ForNullArgument
		} else if in.Op == ir.OpNull && c.isOutOfMemory(b, v) {
			c.reasons[site] = ForNoMemory
		}
	})
}

// nullPassedFor returns where a caller has a null that it passes for a parameter, if one has.
func (c *survey) nullPassedFor(param ir.Site) ir.Site {
	callers := c.Facts.Function(param.Func).Callers()
	for _, call := range callers[:min(len(callers), maxCallers)] {
		b := c.bodyOf(call.Func)
		if args := b.f.List(b.f.Def(call.Index)); int(param.Index) <= len(args) && !b.f.IsTest {
			for _, a := range b.arrivals(args[param.Index-1], call.Index) {
				if b.f.Def(a.value).Op == ir.OpNull && !a.isTested {
					return call
				}
			}
		}
	}
	return ir.Site{}
}

// nullArgumentFor returns the parameter that is null just when an instruction runs, or None.
func (b *body) nullArgumentFor(at ir.Value) ir.Value {
	for cond, holds := range b.conditions(use{at: at}) {
		if tested, whenNull, ok := b.f.NullTest(cond); ok && whenNull == holds && b.f.Def(tested).Op == ir.OpParam {
			return tested
		}
		break
	}
	return ir.None
}

// isOutOfMemory reports whether an instruction runs just when an allocation has failed.
func (c *survey) isOutOfMemory(b *body, at ir.Value) bool {
	for cond, holds := range b.conditions(use{at: at}) {
		tested, whenNull, ok := b.f.NullTest(cond)
		o := c.originOf(b, tested)
		if ok && whenNull == holds && o.Kind == Result {
			null := c.nullsOf(ir.Site{Func: b.sym, Index: o.call}, o.Offset)
			return null.noMemory.Func != 0 && null.unannounced().Func == 0
		}
		return ok && whenNull == holds && o.Kind == Allocation
	}
	return false
}

// isDocumented reports whether a result is of a library's function that is said to give null at times.
func (c *survey) isDocumented(b *body, o origin) bool {
	callee := c.Prog.Symbols[b.f.Callee(b.f.Def(o.call))].Func
	return c.modelOf(b.f, b.f.Def(o.call)).MayGiveNull() || callee != nil && callee.Promise.MayBeNull.Has(int(o.Offset))
}

// isOutside reports whether a result may come from code that is not known.
func (c *survey) isOutside(b *body, o origin) bool {
	d := c.Facts.Dynamic(ir.Site{Func: b.sym, Index: o.call})
	return c.Facts.Function(o.Func) == nil || d != nil && d.Unknown
}

// mayFailOutside reports whether a call of unknown code may fail, and then give null. One that only gets constants, and
// does not ask the outside world, does as its author has seen it do.
func (c *survey) mayFailOutside(b *body, o origin) bool {
	call := b.f.Def(o.call)
	callee, args := c.Prog.Symbols[b.f.Callee(call)].Func, b.f.List(call)
	isFixed := len(args) > 0 && slices.Max(args) < 0 && !c.modelOf(b.f, call).MayFail
	return callee == nil || !isFixed && !callee.Promise.NotNull.Has(int(o.Offset))
}

func (b *body) isAsserted(cast ir.Value) bool {
	return slices.ContainsFunc(b.f.Instrs[cast:min(int(cast)+4, len(b.f.Instrs))], func(in ir.Instr) bool { return in.Flags&ir.Asserted != 0 && in.A == cast })
}

// isMaybeNull reports whether a value at an instruction is a result or a cast that may be null, and has not been tested.
func (c *survey) isMaybeNull(b *body, v, at ir.Value) bool {
	return slices.ContainsFunc(b.arrivals(v, at), func(a arrival) bool {
		o := c.originOf(b, a.value)
		if a.isTested || a.value >= at || o.Kind != Result || o.status != ir.None && o.status > at {
			return !a.isTested && o.Kind == Cast && !b.isAsserted(o.at) && !b.anyPrecedes(b.tests[b.name[o.at]], at)
		}
		return o.status != ir.None && b.f.Def(o.status).Flags&ir.Failure != 0 && c.failureReaches(b, o.status, at) || c.nullsOf(ir.Site{Func: b.sym, Index: o.call}, o.Offset).unannounced().Func != 0
	})
}
