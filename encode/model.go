package encode

import "github.com/pegaa/pegaa/frontend/ir"

// model encodes a call of a function whose body is not followed. callee may be nil.
func (e *encoder) model(c *call, callee *ir.Func, m *ir.Model) {
	f, result := c.caller.body, noNode
	if len(c.results) > 0 {
		result = c.results[0]
	}
	for i, arg := range c.args {
		if m.Changes(callee, i) || m.Effect == ir.Print && i == 0 && !e.isExternal(f, f.List(c.in)[0]) {
			e.write(c.caller, arg, extent(min(callee.Param(i).Extent, maxOffset)))
		}
		if m.IsForeign(callee) && !callee.Param(i).Glanced {
			e.escape(arg)
		}
	}
	if m.Supply != nil {
		e.useSupply(c, m.Supply)
	}
	if callee != nil && callee.Role == ir.Constructor && len(c.args) > 0 && c.in.Flags&ir.BasePart == 0 {
		e.setType(c.args[0], Sighting{})
	}
	c.caller.Foreign = c.caller.Foreign || m.IsForeign(callee)
	throws := m.Effect == ir.Throw || m.Effect == ir.Raise || m.Effect == ir.Rethrow || m.Effect == ir.Relaunch
	c.caller.MayThrow = c.caller.MayThrow || throws || m.MayThrow && (callee == nil || !callee.NoUnwind)
	c.caller.MayStop = c.caller.MayStop || (!f.Library || e.prog.Managed) && (throws || m.Effect == ir.Exit || callee != nil && callee.NoReturn)

	switch m.Effect {
	case ir.Allocate, ir.AllocZero, ir.Reallocate, ir.Duplicate:
		made := e.allocateHeap(c, m)
		if e.assign(made, result); m.Effect == ir.AllocZero {
			e.zero(made, unknownExtent)
		} else if m.Effect == ir.Reallocate {
			e.move(made, c.args[0], unknownExtent)
		}
		return
	case ir.Move, ir.Fill:
		e.bulkWrite(c, m)
	case ir.Append:
		stride, _ := f.Int(f.List(c.in)[1])
		grown := e.either(c.args[0], e.allocate(c.site, stride, nil))
		e.assign(grown, result)
		e.move(grown, c.args[4], extent(min(stride, maxOffset)))
		e.write(c.caller, c.args[0], extent(min(stride, maxOffset)))
		return
	case ir.Decode:
		e.decode(c, callee)
	case ir.Touch:
		e.write(c.caller, c.args[0], unknownExtent)
	case ir.Insert, ir.Remove, ir.Push, ir.Pop:
		e.write(c.caller, c.args[0], ir.SlotsStart)
	case ir.OnceDone:
		e.write(c.caller, c.args[0], 1)
	case ir.Throw:
		e.throwFrom(c)
	}
	if m.Effect.GivesSlot() {
		e.assign(e.shift(c.args[0], label{off: ir.SlotsStart}), result)
		return
	}
	if m.ReturnsArgument() || m.Effect == ir.BeginCatch {
		e.assign(c.args[0], result)
		return
	}
	for i, n := range c.results {
		if n != noNode && f.Instrs[int(c.site.Index)+i].Flags&ir.Pointer != 0 {
			e.engine.Hold(n, e.outsideFrom(callee))
		}
	}
}

// decode fills the target of a call with one object, which has the decoded type and holds itself.
func (e *encoder) decode(c *call, callee *ir.Func) {
	size, _ := c.caller.body.Int(c.caller.body.List(c.in)[1])
	made, _ := e.field(e.newObject(object{site: c.site, period: e.word}), 0)
	e.setType(e.holding(made), Sighting{Type: ir.DynType{Sym: e.prog.Decoded}})
	decoded := e.either(e.holding(made), e.holding(e.outsideFrom(callee)))
	e.assign(decoded, e.engine.Cell(made))
	e.write(c.caller, c.args[0], extent(min(size, maxOffset)))
	e.write(c.caller, c.args[2], unknownExtent)
	e.store(decoded, c.args[2])
	e.escape(e.either(e.load(c.args[0]), e.load(c.args[2]))) // it goes on into what the target points to already
	c.caller.Foreign = true
	e.watch(c.args[0], func(o location) {
		e.listen(o, extent(min(size, maxOffset)), func(field location, _ int32) { e.assign(decoded, e.engine.Cell(field)) })
	})
}

