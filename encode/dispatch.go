package encode

import (
	"maps"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A dynType has a location that stands for it in shadows, and a node of all objects that have it.
type dynType struct {
	Sighting
	self, objects node
}

// A deferredUse waits for its function to be found reachable from a constructor or a destructor.
type deferredUse struct {
	in  ir.Sym
	use func()
}

func (e *encoder) typeAt(c ir.Const) (ir.DynType, bool) {
	t := ir.DynType{Sym: c.Sym, Off: c.Off}
	return t, c.IsAddress() && e.prog.Language.IsType(t)
}

func (e *encoder) dynType(key Sighting) dynType {
	i, ok := e.typeIndex[key]
	if !ok {
		i = int32(len(e.types))
		self := e.holding(e.newLocation(locationInfo{kind: typeLocation, index: i}))
		e.typeIndex[key], e.types = i, append(e.types, dynType{key, self, e.engine.NewNode()})
	}
	return e.types[i]
}

func (e *encoder) shadow(o location) location {
	if e.locations[o].shadow == 0 {
		shadow := e.newLocation(locationInfo{kind: shadowLocation})
		if e.locations[o].shadow = shadow; e.objects[e.locations[o].object].outside && !e.locations[o].exact {
			e.assign(e.dynType(Sighting{}).self, e.engine.Cell(shadow))
		}
	}
	return e.locations[o].shadow
}

// setType gives a dynamic type to the objects that a node points to.
func (e *encoder) setType(objects node, key Sighting) {
	if objects != noNode {
		t := e.dynType(key)
		e.assign(objects, t.objects)
		e.store(t.self, e.shift(objects, label{kind: shadowOf}))
	}
}

// typeStore encodes a store of a dynamic type. What a constructor stores in its own object lasts
// only if no derived class goes on from there, and what a destructor stores never does.
func (b *body) typeStore(in *ir.Instr, address node) {
	e, sym := b.encoder, b.fn.sym
	base, off := b.f.Base(in.A)
	isOwn := base == 1 && len(b.f.Params) > 0 && b.f.Role != ir.Ordinary
	if isOwn {
		b.typed = append(b.typed, off)
	}
	if !in.B.IsConst() { // only a base is told what to store
		if b.showsItself() {
			for _, t := range e.typesInTable(sym, in.B) {
				e.setType(address, Sighting{t, sym})
			}
		}
		return
	}
	t, _ := e.typeAt(b.f.Const(in.B))
	lasting := address
	if isOwn {
		if lasting = e.shift(b.fn.complete, label{off: int32(off)}); b.showsItself() {
			e.setType(address, Sighting{t, sym})
		}
	}
	e.setType(lasting, Sighting{Type: t})
}

// A typeUse is a place where the type of an object matters.
type typeUse struct {
	in  ir.Sym
	own bool // that function is constructing or destroying the object, and has set its type
}

func (b *body) typeUse(object ir.Value) typeUse {
	own := len(b.typed) > 0 && !b.f.Optimised
	if cast := b.f.Def(object); cast.Op == ir.OpCast && ir.CastKind(cast.Kind) == ir.AdjustCast {
		object = cast.A
	}
	base, off := b.f.Base(object)
	return typeUse{b.fn.sym, own && base == 1 && (object == 1 || b.f.Def(object).Aux == 0) && slices.Contains(b.typed, off)}
}

// showsItself reports whether a constructor or a destructor lets other code see its object.
func (b *body) showsItself() bool {
	isThis := func(v ir.Value) bool {
		base, _ := b.f.Base(v)
		return base == 1 && (v == 1 || b.f.Def(v).Aux == 0) // an offset without a class leads to a base
	}
	for i := range b.f.Instrs {
		switch in := &b.f.Instrs[i]; in.Op {
		case ir.OpMethod, ir.OpCast:
			if isThis(in.A) {
				return true
			}
		case ir.OpStore:
			if isThis(in.B) {
				return true
			}
		case ir.OpCall:
			args := b.f.List(in)
			if callee := b.prog.Symbols[b.f.Callee(in)].Func; callee != nil && callee.Role != ir.Ordinary && len(args) > 0 {
				args = args[1:]
			}
			if slices.ContainsFunc(args, isThis) {
				return true
			}
		}
	}
	return false
}

// eachType calls use for each type that the objects behind a pointer can have at a place.
func (e *encoder) eachType(pointer node, at typeUse, use func(dynType)) {
	e.watch(e.load(e.shift(pointer, label{kind: shadowOf})), func(o location) {
		switch t := e.types[e.locations[o].index]; {
		case at.own && t.During != at.in:
		case at.own || t.During == 0 || e.Coarse(): // or each merged object would have each use wait for each constructor
			use(t)
		default:
			e.unfinished[t.During] = append(e.unfinished[t.During], deferredUse{at.in, func() { use(t) }})
		}
	})
}

// admitUnfinished runs the deferred uses that have become reachable, and reports whether any has.
func (e *encoder) admitUnfinished() (admitted bool) {
	seen := make([]ir.Sym, len(e.funcs))
	for _, from := range slices.Sorted(maps.Keys(e.unfinished)) {
		seen[from] = from
		for work := []ir.Sym{from}; len(work) > 0; {
			callees := e.funcs[work[len(work)-1]].Callees
			work = work[:len(work)-1]
			e.spend(len(callees) / 8)
			for _, callee := range callees {
				if seen[callee] != from {
					seen[callee], work = from, append(work, callee)
				}
			}
		}
		e.unfinished[from] = slices.DeleteFunc(e.unfinished[from], func(d deferredUse) bool {
			if seen[d.in] == from {
				d.use()
				admitted = true
			}
			return seen[d.in] == from
		})
	}
	return admitted
}

// An exclusion asks whether an object of a static class can have a type.
type exclusion struct {
	static ir.Static
	t      ir.DynType
}

// excludes is receiver filtering: it reports whether only the analysis can have brought a type to a call or a cast.
func (e *encoder) excludes(static ir.Static, t ir.DynType) bool {
	key := exclusion{ir.Static{Descriptor: static.Descriptor, Name: static.Name}, t}
	if key.static == (ir.Static{}) || t.Sym == 0 {
		return false
	}
	is, ok := e.exclusions[key]
	if !ok {
		is = e.prog.Language.Excludes(key.static, t)
		e.exclusions[key] = is
	}
	return is
}

func (e *encoder) dynamicAt(site ir.Site) *Dynamic {
	if e.dynamic[site] == nil {
		e.dynamic[site] = &Dynamic{}
	}
	return e.dynamic[site]
}

// failureOf returns the null that a checked cast yields.
func (e *encoder) failureOf(cast ir.Site) location {
	if e.castFailures[cast] == 0 {
		e.castFailures[cast] = e.newLocation(locationInfo{kind: failedLocation, index: int32(len(e.casts))})
		e.casts = append(e.casts, cast)
	}
	return e.castFailures[cast]
}

// method returns the node of the function that an OpMethod selects.
func (b *body) method(site ir.Site, in *ir.Instr) node {
	object := b.access(site.Index, in.A)
	if in.B == ir.None && !b.f.Optimised && !b.isPassedOn(site.Index) {
		return b.engine.NewNode() // nothing but its call uses it, and that looks at the object itself
	}
	e := b.encoder
	out := e.engine.NewNode()
	e.assign(e.tableEntry(object, in.Imm), out)
	e.eachType(object, b.typeUse(in.A), func(t dynType) {
		methods := []ir.Sym{e.prog.Language.Method(t.Type, int64(in.Imm))}
		if in.B != ir.None {
			methods = e.prog.Language.Methods(t.Type)
		}
		for _, m := range methods {
			if m != 0 {
				e.engine.Hold(out, e.codeOf(m))
			}
		}
	})
	return out
}

// isPassedOn reports whether a method is used for more than to be called, as an entry of a table written by hand may be.
func (b *body) isPassedOn(method ir.Value) bool {
	if b.passedOn == nil {
		b.passedOn = map[ir.Value]bool{}
		for i := range b.f.Instrs {
			in := &b.f.Instrs[i]
			b.f.Operands(in, func(v *ir.Value) {
				if b.f.Def(*v).Op == ir.OpMethod && (in.Op != ir.OpCall || v != &in.A) {
					b.passedOn[*v] = true
				}
			})
		}
	}
	return b.passedOn[method]
}

// tableEntry reads a method as plain memory, for tables of functions that are written by hand.
func (e *encoder) tableEntry(objects node, selector int32) node {
	return e.load(e.shift(e.load(e.shift(objects, label{kind: inexact})), label{off: selector}))
}

type adjustment struct {
	object location
	cast   ir.Cast
}

// adjusted returns the node of the places that an AdjustCast takes one object to. If each object were
// moved as far as any that comes with it, a pointer would soon walk over all their words.
func (e *encoder) adjusted(o location, c ir.Cast) node {
	if e.locations[o].object == 0 {
		return noNode
	}
	n, ok := e.adjustments[adjustment{o, c}]
	if !ok {
		n = e.engine.NewNode()
		e.adjustments[adjustment{o, c}] = n
		e.watch(e.engine.Cell(e.shadow(o)), func(t location) {
			delta, _ := e.prog.Language.Cast(e.types[e.locations[t].index].Type, c)
			if to, ok := e.apply(o, label{off: int32(delta - delta%e.word)}); ok {
				e.engine.Hold(n, to)
			}
		})
	}
	return n
}

// cast returns the node of what an OpCast yields.
func (b *body) cast(site ir.Site, in *ir.Instr) node {
	e, c, from, out := b.encoder, b.f.Casts[in.Imm], b.value(in.A), b.engine.NewNode()
	if c.Kind == ir.AdjustCast {
		b.access(site.Index, in.A)
		e.watch(from, func(o location) { e.assign(e.adjusted(o, c), out) })
		return out
	}
	d, failure := e.dynamicAt(site), e.failureOf(site)
	use := b.typeUse(in.A)
	closed := !use.own && e.castOutside(site, c, from, func(answer ir.Answer, outside node) {
		if d.Unknown = d.Unknown || answer == ir.Unsure; answer != ir.No {
			e.assign(outside, out)
		}
		if answer != ir.Yes {
			e.engine.Hold(out, failure)
		}
	})
	e.eachType(from, use, func(key dynType) {
		if closed && key.Type.Sym == 0 || e.excludes(ir.Static{Descriptor: c.From}, key.Type) {
			return
		}
		d.Types = append(d.Types, key.Sighting)
		switch delta, answer := e.prog.Language.Cast(key.Type, c); answer {
		case ir.Yes:
			e.assign(e.shift(key.objects, label{off: int32(delta)}), out)
			return
		case ir.Unsure:
			d.Unknown = true
			e.assign(e.shift(from, label{kind: onlyOutside}), out)
			if key.Type.Sym != 0 { // the unknown type has all that any library constructs
				e.assign(key.objects, out)
			}
		case ir.No:
			if key.During == 0 {
				d.Failing = append(d.Failing, key.Type)
			}
		}
		e.engine.Hold(out, failure)
	})
	return out
}
