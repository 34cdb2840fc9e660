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

// A callShape is what dynamic calls must have in common to be resolved as one.
type callShape struct {
	args, results, object int
	selector              int32
}

// A sharedCall stands for all dynamic calls of one shape.
type sharedCall struct {
	call
	function, receiver node
	users              []*Dynamic
}

// linkCost is what one target of a dynamic call counts for against the budget.
const linkCost = 20

// dynamicCall encodes a call through a pointer or a method.
func (b *body) dynamicCall(c *call) {
	function, receiver, shape := b.access(c.site.Index, c.in.A), noNode, shapeOf(b.f, c.site.Index)
	var overrides *Overrides
	if isVirtual(b.f, c.in) {
		object := b.f.Def(c.in.A).A
		c.static = b.f.Receiver(c.in)
		if function, receiver, c.own = noNode, b.value(object), b.typeUse(object).own; !c.own {
			overrides = b.Overrides(c.site)
			c.closed = overrides.Closed
		}
	}
	c.dynamic, c.carrier = b.dynamicAt(c.site), b.carrierOf(c.in)
	b.resolve(c, shape, function, receiver)
	if overrides != nil {
		b.assumeOverrides(c, overrides, shape.object, receiver)
	}
}

// isVirtual reports whether a call runs the method that an object has for a constant selector.
func isVirtual(f *ir.Func, call *ir.Instr) bool {
	m := f.Def(call.A)
	return m.Op == ir.OpMethod && m.B == ir.None
}

func shapeOf(f *ir.Func, call ir.Value) callShape {
	in := f.Def(call)
	shape := callShape{args: len(f.List(in)), results: f.Results(call), object: -1}
	if m := f.Def(in.A); isVirtual(f, in) {
		shape.object, shape.selector = slices.IndexFunc(f.List(in), func(v ir.Value) bool { return f.Same(v, m.A) }), m.Imm
	}
	return shape
}

// maxOwnTargets is how many targets a call may be linked with by itself, once objects have been merged.
const maxOwnTargets = 16

// share makes a call go through the first one of its shape. Where objects are merged, each call
// would otherwise have to be linked with nearly each function.
func (e *encoder) share(c *call, shape callShape, function, receiver node) {
	s := e.sharedCalls[shape]
	if s == nil {
		s = &sharedCall{function: e.engine.NewNode(), receiver: e.engine.NewNode(), call: call{
			site: c.site, caller: c.caller, in: c.in, object: -1, isHub: true,
			args: e.newNodes(len(c.args)), results: e.newNodes(len(c.results)), dynamic: &Dynamic{},
		}}
		e.sharedCalls[shape] = s
		e.resolve(&s.call, shape, s.function, s.receiver)
	} else if s.site.Func != c.site.Func {
		c.caller.Callees = append(c.caller.Callees, s.site.Func)
	}
	c.isShared, s.users = true, append(s.users, c.dynamic)
	e.assign(function, s.function)
	e.assign(receiver, s.receiver)
	e.assignEach(c.args, s.args)
	e.assignEach(s.results, c.results)
}

// listTargets puts in order what each dynamic call or cast has found.
func (e *encoder) listTargets() {
	tidy := func(d *Dynamic) {
		slices.Sort(d.Targets)
		d.Targets, d.Types, d.Failing = slices.Compact(d.Targets), distinct(d.Types), distinct(d.Failing)
	}
	for _, d := range e.dynamic {
		tidy(d)
	}
	for _, s := range e.sharedCalls {
		tidy(s.dynamic)
		for _, d := range s.users {
			own := slices.DeleteFunc(slices.Clone(d.Targets), func(target ir.Sym) bool {
				_, isShared := slices.BinarySearch(s.dynamic.Targets, target)
				return isShared
			})
			if d.Targets, d.Types, d.Unknown = s.dynamic.Targets, s.dynamic.Types, d.Unknown || s.dynamic.Unknown; len(own) > 0 {
				d.Targets = slices.Sorted(slices.Values(append(own, d.Targets...)))
			}
		}
	}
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
func (e *encoder) resolve(c *call, shape callShape, function, receiver node) {
	isShared := func() bool {
		if !c.isShared && !c.isHub && e.Coarse() && len(c.dynamic.Targets) > maxOwnTargets {
			e.share(c, shape, function, receiver)
		}
		return c.isShared
	}
	linkHeld := func(o origin) {
		if isShared() {
			return
		}
		if info := e.origins[o]; info.kind == codeOrigin && e.accepts(ir.Sym(info.index), c) {
			link := func() { e.linkOnce(c.carrier.bind(c, o), ir.Sym(info.index)) }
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
		e.watch(e.tableEntry(receiver, shape.selector), linkHeld)
	}
	bound := *c
	bound.object = shape.object
	e.eachType(receiver, typeUse{c.site.Func, c.own}, func(key dynType) {
		if isShared() || c.closed && key.Type.Sym == 0 || e.excludes(c.static, key.Type) {
			return
		}
		callee := e.prog.Language.Method(key.Type, int64(shape.selector))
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

// A looseCall would pass a function of C more arguments than it has parameters.
type looseCall struct {
	pointer node
	callee  ir.Sym
	link    func()
}

// admitLooseCalls links such calls, and reports whether there were any. It leaves one out if the callee has
// other callers and the pointer also holds the program's data, since then it has been mixed up with theirs.
func (e *encoder) admitLooseCalls() (admitted bool) {
	pending, isMixed := e.looseCalls, map[node]bool{}
	e.looseCalls = nil
	for _, c := range pending {
		if _, ok := isMixed[c.pointer]; !ok {
			isMixed[c.pointer] = e.hasData(e.setOf(c.pointer)) && !e.IsMerged(e.setOf(c.pointer))
		}
		if !isMixed[c.pointer] || e.funcs[c.callee] == nil {
			c.link()
			admitted = true
		}
	}
	return admitted
}

func (e *encoder) hasData(s Set) bool {
	for o := range e.engine.Origins(s) {
		if info := e.origins[o]; info.kind == textOrigin || info.kind == fieldOrigin && !e.objects[info.object].outside {
			return true
		}
	}
	return false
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