// outsideFrom returns the location of what a function outside the program returns.
func (e *encoder) outsideFrom(callee *ir.Func) location {
	o, ok := e.returned[callee]
	if !ok {
		o = e.newOutside()
		e.returned[callee] = o
	}
	return o
}

// bulkWrite encodes a memcpy or a memset.
func (e *encoder) bulkWrite(c *call, m *ir.Model) {
	f, args := c.caller.body, c.caller.body.List(c.in)
	size := c.caller.bulkExtent(args[2])
	if f.Def(f.Root(args[0])).Op != ir.OpAlloc {
		e.write(c.caller, c.args[0], size)
	}
	if size != unknownExtent && int64(size) < e.word || c.in.Kind == ir.BetweenTexts {
		return
	}
	if m.Effect == ir.Move {
		e.move(e.copied(c, 0, size), e.copied(c, 1, size), size)
		e.copyTypes(f, args[1], c.args[0])
	} else if fill, known := f.Int(args[1]); known && fill == 0 {
		e.zero(c.args[0], size)
	}
}

// bulkExtent returns how far a copy of size bytes reaches once arrays are folded.
func (fn *clone) bulkExtent(size ir.Value) extent {
	switch n := fn.sizeOf(size); {
	case n != byteCount{}:
		return extent(max(min(n.bytes, maxOffset), 1))
	case fn.body.Library && !fn.body.Optimised: // it multiplies for anything but text
		return 1
	}
	return unknownExtent
}

// move copies each field that lies within an extent of from to the same place after to.
func (e *encoder) move(to, from node, size extent) {
	if to == noNode {
		return
	}
	words := map[int32]node{}
	copyWord := func(field location, distance int32) {
		word, ok := words[distance]
		if !ok {
			word = e.engine.NewNode()
			words[distance] = word
			e.store(word, e.shift(to, label{off: distance}))
		}
		e.assign(e.engine.Cell(field), word)
	}
	e.watch(from, func(o location) {
		e.listen(o, e.copiedFrom(o, size), copyWord)
		if e.objects[e.locations[o].object].period == e.word && !e.prog.Managed { // its one field is each word of it
			for distance := e.word; distance < min(int64(size), maxVaryingSize); distance += e.word {
				copyWord(o, int32(distance))
			}
		}
	})
}

// copiedFrom lets a copy of unknown size take the rest of a variable, unless it starts in an array.
func (e *encoder) copiedFrom(o location, size extent) extent {
	info := e.locations[o]
	if layout := e.objects[info.object].layout; size == unknownExtent && layout != nil && e.leavesField(overrun{stride: 1}, info) {
		return extent(min(layout.Size, maxOffset))
	}
	return size
}

func (e *encoder) zero(to node, size extent) {
	e.watch(to, func(o location) {
		e.listen(o, size, func(field location, _ int32) { e.engine.Hold(e.engine.Cell(field), e.null) })
	})
}

// copyTypes gives dynamic types to an object that is initialised as a copy of a constant.
func (e *encoder) copyTypes(f *ir.Func, from ir.Value, to node) {
	if !from.IsConst() || e.prog.Symbols[f.Const(from).Sym].Var == nil {
		return
	}
	source := f.Const(from)
	for _, link := range e.prog.Symbols[source.Sym].Var.Links {
		if t, ok := e.typeAt(link.To); ok {
			e.setType(e.shift(to, label{off: link.Field - source.Field}), Sighting{Type: t})
		}
	}
}

// isExternal reports whether an operand is the address of a variable that is defined elsewhere.
func (e *encoder) isExternal(f *ir.Func, v ir.Value) bool {
	if !v.IsConst() {
		return false
	}
	variable := e.prog.Symbols[f.Const(v).Sym].Var
	return variable != nil && !variable.Defined
}
