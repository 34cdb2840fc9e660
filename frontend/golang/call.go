package golang

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// operandsOf returns what a call evaluates: the function or the receiver unless that is fixed, and
// then the arguments.
func operandsOf(c *ssa.CallCommon) []ssa.Value {
	switch c.Value.(type) {
	case *ssa.Function, *ssa.Builtin:
		return c.Args
	}
	return append([]ssa.Value{c.Value}, c.Args...)
}

func (b *body) operands(c *ssa.CallCommon) (all [][]ir.Value) {
	for _, v := range operandsOf(c) {
		all = append(all, b.value(v))
	}
	return all
}

// call lowers a call whose operands have been evaluated, and returns its results.
func (b *body) call(c *ssa.CallCommon, operands [][]ir.Value, flags ir.Flags) []ir.Value {
	results, name := b.scalars(c.Signature().Results()), b.subject[c.Pos()]
	if n := c.Signature().Results().Len(); flags&ir.Spawns != 0 {
		results = nil
	} else if n > 0 && types.Identical(c.Signature().Results().At(n-1).Type(), errorType) {
		results[len(results)-1].Flags |= ir.Failure
	}
	in, args := ir.Instr{Flags: flags}, slices.Concat(operands...)
	switch callee := c.Value.(type) {
	case *ssa.Builtin:
		return b.callBuiltin(callee.Name(), c, operands)
	case *ssa.Function:
		if obj, ok := callee.Object().(*types.Func); ok && flags == 0 && !isWrapper(callee) {
			if values, ok := b.callLibrary(obj, c, operands, results); ok {
				return values
			}
		}
		if callee.Synthetic == "package initializer" && !b.IsFollowed(callee.Pkg.Pkg) {
			return nil
		}
		if !b.Tests && strings.HasPrefix(callee.Name(), "init#") && b.kindAt(callee.Pos()).isTest { // go vet gives the test files anyway
			return nil
		}
		in.A = b.address(b.function(callee))
		if obj, ok := callee.Object().(*types.Func); ok && flags == 0 && !b.hasBody(callee) && b.Traits(obj.Origin()).NeverFails {
			results[len(results)-1].Flags &^= ir.Failure
			values := b.emitCall(in, results, args...)
			b.mayPanic()
			return append(values[:len(values)-1], b.int(0))
		}
	case *ssa.MakeClosure:
		in.A, args = b.address(b.function(callee.Fn.(*ssa.Function))), append(args[1:], args[0])
	default:
		method := ir.Instr{A: args[0]}
		if selector, ok := name.(*ast.SelectorExpr); ok && c.IsInvoke() {
			name = selector.X
		}
		if method.Aux = b.nameAt(c.Value, name); c.IsInvoke() {
			method.Imm, in.B = selectorOf(c.Method), b.address(b.describe(c.Value.Type(), false))
		} else {
			args = append(args[1:], args[0])
			// A package that names a type of functions, and has some, lets its users hand them back.
			if named, ok := types.Unalias(c.Value.Type()).(*types.Named); ok && c.Signature().Params().Len() > 0 {
				in.B = b.address(b.describe(named, false))
			}
		}
		in.A = b.emit(ir.OpMethod, pointer, method)
	}
	values := b.emitCall(in, results, args...)
	b.mayPanic()
	if !c.IsInvoke() || flags != 0 {
		return values
	}
	if c.Method.Pkg() != nil && c.Method.Pkg().Path() == "testing" && endsTest.MatchString(libraryName(c.Method)) {
		b.stop()
	}
	return b.orUnderKey(c, values)
}

func (b *body) emitCall(in ir.Instr, results []Scalar, args ...ir.Value) (values []ir.Value) {
	if len(results) == 0 {
		b.emit(ir.OpCall, Scalar{}, in, args...)
		return nil
	}
	values = append(values, b.emit(ir.OpCall, results[0], in, args...))
	for _, s := range results[1:] {
		values = append(values, b.emit(ir.OpResult, s, ir.Instr{}))
	}
	return values
}

// builtIn calls a model by its key.
func (b *body) builtIn(key string, results []Scalar, args ...ir.Value) []ir.Value {
	sym, isNew := b.symbol("model:" + key)
	if s := &b.unit.Symbols[sym]; isNew {
		s.Display, s.Model, s.Func = key, key, &ir.Func{Library: true, NoUnwind: key != "panic"}
	}
	return b.emitCall(ir.Instr{A: b.address(sym)}, results, args...)
}

// standIn calls a function of the package standin.
func (b *body) standIn(name string, results []Scalar, args ...ir.Value) []ir.Value {
	sym, isNew := b.symbol(standInPath + "." + name)
	if isNew {
		b.unit.Symbols[sym].Func = &ir.Func{}
	}
	values := b.emitCall(ir.Instr{A: b.address(sym)}, results, args...)
	b.mayPanic()
	return values
}

// isWrapper reports whether ssa has made a function up, to adapt a method.
func isWrapper(fn *ssa.Function) bool {
	return fn.Pkg == nil && fn.Parent() == nil && fn.Origin() == nil && fn.Blocks != nil
}
