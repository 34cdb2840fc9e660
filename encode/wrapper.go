package encode

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// maxWrapperSize bounds the instructions of a wrapper, with those of the wrappers that it calls.
const maxWrapperSize = 300

// wrapsAllocator reports whether a function returns new memory of a size that its caller chooses. It is
// cloned for each call, which is sound whatever else it does.
func (e *encoder) wrapsAllocator(sym ir.Sym) bool { return e.wrapperSize(sym) > 0 }

// wrapperSize returns 0 for a function that is no wrapper.
func (e *encoder) wrapperSize(sym ir.Sym) int {
	f := e.prog.Symbols[sym].Func
	if f == nil || !f.HasBody() || len(f.Instrs) > maxWrapperSize {
		return 0
	}
	size, ok := e.wrapperSizes[sym]
	if ok {
		return size
	}
	e.wrapperSizes[sym] = 0 // in case it calls itself
	if !e.returnsFresh(f) {
		return 0
	}
	size = len(f.Instrs)
	for i := range f.Instrs {
		if in := &f.Instrs[i]; in.Op == ir.OpCall {
			size += e.wrapperSize(f.Callee(in))
		} else if in.Flags&ir.SetsType != 0 {
			return 0
		}
	}
	if size <= maxWrapperSize {
		e.wrapperSizes[sym] = size
	}
	return e.wrapperSizes[sym]
}

// returnsFresh reports whether a function returns only null, new memory or, as realloc may, an argument.
func (e *encoder) returnsFresh(f *ir.Func) (allocates bool) {
	for _, v := range returnedValues(f) {
		switch in := f.Def(v); in.Op {
		case ir.OpNull, ir.OpPhi, ir.OpParam, ir.OpOffset, ir.OpIndex:
		case ir.OpCall:
			if allocates = e.allocatesAnySize(f, in); !allocates {
				return false
			}
		default:
			return false
		}
	}
	return allocates
}

// returnedValues returns the results of a function, and all that they are chosen or offset from.
func returnedValues(f *ir.Func) (values []ir.Value) {
	add := func(list ...ir.Value) {
		for _, v := range list {
			if !slices.Contains(values, v) {
				values = append(values, v)
			}
		}
	}
	for _, block := range f.Blocks {
		if in := &f.Instrs[block.End-1]; in.Op == ir.OpReturn {
			add(f.List(in)...)
		}
	}
	for i := 0; i < len(values); i++ {
		switch in := f.Def(values[i]); in.Op {
		case ir.OpPhi:
			add(f.List(in)...)
		case ir.OpOffset, ir.OpIndex:
			add(in.A)
		}
	}
	return values
}

func (e *encoder) allocatesAnySize(f *ir.Func, call *ir.Instr) bool {
	callee, args := f.Callee(call), f.List(call)
	varies := func(v ir.Value) bool { return !v.IsConst() && f.Def(v).Flags&(ir.Pointer|ir.Float) == 0 }
	if callee == 0 { // an allocator that the user plugs in
		return f.Lenient && !e.prog.Managed && call.Flags&ir.Pointer != 0 && slices.ContainsFunc(args, func(v ir.Value) bool {
			return varies(v) && f.Def(v).Bits == e.prog.PointerBits
		})
	}
	if m := ir.ModelFor(e.prog.Symbols[callee].Func, len(args)); m != nil {
		return m.Effect == ir.Duplicate || m.Allocates() && slices.ContainsFunc(args, varies)
	}
	return e.wrapsAllocator(callee) && slices.ContainsFunc(args, varies)
}

// allocateHeap returns a node that holds the object of a call that allocates. In a wrapper it belongs to the
// call that the wrapper returns it to, and has the classes that either uses it as.
func (e *encoder) allocateHeap(c *call, m *ir.Model) node {
	site, classes := c.site, e.classesAt(c.caller.body, c.site.Index, 0, nil)
	for fn := c.caller; fn.caller != nil && slices.Contains(returnedValues(fn.body), site.Index); fn = fn.caller {
		site = ir.Site{Func: fn.caller.sym, Index: fn.call}
		if !returnsInterior(fn.body) {
			classes = e.classesAt(fn.caller.body, site.Index, 0, classes)
		}
	}
	return e.allocate(site, allocationSize(c, m), classes)
}

// returnsInterior reports whether a wrapper may return an address past a header.
func returnsInterior(f *ir.Func) bool {
	return slices.ContainsFunc(returnedValues(f), func(v ir.Value) bool { return f.Def(v).Op == ir.OpOffset && f.Def(v).Imm != 0 })
}

// allocationSize returns the size of what a call allocates, or 0 if that varies. Of an array,
// one element is enough.
func allocationSize(c *call, m *ir.Model) int64 {
	switch args := c.caller.body.List(c.in); m.Effect {
	case ir.Allocate:
		return c.caller.sizeOf(args[0]).bytes
	case ir.Reallocate:
		return c.caller.sizeOf(args[1]).bytes
	case ir.AllocZero:
		return c.caller.product(args[0], args[1]).bytes
	}
	return 0
}

// A byteCount is what is known of a size: all of it, or the constant factor that is an element's.
type byteCount struct {
	bytes   int64 // 0 if nothing is known
	isExact bool
}

// sizeOf evaluates a size, with the arguments of the call that a wrapper is cloned for.
func (fn *clone) sizeOf(v ir.Value) byteCount {
	f := fn.body
	switch in := f.Def(v); {
	case in.Op == ir.OpArith && in.Operator() == ir.Mul && !f.Optimised:
		return fn.product(in.A, in.B)
	case in.Op == ir.OpParam && fn.caller != nil:
		if args := fn.caller.body.List(fn.caller.body.Def(fn.call)); int(v) <= len(args) {
			return fn.caller.sizeOf(args[v-1])
		}
	}
	if n, ok := f.Int(v); ok && n >= 0 {
		return byteCount{n, true}
	}
	return byteCount{}
}

func (fn *clone) product(a, b ir.Value) byteCount {
	switch x, y := fn.sizeOf(a), fn.sizeOf(b); {
	case x.isExact && y.isExact:
		return byteCount{max(x.bytes*y.bytes, 0), true}
	case x == byteCount{1, true}:
		return y
	case y == byteCount{1, true}:
		return x
	default:
		return byteCount{bytes: max(x.bytes, y.bytes)}
	}
}
