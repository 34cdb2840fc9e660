package encode

import "github.com/pegaa/pegaa/frontend/ir"

// listWords is the most words that an ABI takes for the pointers in a list of variadic arguments.
const listWords = 3

// intrinsic encodes what a library function does with pointers besides what its model says.
func (e *encoder) intrinsic(c *call, callee ir.Sym) {
	aside := e.prog.Language.Aside(callee)
	if len(c.args) < aside.Arity() {
		return
	}
	switch aside {
	case ir.StartsArguments:
		for word := range int32(listWords) {
			e.store(e.holding(e.extraArguments(c.caller)), e.shift(c.args[0], label{off: word * int32(e.word)}))
		}
	case ir.CopiesArguments:
		e.move(c.args[0], c.args[1], extent(listWords*e.word))
	case ir.PreparesThrow:
		e.throwFrom(c)
	case ir.HandsOn:
		e.escape(c.args[1])
	}
}

// extraArguments returns the one word that stands for all variadic arguments of a function.
func (e *encoder) extraArguments(fn *clone) location {
	if fn.extra == 0 {
		fn.extra, _ = e.field(e.newObject(object{site: ir.Site{Func: fn.sym, Index: ir.Value(max(len(fn.params), 1))}, period: e.word}), 0)
	}
	return fn.extra
}

// passExtra passes a variadic argument. A null there ends a list, and would reach the use of each other.
func (e *encoder) passExtra(arg node, fn *clone) {
	if fn.body.Variadic && arg != noNode {
		e.assign(e.shift(arg, label{kind: validFor}), e.engine.Cell(e.extraArguments(fn)))
	}
}
