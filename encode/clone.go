package encode

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A clone is one encoding of a function's body, with nodes and heap objects of its own. Most functions
// have one. An allocator's wrapper has one for each call, and a library function one for each owner.
type clone struct {
	*Function
	callContext
	values    []node // per instruction: its value
	addresses []node // per instruction: the pointer that it accesses
	params    []node // what callers pass
	results   []node
	extra     location // holds its variadic arguments; 0 until it is needed
	complete  node     // of a constructor: the objects whose construction it finishes
}

// A callContext tells the clones of a function apart. The zero one serves all other calls.
type callContext struct {
	owner  owner
	caller *clone   // of a wrapper
	call   ir.Value // in that caller
}

type cloneKey struct {
	sym ir.Sym
	callContext
}

// cloneFor returns the clone that a call runs.
func (e *encoder) cloneFor(c *call, callee ir.Sym) *clone {
	switch {
	case e.wrapsAllocator(callee) && !c.caller.isWithin(callee):
		return e.reach(callee, callContext{c.caller.owner, c.caller, c.site.Index})
	case c.dynamic == nil && e.movesPointers(callee):
		return e.reach(callee, callContext{owner: e.ownerAt(c)})
	}
	return e.reach(callee, callContext{})
}

// maxWrapperDepth bounds the call string of a clone.
const maxWrapperDepth = 8

// isWithin reports whether a call of a wrapper would be recursive, or nested too deeply to get a clone.
func (fn *clone) isWithin(wrapper ir.Sym) bool {
	for depth := 0; fn != nil; fn, depth = fn.caller, depth+1 {
		if fn.sym == wrapper || depth == maxWrapperDepth {
			return true
		}
	}
	return false
}

// reach returns a clone of a function that has a body, and sees that it gets encoded.
func (e *encoder) reach(sym ir.Sym, in callContext) *clone {
	key := cloneKey{sym, in}
	if fn := e.clones[key]; fn != nil {
		return fn
	}
	f := e.prog.Symbols[sym].Func
	if e.funcs[sym] == nil {
		e.funcs[sym] = &Function{sym: sym, body: f}
	}
	nodes := slices.Repeat([]node{noNode}, 2*len(f.Instrs)+len(f.Params))
	fn := &clone{Function: e.funcs[sym], callContext: in, complete: noNode}
	fn.values, fn.addresses, fn.params = nodes[:len(f.Instrs)], nodes[len(f.Instrs):2*len(f.Instrs)], nodes[2*len(f.Instrs):]
	e.clones[key], fn.clones = fn, append(fn.clones, fn)
	for i := range fn.params {
		fn.params[i] = e.nodeFor(&f.Instrs[i+1])
	}
	if f.Role == ir.Constructor {
		fn.complete = e.engine.NewNode()
	}
	e.later(func() { e.encode(fn) })
	return fn
}

// result returns the node of a clone's result i.
func (e *encoder) result(fn *clone, i int) node {
	for len(fn.results) <= i {
		fn.results = append(fn.results, e.engine.NewNode())
	}
	return fn.results[i]
}

// joinClones gives each function the union of what its clones have found.
func (e *encoder) joinClones() {
	var sets []Set
	holders := map[Set]node{}
	join := func(fn *Function, nodesOf func(*clone) []node) []node {
		joined := nodesOf(fn.clones[0])
		for v := 0; len(fn.clones) > 1 && v < len(joined); v++ {
			sets = sets[:0]
			for _, c := range fn.clones {
				sets = append(sets, e.setOf(nodesOf(c)[v]))
			}
			if union := e.engine.Union(sets...); union != sets[0] {
				if _, ok := holders[union]; !ok {
					holders[union] = e.engine.NewConstant(union)
				}
				joined[v] = holders[union]
			}
		}
		return joined
	}
	for _, fn := range e.funcs {
		if fn != nil {
			fn.valueNodes = join(fn, func(c *clone) []node { return c.values })
			fn.addressNodes = join(fn, func(c *clone) []node { return c.addresses })
			fn.callers, fn.clones = distinct(fn.callers), nil
		}
	}
}

// distinct keeps the first of each value.
func distinct[T comparable](list []T) []T {
	if len(list) < 2 {
		return list
	}
	seen := make(map[T]bool, len(list))
	return slices.DeleteFunc(list, func(x T) bool {
		repeats := seen[x]
		seen[x] = true
		return repeats
	})
}
