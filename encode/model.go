package encode

import "github.com/pegaa/pegaa/frontend/ir"

// model encodes a call of a function whose body is not followed. callee may be nil.
func (e *encoder) model(c *call, callee *ir.Func, m *ir.Model) {
	f, result := c.caller.body, noNode
	if len(c.results) > 0 {
		result = c.results[0]
	}
	for i, arg := range c.args {
		param := callee.Param(i)
		switch size := extent(min(param.Extent, maxOffset)); {
		case m.Writes.Has(i):
			e.write(c.caller, arg, size, false)
		case m.Effect == ir.Yields && arg != noNode:
			e.handed = append(e.handed, arg)
			fallthrough
		case m.Effect == ir.Reaches:
			if !param.ReadOnly && (callee == nil || !callee.ReadOnly) {
				e.write(c.caller, arg, size, true)
			}
		}
	}
	if callee != nil && callee.Role == ir.Constructor && len(c.args) > 0 && c.in.Flags&ir.BasePart == 0 {
		e.watch(c.args[0], func(o origin) { e.setType(o, ir.DynType{}, 0) })
	}
	c.caller.Foreign = c.caller.Foreign || m.Effect == ir.Yields && (callee == nil || !callee.ReadOnly)
	c.caller.MayThrow = c.caller.MayThrow || m.Effect == ir.Throw || m.Effect == ir.Raise || m.Effect == ir.Rethrow

	switch m.Effect {
	case ir.Allocate, ir.AllocZero, ir.Reallocate:
		made := e.allocate(c.site, allocationSize(f, c.in, m))
		if e.assign(made, result); m.Effect == ir.AllocZero {
			e.zero(made, unknownExtent)
		} else if m.Effect == ir.Reallocate {
			e.move(made, c.args[0], unknownExtent)
		}
		return
	case ir.Move, ir.Fill:
		e.bulkWrite(c, m)
	case ir.OnceDone:
		e.write(c.caller, c.args[0], 1, false)
	case ir.Throw:
		if t := f.List(c.in)[1]; t.IsConst() {
			e.throw(c.args[0], f.Const(t).Sym)
		}
	}
	if m.Returns == ir.First || m.Returns == ir.Inside || m.Effect == ir.BeginCatch {
		e.assign(c.args[0], result)
		return
	}
	for i, n := range c.results {
		if f.Instrs[int(c.site.Index)+i].Flags&ir.Pointer != 0 {
			e.engine.Hold(n, e.outsideFrom(callee))
		}
	}
}

// outsideFrom returns the origin of what a function outside the program returns.
func (e *encoder) outsideFrom(callee *ir.Func) origin {
	o, ok := e.returned[callee]
	if !ok {
		o = e.newOutside()
		e.returned[callee] = o
	}
	return o
}

// allocationSize returns the size of what a call allocates, or 0 if that varies.
func allocationSize(f *ir.Func, call *ir.Instr, m *ir.Model) int64 {
	args := f.List(call)
	size, _ := f.Int(args[ir.Bool(m.Effect != ir.Allocate)])
	if m.Effect == ir.AllocZero {
		count, _ := f.Int(args[0])
		size *= count
	}
	return max(size, 0)
}

// bulkWrite encodes a memcpy or a memset.
func (e *encoder) bulkWrite(c *call, m *ir.Model) {
	f, args := c.caller.body, c.caller.body.List(c.in)
	size := e.bulkExtent(f, args[2])
	if f.Def(f.Root(args[0])).Op != ir.OpAlloc {
		e.write(c.caller, c.args[0], size, false)
	}
	if size != unknownExtent && int64(size) < e.word {
		return
	}
	if m.Effect == ir.Move {
		e.move(c.args[0], c.args[1], size)
		e.copyTypes(f, args[1], c.args[0])
	} else if fill, known := f.Int(args[1]); known && fill == 0 {
		e.zero(c.args[0], size)
	}
}

// bulkExtent returns how far a copy of size bytes reaches once arrays are folded.
func (e *encoder) bulkExtent(f *ir.Func, size ir.Value) extent {
	n, known := f.Int(size)
	if in := f.Def(size); in.Op == ir.OpArith && in.Operator() == ir.Mul && !f.Optimised {
		if n, known = f.Int(in.A); !known {
			n, known = f.Int(in.B)
		}
	}
	switch {
	case known:
		return extent(max(min(n, maxOffset), 1))
	case f.Library && !f.Optimised: // it multiplies for anything but text
		return 1
	}
	return unknownExtent
}

// move copies each field that lies within an extent of from to the same place after to.
func (e *encoder) move(to, from node, size extent) {
	if to == noNode {
		return
	}
	words := map[label]node{}
	e.watch(from, func(o origin) {
		e.listen(o, size, func(field origin, distance int32) {
			at := label{off: distance, key: e.origins[field].index}
			word, ok := words[at]
			if !ok {
				word = e.engine.NewNode()
				words[at] = word
				e.store(word, e.shift(to, at))
			}
			e.assign(e.engine.Cell(field), word)
		})
	})
}

func (e *encoder) zero(to node, size extent) {
	e.watch(to, func(o origin) {
		e.listen(o, size, func(field origin, _ int32) { e.engine.Hold(e.engine.Cell(field), e.null) })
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
			e.watch(e.shift(to, label{off: link.Field - source.Field}), func(o origin) { e.setType(o, t, 0) })
		}
	}
}
