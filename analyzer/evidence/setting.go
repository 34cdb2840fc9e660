package evidence

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// How the program sets its fields, and where it leaves them null or clears them.

// countStores notes each store to a field.
func (c *survey) countStores(b *body) {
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
		if copied, _ := fieldAt(b.f, b.f.Def(in.B).A); b.f.Def(in.B).Op == ir.OpLoad && copied == field && c.isNew(b, object) {
			c.copiers[maker{b.sym, object}]++
		}
		if in.Flags&ir.Pointer != 0 {
			c.stores[field] = append(c.stores[field], ir.Site{Func: b.sym, Index: v})
		}
	})
}

// minCopied is how many fields a function copies into a new object, if it is there to copy one.
const minCopied = 2

// isNew reports whether a function has just made an object, or is its constructor.
func (c *survey) isNew(b *body, object ir.Value) bool {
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
	isAlwaysSet bool // each object is made with something in the field, and gets nothing else
	isNotCopied bool
	maybeAt     ir.Site // where it gets a result or another field that may be null
	isManaged   bool
	nullAt      ir.Site // where it is set to null, or an object is made without it
}

func (c *survey) settingOf(field Source) *setting {
	if set := c.settings[field]; set != nil {
		return set
	}
	set := &setting{isManaged: c.Prog.Managed, by: map[maker]bool{}, isOpen: len(c.lent[field]) > 0, isAlways: len(c.lent[field]) > 0}
	var last ir.Sym
	var blocks []ir.BlockID
	for _, site := range c.stores[field] {
		b := c.bodies[site.Func]
		store := b.f.Def(site.Index)
		m := maker{site.Func, b.f.Root(store.A)}
		isNull := slices.ContainsFunc(b.arrivals(store.B, site.Index), func(a arrival) bool { return !a.isTested && b.f.Def(a.value).Op == ir.OpNull })
		value := b.f.Root(store.B)
		if copied, _ := fieldAt(b.f, b.f.Def(value).A); value > 0 && !c.isNew(b, value) && (b.f.Def(value).Op != ir.OpLoad || copied != field) {
			set.isOpen = true
		}
		if c.isMaybeNull(b, store.B, site.Index) || c.isOptionalField(b, store.B, site.Index, field) {
			set.maybeAt = cmp.Or(set.maybeAt, site)
		}
		if site.Func != last {
			last, blocks = site.Func, c.settingBlocks(b, field)
		}
		for _, made := range c.makers[field.Class] { // it may get at the new object through what holds that
			set.by[made] = set.by[made] || made.fn == site.Func && !isNull && made.object < site.Index && b.isUnconditional(made.object, blocks)
		}
		switch isNew := c.isNew(b, m.object); {
		case isNull && b.f.Role == ir.Destructor:
		case isNull:
			set.isCleared, set.nullAt = set.isCleared || !isNew, cmp.Or(set.nullAt, site)
		case isNew && b.isUnconditional(m.object, blocks):
			set.isAlways = true
		case !b.isUnconditional(1, blocks) && !b.isSetForAll(m.object, blocks):
			set.isSometimes = true
		case len(c.directCallers(site.Func)) > 0 || b.f.Def(b.holderOf(store.B)).Op != ir.OpParam: // or else it is an option for users
			set.isAlways = true
		}
	}
	for _, m := range c.makers[field.Class] {
		if !set.by[m] && c.copiers[m] >= minCopied && len(c.stores[field]) > 0 && !slices.ContainsFunc(c.stores[field], func(store ir.Site) bool { return store.Func == m.fn }) {
			set.nullAt, set.isNotCopied = ir.Site{Func: m.fn, Index: m.object}, true
		} else if !set.by[m] {
			set.nullAt = cmp.Or(set.nullAt, ir.Site{Func: m.fn, Index: m.object})
		}
	}
	set.isAlwaysSet, c.settings[field] = set.nullAt.Func == 0 && len(c.makers[field.Class]) > 0 && !set.isOpen && !field.IsOpen, set
	return set
}

// isOptionalField reports whether a value at an instruction is that of another field which is tested elsewhere, and not here.
func (c *survey) isOptionalField(b *body, v, at ir.Value, besides Source) bool {
	return slices.ContainsFunc(b.arrivals(v, at), func(a arrival) bool {
		o := c.originOf(b, a.value)
		return !a.isTested && o.Kind == Field && o.Source != besides && c.beliefOf(o.Source).Tested > 0 && !b.isAccessedBefore(a.value, at)
	})
}

// isAccessedBefore reports whether a function has gone through a pointer, on each way to an instruction.
func (b *body) isAccessedBefore(pointer, at ir.Value) bool {
	for v := ir.Value(1); v < at; v++ {
		if in := b.f.Def(v); in.Accesses() && b.nameAt(b.f.Root(in.A)) == b.name[pointer] && b.precedes(v, at) {
			return true
		}
	}
	return false
}

// isOptional reports whether nothing is sure to set a field. Where memory is not managed, a copy of the whole object may do so unseen.
func (s *setting) isOptional() bool { return s.isManaged && !s.isAlways && !s.isCleared }

// settingBlocks returns the blocks of a function after which a field has something: they store that, or a test has found it.
func (c *survey) settingBlocks(b *body, field Source) (blocks []ir.BlockID) {
	for _, site := range c.stores[field] {
		if store := b.f.Def(site.Index * ir.Value(ir.Bool(site.Func == b.sym))); store.Op == ir.OpStore && b.f.Def(store.B).Op != ir.OpNull {
			blocks = append(blocks, b.block[site.Index])
			for cond, holds := range b.conditions(use{at: site.Index}) {
				if tested, whenNull, _ := b.f.NullTest(cond); whenNull == holds && b.f.Def(tested).Op == ir.OpLoad && b.nameAt(b.f.Def(tested).A) == b.nameAt(store.A) {
					blocks = append(blocks, b.block[cond])
				}
			}
		}
	}
	return blocks
}

// isUnconditional reports whether one of some blocks runs on each path from an instruction to the last return.
func (b *body) isUnconditional(from ir.Value, blocks []ir.BlockID) bool {
	last := ir.BlockID(len(b.f.Blocks) - 1)
	for last > 0 && b.terminator(last).Op != ir.OpReturn {
		last--
	}
	if slices.ContainsFunc(blocks, func(at ir.BlockID) bool { return at == b.block[from] || at >= last }) {
		return true
	}
	return !b.reaches(b.block[from], use{at: b.f.Blocks[last].Start}, func(at ir.BlockID, edge int) bool {
		return !slices.Contains(blocks, b.f.Out(at)[edge].To) && b.mayTake(at, edge)
	})
}

// isSetForAll reports whether an object that a function has got from a call always gets a store.
func (b *body) isSetForAll(object ir.Value, stores []ir.BlockID) bool {
	return (b.f.Def(object).Op == ir.OpCall || b.f.Def(object).Op == ir.OpResult) && b.isUnconditional(object, stores)
}

func (c *survey) directCallers(sym ir.Sym) []ir.Site {
	return slices.DeleteFunc(slices.Clone(c.Facts.Function(sym).Callers()), func(call ir.Site) bool {
		f, in := c.Prog.At(call)
		return f.Callee(in) == 0 || f.IsTest
	})
}

// settersOf returns the functions that may give a field a value, themselves or by direct calls.
func (c *survey) settersOf(field Source) map[ir.Sym]bool {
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
