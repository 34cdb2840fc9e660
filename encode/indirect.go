package encode

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

type callEdge struct {
	caller *clone
	at     ir.Value
	isHub  bool
	callee ir.Sym
}

// A signature is what dynamic calls must have in common to be resolved as one.
type signature struct {
	args, results, object int
	selector              int32
}

// linkCost is what one target of a dynamic call counts for against the budget.
const linkCost = 20

// dynamicCall encodes a call through a pointer or a method.
func (b *body) dynamicCall(c *call) {
	function, receiver, sig := b.access(c.site.Index, c.in.A), noNode, signatureOf(b.f, c.site.Index)
	var overrides *Overrides
	if isVirtual(b.f, c.in) {
		object := b.f.Def(c.in.A).A
		c.static = b.f.Receiver(c.in)
		if function, receiver, c.own = noNode, b.value(object), b.typeUse(object).own; !c.own {
			overrides = b.Overrides(c.site)
			c.closed = overrides.Closed
		}
	}
	c.dynamic, c.receiverFilter = b.dynamicAt(c.site), b.receiverFilterOf(c.in)
	b.resolve(c, sig, function, receiver)
	if overrides != nil {
		b.assumeOverrides(c, overrides, sig.object, receiver)
	}
}

// isVirtual reports whether a call runs the method that an object has for a constant selector.
func isVirtual(f *ir.Func, call *ir.Instr) bool {
	m := f.Def(call.A)
	return m.Op == ir.OpMethod && m.B == ir.None
}

func signatureOf(f *ir.Func, call ir.Value) signature {
	in := f.Def(call)
	sig := signature{args: len(f.List(in)), results: f.Results(call), object: -1}
	if m := f.Def(in.A); isVirtual(f, in) {
		sig.object, sig.selector = slices.IndexFunc(f.List(in), func(v ir.Value) bool { return f.Same(v, m.A) }), m.Imm
	}
	return sig
}

func (e *encoder) assignEach(from, to []node) {
	for i := range min(len(from), len(to)) {
		e.assign(from[i], to[i])
	}
}

func (e *encoder) newNodes(n int) []node {
	nodes := make([]node, n)
	for i := range nodes {
		nodes[i] = e.engine.NewNode()
	}
	return nodes
}

// resolve links a call with each function that its pointer holds, and with the method of each
// type that its receiver has. A method is passed only the objects of its own type.
func (e *encoder) resolve(c *call, sig signature, function, receiver node) {
	isShared := func() bool {
		if !c.isShared && !c.isHub && e.Coarse() && len(c.dynamic.Targets) > maxOwnTargets {
			e.share(c, sig, function, receiver)
		}
		return c.isShared
	}
	linkHeld := func(o location) {
		if isShared() {
			return
		}
		if info := e.locations[o]; info.kind == codeLocation && e.accepts(ir.Sym(info.index), c) {
			link := func() { e.linkOnce(c.receiverFilter.bind(c, o), ir.Sym(info.index)) }
			if f := e.prog.Symbols[info.index].Func; hasArity(f, len(c.args)) || len(f.Params) == 0 || function == noNode || f.Optimised || e.prog.Managed {
				link()
			} else {
				e.looseCalls = append(e.looseCalls, looseCall{function, ir.Sym(info.index), link})
			}
		} else if e.objects[info.object].outside {
			e.linkOnce(c, 0)
		}
	}
	if e.watch(function, linkHeld); receiver == noNode {
		return
	}
	if !c.own && !c.closed {
		e.watch(e.tableEntry(receiver, sig.selector), linkHeld)
	}
	bound := *c
	bound.object = sig.object
	e.eachType(receiver, typeUse{c.site.Func, c.own}, func(key dynType) {
		if isShared() || c.closed && key.Type.Sym == 0 || e.excludes(c.static, key.Type) {
			return
		}
		callee := e.prog.Language.Method(key.Type, int64(sig.selector))
		if v := e.prog.Symbols[key.Type.Sym].Var; v != nil && v.Defined && (callee == 0 || !e.accepts(callee, c)) {
			return // the object is not of the class that the call is for
		}
		c.dynamic.Types = append(c.dynamic.Types, key.Sighting)
		if fn := e.linkOnce(&bound, callee); fn != nil && bound.object >= 0 && bound.object < len(fn.params) {
			e.assign(key.objects, fn.params[bound.object])
		}
	})
}

// accepts reports whether a function can be the target of a call.
func (e *encoder) accepts(callee ir.Sym, c *call) bool {
	f := e.prog.Symbols[callee].Func
	return hasArity(f, len(c.args)) || f.Lenient && len(f.Params) < len(c.args)
}

// hasArity reports whether a function is declared to take so many arguments.
func hasArity(f *ir.Func, args int) bool {
	return len(f.Params) == args || len(f.Params) < args && (f.Variadic || !f.HasBody())
}

// linkOnce adds a target to a dynamic call. Symbol 0 stands for code outside the program.
func (e *encoder) linkOnce(c *call, callee ir.Sym) *clone {
	edge := callEdge{c.caller, c.site.Index, c.isHub, callee}
	fn, ok := e.linked[edge]
	if ok {
		return fn
	}
	if e.spend(linkCost); callee == 0 {
		c.dynamic.Unknown = true
	} else {
		c.dynamic.Targets = append(c.dynamic.Targets, callee)
	}
	fn = e.link(c, callee)
	e.linked[edge] = fn
	return fn
}
