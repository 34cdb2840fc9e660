package evidence

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// What the program can produce: the fields that it leaves null or clears, and the functions that return null.

// countStores notes each store to a field.
func (c *Census) countStores(b *body) {
	b.eachLive(func(v ir.Value, in *ir.Instr) {
		if lent := lentBy(b.f, in); lent.Kind != 0 {
			c.lent[lent] = append(c.lent[lent], ir.Site{Func: b.sym, Index: v})
		}
		field, object := fieldAt(b.f, in.A)
		if in.Op != ir.OpStore || field.Kind == 0 {
			return
		}
		if all, m := c.makers[field.Class], (maker{b.sym, object}); c.isNew(b, object) && !slices.Contains(all, m) {
			c.makers[field.Class] = append(all, m)
		}
		if in.Flags&ir.Pointer != 0 {
			c.stores[field] = append(c.stores[field], ir.Site{Func: b.sym, Index: v})
		}
	})
}

// isNew reports whether a function has just made an object, or is its constructor.
func (c *Census) isNew(b *body, object ir.Value) bool {
	return c.modelOf(b.f, b.f.Def(object)).Allocates() || b.f.Def(object).Op == ir.OpAlloc || b.f.Role == ir.Constructor && object == 1
}

// A maker is a function with an object that it has just made.
type maker struct {
	fn     ir.Sym
	object ir.Value
}

// A setting says how the program stores to one field.
type setting struct {
	by          map[maker]bool // that always set it
	isAlways    bool           // some function sets it whenever it runs, and the program calls that
	isSometimes bool           // some function sets it on a condition
	isOpen      bool           // some function sets it to a value that may be null for all that is plain to see
	isCleared   bool
	nullAt      ir.Site
}

func (c *Census) settingOf(field Source) setting {
	set := setting{by: map[maker]bool{}, isOpen: len(c.lent[field]) > 0, isAlways: len(c.lent[field]) > 0}
	for _, site := range c.stores[field] {
		b := c.bodies[site.Func]
		store := b.f.Def(site.Index)
		m := maker{site.Func, b.f.Root(store.A)}
		isNull := slices.ContainsFunc(b.arrivals(store.B, site.Index, true), func(a arrival) bool { return b.f.Def(a.value).Op == ir.OpNull })
		value := b.f.Root(store.B)
		if copied, _ := fieldAt(b.f, b.f.Def(value).A); value > 0 && !c.isNew(b, value) && (b.f.Def(value).Op != ir.OpLoad || copied != field) {
			set.isOpen = true
		}
		for _, made := range c.makers[field.Class] { // it may get at the new object through what holds that
			set.by[made] = set.by[made] || made.fn == site.Func && !isNull && made.object < site.Index && b.isUnconditional(made.object, site.Index)
		}
		switch isNew := c.isNew(b, m.object); {
		case isNull && b.f.Role == ir.Destructor:
		case isNull:
			set.isCleared, set.nullAt = set.isCleared || !isNew, cmp.Or(set.nullAt, site)
		case isNew && b.isUnconditional(m.object, site.Index):
			set.isAlways = true
		case !b.isUnconditional(1, site.Index) && !b.isSetForAll(m.object, site.Index):
			set.isSometimes = true
		case len(c.directCallers(site.Func)) > 0 || b.f.Def(b.holderOf(store.B)).Op != ir.OpParam: // or else it is an option for users
			set.isAlways = true
		}
	}
	return set
}

// findNullFields finds, for each field that is suspected, where it is set to null or an object is made without it.
func (c *Census) findNullFields(suspicions []*Suspicion) {
	optional := map[uint32]int{} // by class: how many of its fields are tested, and only set on conditions
	for field, belief := range c.beliefs {
		if field.Kind == Field && belief.Tested > 0 && c.Prog.Managed && !c.settingOf(field).isAlways {
			optional[field.Class]++
		}
	}
	done := map[Source]bool{}
	for _, s := range suspicions {
		if s.Kind != Field || done[s.Source] {
			continue
		}
		belief, set := c.beliefOf(s.Source), c.settingOf(s.Source)
		done[s.Source], belief.NullAt = true, set.nullAt
		for _, m := range c.makers[s.Class] {
			if !set.by[m] {
				belief.NullAt = cmp.Or(belief.NullAt, ir.Site{Func: m.fn, Index: m.object})
			}
		}
		belief.isAlwaysSet = belief.NullAt.Func == 0 && len(c.makers[s.Class]) > 0 && !set.isOpen && !s.IsOpen
		// Where memory is not managed, a copy of the whole object may set it unseen.
		belief.isOptional = c.Prog.Managed && !set.isAlways && !set.isCleared && (!set.isSometimes || optional[s.Class] >= minOptionalSiblings)
	}
}

// minOptionalSiblings is how many such fields show that a class is made of optional ones.
const minOptionalSiblings = 5

// isUnconditional reports whether an instruction runs on each path from another to the last return.
func (b *body) isUnconditional(from, v ir.Value) bool {
	if b.block[from] == b.block[v] {
		return true
	}
	last := ir.BlockID(len(b.f.Blocks) - 1)
	for last > b.block[v] && b.terminator(last).Op != ir.OpReturn {
		last--
	}
	isBypassed := b.reaches(b.block[from], use{at: b.f.Blocks[last].Start}, func(at ir.BlockID, edge int) bool {
		return b.f.Out(at)[edge].To != b.block[v] && b.mayTake(at, edge)
	})
	return !isBypassed || last == b.block[v]
}

// returned says where a function gives null for one of its results.
type returned struct {
	bare       ir.Site // with nothing that says so
	withStatus ir.Site
	noMemory   ir.Site // because an allocation has failed
}

