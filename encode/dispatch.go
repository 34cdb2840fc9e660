package encode

import (
	"maps"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A typedKey is an origin with one of its dynamic types.
type typedKey struct {
	origin origin
	t      ir.DynType // zero if it is unknown
	during ir.Sym     // the constructor or destructor that it lasts for; 0 if the object is complete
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

func (e *encoder) shadow(o origin) origin {
	if e.origins[o].shadow == 0 {
		shadow := e.newOrigin(originInfo{kind: shadowOrigin})
		if e.origins[o].shadow = shadow; e.objects[e.origins[o].object].outside {
			e.setType(o, ir.DynType{}, 0)
		}
	}
	return e.origins[o].shadow
}

func (e *encoder) setType(o origin, t ir.DynType, during ir.Sym) {
	key := typedKey{o, t, during}
	if kind := e.origins[o].kind; kind != fieldOrigin && kind != outsideOrigin || e.typed[key] != 0 {
		return
	}
	pair := e.newOrigin(originInfo{kind: typedOrigin, index: int32(len(e.types))})
	e.typed[key], e.types = pair, append(e.types, key)
	e.engine.Hold(e.engine.Cell(e.shadow(o)), pair)
}

// typeStore encodes a store of a dynamic type. What a constructor stores in its own object lasts
// only if no derived class goes on from there, and what a destructor stores never does.
func (b *body) typeStore(in *ir.Instr, address node) {
	if !in.B.IsConst() {
		return
	}
	e, sym := b.encoder, b.fn.sym
	t, _ := e.typeAt(b.f.Const(in.B))
	lasting := address
	if base, off := b.f.Base(in.A); base == 1 && len(b.f.Params) > 0 && b.f.Role != ir.Ordinary {
		if lasting = e.shift(b.fn.complete, label{off: int32(off)}); b.showsItself() {
			e.watch(address, func(o origin) { e.setType(o, t, sym) })
		}
	}
	e.watch(lasting, func(o origin) { e.setType(o, t, 0) })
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

// eachType calls use for each object that a pointer reaches, with each type that the object can
// have while function in runs.
func (e *encoder) eachType(pointer node, in ir.Sym, use func(typedKey)) {
	e.watch(e.load(e.shift(pointer, label{kind: shadowOf})), func(pair origin) {
		if key := e.types[e.origins[pair].index]; key.during == 0 {
			use(key)
		} else {
			e.unfinished[key.during] = append(e.unfinished[key.during], deferredUse{in, func() { use(key) }})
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

func (e *encoder) dynamicAt(site ir.Site) *Dynamic {
	d := &Dynamic{}
	e.dynamic[site] = d
	return d
}

// method returns the node of the function that an OpMethod selects.
func (b *body) method(site ir.Site, in *ir.Instr) node {
	e, out := b.encoder, b.engine.NewNode()
	object := b.access(site.Index, in.A)
	if in.B == ir.None && !b.f.Optimised {
		return out // nothing but its call uses it, and that looks at the object itself
	}
	seen := map[ir.DynType]bool{}
	e.assign(b.tableEntry(in), out)
	e.eachType(object, site.Func, func(key typedKey) {
		if seen[key.t] || key.t.Sym == 0 {
			return
		}
		seen[key.t] = true
		methods := []ir.Sym{e.prog.Language.Method(key.t, int64(in.Imm))}
		if in.B != ir.None {
			methods = e.prog.Language.Methods(key.t)
		}
		for _, m := range methods {
			if m != 0 {
				e.engine.Hold(out, e.codeOf(m))
			}
		}
	})
	return out
}

// tableEntry reads an OpMethod as plain memory, for tables of functions that are written by hand.
func (b *body) tableEntry(method *ir.Instr) node {
	return b.read(b.shift(b.read(b.value(method.A), false), label{off: method.Imm}), false)
}

// virtualCall links a call with the method of each object that it can be made on, and passes each
// object to its own method only.
func (b *body) virtualCall(c *call, method *ir.Instr) {
	e, bound := b.encoder, *c
	bound.object = slices.Index(b.f.List(c.in), method.A)
	targets := map[ir.DynType]ir.Sym{}
	e.eachType(b.value(method.A), c.site.Func, func(key typedKey) {
		callee, known := targets[key.t]
		if !known {
			callee = e.prog.Language.Method(key.t, int64(method.Imm))
			if f := e.prog.Symbols[callee].Func; f != nil && f.HasBody() && len(f.Params) != len(c.args) && !f.Variadic {
				callee = 0 // the object is not of the class that the call is for
			} else if callee != 0 || !e.hasTable(key.t) {
				e.linkOnce(&bound, callee)
			}
			targets[key.t] = callee
		}
		if fn := e.funcs[callee]; fn != nil && bound.object >= 0 && bound.object < len(fn.params) && fn.params[bound.object] != noNode {
			e.engine.Hold(fn.params[bound.object], key.origin)
		}
	})
}

// hasTable reports whether the program holds the definition of a dynamic type.
func (e *encoder) hasTable(t ir.DynType) bool {
	v := e.prog.Symbols[t.Sym].Var
	return v != nil && v.Defined
}

// cast returns the node of what an OpCast yields.
func (b *body) cast(site ir.Site, in *ir.Instr) node {
	e, c, out := b.encoder, b.f.Casts[in.Imm], b.engine.NewNode()
	type outcome struct {
		delta  int64
		answer ir.Answer
	}
	outcomes := map[ir.DynType]outcome{{}: {}}
	var d *Dynamic
	var failure origin
	if c.Kind == ir.CheckedCast {
		d = e.dynamicAt(site)
		failure = e.newOrigin(originInfo{kind: failedOrigin, index: int32(len(e.casts))})
		e.casts = append(e.casts, site)
	} else {
		b.access(site.Index, in.A)
	}
	e.eachType(b.value(in.A), site.Func, func(key typedKey) {
		result, known := outcomes[key.t]
		if !known {
			result.delta, result.answer = e.prog.Language.Cast(key.t, c)
			outcomes[key.t] = result
		}
		if result.answer != ir.No {
			if o, ok := e.apply(key.origin, label{off: int32(result.delta)}); ok {
				e.engine.Hold(out, o)
			}
		}
		if d == nil || result.answer == ir.Yes {
			return
		}
		e.engine.Hold(out, failure)
		if result.answer == ir.Unsure {
			d.Unknown = true
		} else if key.during == 0 {
			d.failing = append(d.failing, key)
		}
	})
	return out
}
