package encode

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A call is a call instruction with the nodes of its arguments.
type call struct {
	site           ir.Site
	caller         *clone
	in             *ir.Instr
	args           []node
	results        []node
	dynamic        *Dynamic  // nil if it names its callee
	own            bool      // it is a call on the object that the caller constructs or destroys
	closed         bool      // no class outside the program has the method
	static         ir.Static // of its object
	isShared       bool      // it goes through a sharedCall
	isHub          bool      // it is one
	receiverFilter *receiverFilter
	object         int // the argument that selects the method, or -1
}

func (b *body) call(site ir.Site, in *ir.Instr) {
	list := b.f.List(in)
	c := &call{site: site, caller: b.fn, in: in, args: make([]node, len(list)), object: -1}
	for i, arg := range list {
		c.args[i] = b.operand(arg)
	}
	c.results = b.fn.values[site.Index:][:b.f.Results(site.Index)]
	for i := range c.results {
		c.results[i] = b.resultNode(c, i)
	}
	if in.Flags&ir.Spawns != 0 { // from here on it may run at any time, as unknown code may
		b.fn.Foreign = true
		for _, n := range append(c.args[:len(list):len(list)], b.operand(in.A)) {
			b.escape(n)
		}
	}
	if callee := b.f.Callee(in); callee != 0 {
		if m := ir.ModelFor(b.prog.Symbols[callee].Func, len(list)); m != nil {
			for i, arg := range list {
				if m.Derefs(b.f, list, i) {
					b.access(site.Index, arg)
				}
			}
		}
		b.link(c, callee)
		return
	}
	b.dynamicCall(c)
}

// resultNode returns the node of a call's result i. All calls that name a clone share its own, and
// with that the nodes of the fields and loads that follow.
func (b *body) resultNode(c *call, i int) node {
	result := b.f.Def(c.site.Index + ir.Value(i))
	if callee := b.f.Callee(c.in); b.holdsPointer(result) && ir.ModelFor(b.prog.Symbols[callee].Func, len(c.args)) == nil {
		return b.result(b.cloneFor(c, callee), i)
	}
	return b.nodeFor(result)
}

// link connects the arguments and the results of a call with those of one callee. It returns the clone
// that the call runs, or nil if the callee has no body.
func (e *encoder) link(c *call, callee ir.Sym) *clone {
	f := e.prog.Symbols[callee].Func
	if m := ir.ModelFor(f, len(c.args)); m != nil {
		e.model(c, f, m)
		e.intrinsic(c, callee)
		return nil
	}
	fn := e.cloneFor(c, callee)
	c.caller.Callees = append(c.caller.Callees, callee)
	fn.callers = append(fn.callers, c.site)
	for i, arg := range c.args {
		switch {
		case i == c.object:
		case i >= len(fn.params):
			e.write(c.caller, arg, unknownExtent)
			e.passExtra(arg, fn)
		default:
			e.assign(arg, fn.params[i])
		}
	}
	if len(c.args) > 0 && c.in.Flags&ir.BasePart == 0 {
		e.assign(c.args[0], fn.complete)
	}
	if c.in.Flags&ir.Spawns != 0 && !e.prog.Managed { // whoever joins the thread gets it from the library
		e.escape(e.result(fn, 0))
	}
	for i, result := range c.results {
		if result != noNode {
			e.assign(e.result(fn, i), result)
		}
	}
	return fn
}

type thrownType struct {
	sym     ir.Sym
	objects node
}

type handler struct {
	sym    ir.Sym // SymNull catches everything, and receives nothing
	caught node
}

// landing gives a handler every thrown object that it can catch, wherever that is thrown.
func (b *body) landing(in *ir.Instr) node {
	out := noNode
	for _, v := range b.f.List(in) {
		if !v.IsConst() || !b.f.Const(v).IsAddress() {
			continue
		}
		sym := b.f.Const(v).Sym
		i := slices.IndexFunc(b.handlers, func(h handler) bool { return h.sym == sym })
		if i < 0 {
			i, b.handlers = len(b.handlers), append(b.handlers, handler{sym, b.engine.NewNode()})
			for _, t := range b.thrown {
				b.catch(t, b.handlers[i])
			}
		}
		if out == noNode {
			out = b.engine.NewNode()
		}
		b.assign(b.handlers[i].caught, out)
	}
	return out
}

// throwFrom throws the first argument of a call, whose second is the type.
func (e *encoder) throwFrom(c *call) {
	if t := c.caller.body.List(c.in)[1]; t.IsConst() {
		e.throw(c.args[0], c.caller.body.Const(t).Sym)
	}
}

func (e *encoder) throw(object node, sym ir.Sym) {
	i := slices.IndexFunc(e.thrown, func(t thrownType) bool { return t.sym == sym })
	if i < 0 {
		i, e.thrown = len(e.thrown), append(e.thrown, thrownType{sym, e.engine.NewNode()})
		for _, h := range e.handlers {
			e.catch(e.thrown[i], h)
		}
	}
	e.assign(object, e.thrown[i].objects)
}

func (e *encoder) catch(t thrownType, h handler) {
	c, objects := e.prog.Language.Catch(t.sym, h.sym), t.objects
	if c.Answer == ir.No {
		return
	}
	if c.Indirect {
		objects = e.load(objects)
	}
	e.assign(e.shift(objects, label{off: int32(c.Delta)}), h.caught)
}