func (r *returned) add(other returned) {
	r.bare, r.withStatus, r.noMemory = cmp.Or(r.bare, other.bare), cmp.Or(r.withStatus, other.withStatus), cmp.Or(r.noMemory, other.noMemory)
}

// nullsOf looks at what the targets of a call return.
func (c *Census) nullsOf(call ir.Site, k int32) (all returned) {
	f, in := c.Prog.At(call)
	targets := []ir.Sym{f.Callee(in)}
	if d := c.Facts.Dynamic(call); d != nil {
		targets = d.Targets[:min(len(d.Targets), maxTypes)]
	}
	for _, target := range targets {
		r := c.returnedBy(target, k)
		all.add(*r)
	}
	return all
}

func (c *Census) returnedBy(sym ir.Sym, k int32) *returned {
	key := Source{Kind: Result, Func: sym, Offset: k}
	if r := c.returns[key]; r != nil || c.Facts.Function(sym) == nil {
		return cmp.Or(r, &returned{})
	}
	r, b := &returned{}, c.bodyOf(sym)
	c.returns[key] = r
	b.eachLive(func(v ir.Value, ret *ir.Instr) {
		results := b.f.List(ret)
		if ret.Op != ir.OpReturn || int(k) >= len(results) {
			return
		}
		status := results[len(results)-1]
		n, isConst := b.f.Int(status)
		saysSo := int(k) < len(results)-1 && b.f.Def(status).Op != ir.OpNull && (!isConst || n == 0)
		for _, a := range b.arrivals(results[k], v, true) {
			site, o := ir.Site{Func: sym, Index: a.value}, c.originOf(b, a.value)
			isTested := b.anyPrecedes(b.tests[b.name[a.value]], a.by) || b.anyPrecedes(b.tests[b.nameAt(o.at)], a.by)
			var null returned
			switch in := b.f.Def(a.value); {
			case in.Op == ir.OpNull && (in.A != ir.None || b.isForNullArgument(a.value)):
			case in.Op == ir.OpNull && c.isOutOfMemory(b, a.value), o.Kind == Allocation && !isTested:
				null.noMemory = site
			case in.Op == ir.OpNull:
				null.bare = site
			case isTested:
			case o.Kind == Result:
				if null = c.nullsOf(ir.Site{Func: sym, Index: o.call}, o.Offset); c.isOutside(b, o) && o.status != ir.None {
					null.withStatus = site
				}
				if o.status != status {
					null.withStatus = ir.Site{}
				}
			case o.Kind == Cast && !b.isAsserted(o.at) || o.Kind == Element:
				null.bare = site
			case o.Kind == Field && c.beliefOf(o.Source).Tested > 0:
				null.bare = site
			}
			if saysSo && o.Kind != Result {
				null = returned{withStatus: null.bare}
			}
			r.add(null)
		}
	})
	return r
}

// isForNullArgument reports whether an instruction runs just when a parameter, or an allocation, is null.
func (b *body) isForNullArgument(at ir.Value) bool {
	for cond, holds := range b.conditions(use{at: at}) {
		tested, whenNull, ok := b.f.NullTest(cond)
		return ok && whenNull == holds && b.f.Def(tested).Op == ir.OpParam
	}
	return false
}

// isOutOfMemory reports whether an instruction runs just when an allocation has failed.
func (c *Census) isOutOfMemory(b *body, at ir.Value) bool {
	for cond, holds := range b.conditions(use{at: at}) {
		tested, whenNull, ok := b.f.NullTest(cond)
		o := c.originOf(b, tested)
		if ok && whenNull == holds && o.Kind == Result {
			null := c.nullsOf(ir.Site{Func: b.sym, Index: o.call}, o.Offset)
			return null.noMemory.Func != 0 && null.bare.Func == 0
		}
		return ok && whenNull == holds && o.Kind == Allocation
	}
	return false
}

// isSetForAll reports whether an object that a function has got from a call always gets a store.
func (b *body) isSetForAll(object, store ir.Value) bool {
	return (b.f.Def(object).Op == ir.OpCall || b.f.Def(object).Op == ir.OpResult) && b.isUnconditional(object, store)
}

func (c *Census) directCallers(sym ir.Sym) []ir.Site {
	return slices.DeleteFunc(slices.Clone(c.Facts.Function(sym).Callers()), func(call ir.Site) bool {
		f, in := c.Prog.At(call)
		return f.Callee(in) == 0 || f.IsTest
	})
}

// isOutside reports whether a result may come from code that is not known.
func (c *Census) isOutside(b *body, o origin) bool {
	d := c.Facts.Dynamic(ir.Site{Func: b.sym, Index: o.call})
	return c.Facts.Function(o.Func) == nil || d != nil && d.Unknown
}

func (b *body) isAsserted(cast ir.Value) bool {
	return slices.ContainsFunc(b.f.Instrs[cast:min(int(cast)+4, len(b.f.Instrs))], func(in ir.Instr) bool { return in.Flags&ir.Asserted != 0 && in.A == cast })
}

// settersOf returns the functions that may give a field a value, themselves or by direct calls.
func (c *Census) settersOf(field Source) map[ir.Sym]bool {
	if found := c.setters[field]; found != nil {
		return found
	}
	found, level := map[ir.Sym]bool{}, []ir.Sym(nil)
	for _, site := range c.stores[field] {
		if f, store := c.Prog.At(site); f.Def(store.B).Op != ir.OpNull {
			level = append(level, site.Func)
		}
	}
	for depth := 0; depth < maxSetterDepth; depth++ {
		var next []ir.Sym
		for _, sym := range level {
			if !found[sym] {
				found[sym] = true
				for _, call := range c.Facts.Function(sym).Callers() {
					next = append(next, call.Func)
				}
			}
		}
		level = next
	}
	c.setters[field] = found
	return found
}

const maxSetterDepth = 3
