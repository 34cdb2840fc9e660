package golang

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A body lowers one function.
type body struct {
	*lowerer
	fn      *ssa.Function
	out     *ir.Func
	scope   *ir.Scope
	pos     ir.Pos
	places  map[token.Pos]ir.Pos
	subject map[token.Pos]ast.Expr // what is dereferenced at each position

	values map[ssa.Value][]ir.Value
	blocks []ir.BlockID
	locals map[ssa.Instruction]ir.Value // where a phi, an iterator or a deferred call is kept
	defers []*ssa.Defer
	// landing is where a panic goes, or 0 if the function defers nothing.
	landing ir.BlockID
}

func (u *lowerer) lowerFunc(fn *ssa.Function) {
	sym := u.funcs[fn]
	b := &body{
		lowerer: u, fn: fn, out: u.unit.Symbols[sym].Func, places: map[token.Pos]ir.Pos{},
		values: map[ssa.Value][]ir.Value{}, locals: map[ssa.Instruction]ir.Value{},
	}
	isInit := fn.Synthetic == "package initializer"
	b.out.Library = fn.Syntax() == nil && !isInit || !u.IsOwn(packageOf(fn)) || u.kindAt(fn.Pos()).isGenerated
	start := u.place(fn.Pos(), &ir.Scope{Func: funcName(fn), Library: b.out.Library})
	b.scope, b.out.Lenient, b.out.IsTest = start.Scope, true, u.kindAt(fn.Pos()).isTest
	u.b.Reset(start)
	u.b.Start(u.b.NewBlock())
	b.findSubjects()
	b.parameters()
	b.prologue()
	for _, block := range fn.DomPreorder() {
		u.b.Start(b.blocks[block.Index])
		b.block(block)
	}
	b.unwinding()
	if err := u.b.Finish(b.out); err != nil {
		u.unit.Unread["func "+funcName(fn)]++
		*b.out = ir.Func{Params: b.out.Params}
	}
	s := &u.unit.Symbols[sym]
	s.IsInit, s.IsMain = isInit, fn.Name() == "main" && fn.Signature.Recv() == nil && packageOf(fn).Name() == "main" && !b.out.Library
	s.IsMethod, s.Exported = fn.Signature.Recv() != nil, fn.Object() != nil && fn.Object().Exported() && packageOf(fn).Name() != "main"
	if !b.out.Library && !isInit && fn.Pkg == u.Package {
		b.out.Prelude = u.function(u.Package.Func("init"))
	}
}

// at gives the next instructions a position, if it is valid.
func (b *body) at(pos token.Pos) {
	if !pos.IsValid() || b.out.Library {
		return
	}
	known, ok := b.places[pos]
	if !ok {
		place := b.place(pos, b.scope)
		if place.Scope.Library == b.out.Library {
			b.scope = place.Scope
		}
		known = b.b.Place(place)
		b.places[pos] = known
	}
	b.pos = known
}

func (b *body) findSubjects() {
	if b.out.Library || b.fn.Syntax() == nil {
		return
	}
	b.subject = map[token.Pos]ast.Expr{}
	ast.Inspect(b.fn.Syntax(), func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return n == b.fn.Syntax()
		case *ast.SelectorExpr:
			b.subject[n.Sel.Pos()] = n.X
		case *ast.StarExpr:
			b.subject[n.Star] = n.X
		case *ast.IndexExpr:
			b.subject[n.Lbrack] = n.X
		case *ast.TypeAssertExpr:
			b.subject[n.Lparen] = n.X
		case *ast.CallExpr:
			b.subject[n.Lparen] = n.Fun
		}
		return true
	})
}

// maxName bounds the source text that names a value in a report.
const maxName = 60

// nameOf records the source text of an expression, which may be nil.
func (b *body) nameOf(e ast.Expr) int32 {
	if e == nil || e.End()-e.Pos() > maxName {
		return 0
	}
	return b.b.Name(types.ExprString(ast.Unparen(e)))
}

func (b *body) parameters() {
	for _, param := range b.fn.Params {
		for i, f := range b.layout(param.Type()).scalars() {
			b.values[param] = append(b.values[param], b.emit(ir.OpParam, f.Scalar, ir.Instr{}))
			b.out.Params = append(b.out.Params, b.parameter(param.Name(), param.Type(), i))
		}
	}
	if len(b.fn.FreeVars) == 0 {
		return
	}
	closure, l := b.emit(ir.OpParam, pointer, ir.Instr{}), b.closureLayout(b.fn)
	b.out.Params = append(b.out.Params, ir.Param{})
	for i, v := range b.fn.FreeVars {
		b.values[v] = b.load(b.offset(closure, l.offsets[i+1], l.class), v.Type(), ir.Final|ir.Safe)
	}
}

// parameter describes the i-th scalar of a parameter, as far as callers may choose it.
func (b *body) parameter(name string, t types.Type, i int) ir.Param {
	p := ir.Param{Name: name}
	switch under := t.Underlying().(type) {
	case *types.Basic:
		p.Scalar, p.IsWord, p.Choices = under.Kind() != types.UnsafePointer, is(t, types.IsString), b.constantsOf(t)
		p.Scalar = p.Scalar && (!p.IsWord || p.Choices == nil)
	case *types.Slice:
		if b.isPlain(under.Elem()) && !b.layout(under.Elem()).isLarge {
			p.Shape.Kind = [...]ir.ShapeKind{ir.Flat, ir.Count, ir.Count}[i]
		}
	case *types.Struct:
		for field := range under.Fields() {
			n := len(b.layout(field.Type()).scalars())
			if i >= 0 && i < n && !b.layout(t).isLarge && isOpen(t) {
				return b.parameter(name+"."+field.Name(), field.Type(), i)
			}
			i -= n
		}
	}
	return p
}

// isOpen reports whether a struct's users may fill it as they like.
func isOpen(t types.Type) bool {
	for field := range t.Underlying().(*types.Struct).Fields() {
		if !field.Exported() {
			return false
		}
	}
	return true
}

// isPlain reports whether any numbers and strings make a value of a type.
func (b *body) isPlain(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && i < fields.NumFields(); i++ {
		ok = fields.Field(i).Exported() && b.isPlain(fields.Field(i).Type())
	}
	return ok || is(t, types.IsBoolean|types.IsNumeric|types.IsString) && b.constantsOf(t) == nil
}

// constantsOf returns the values of the constants that are declared with a type, if it is used as
// an enumeration. For a string they are zeros.
func (u *lowerer) constantsOf(t types.Type) []int64 {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return nil
	}
	values, ok := u.choices[named]
	if !ok {
		scope := named.Obj().Pkg().Scope()
		for _, name := range scope.Names() {
			if c, ok := scope.Lookup(name).(*types.Const); ok && c.Type() == named {
				n, _ := constant.Int64Val(constant.ToInt(c.Val()))
				values = append(values, n)
			}
		}
		slices.Sort(values)
		values = slices.Compact(values)
		u.choices[named] = values
	}
	return values
}

// prologue makes the locals that ssa has no Alloc for.
func (b *body) prologue() {
	for _, block := range b.fn.Blocks {
		b.blocks = append(b.blocks, b.b.NewBlock())
		for _, instr := range block.Instrs {
			switch instr := instr.(type) {
			case *ssa.Phi:
				b.locals[instr] = b.local(len(b.layout(instr.Type()).scalars()))
			case *ssa.Range:
				b.locals[instr] = b.local(1)
			case *ssa.Defer:
				b.prepareDefer(instr)
			}
		}
	}
	b.jump(b.blocks[0])
}

func (b *body) block(block *ssa.BasicBlock) {
	for i, instr := range block.Instrs {
		// What the compiler adds has no position, and belongs to what comes next.
		for _, next := range block.Instrs[i:min(i+4, len(block.Instrs))] {
			if _, isPhi := next.(*ssa.Phi); next.Pos().IsValid() && !isPhi {
				b.at(next.Pos())
				break
			}
		}
		if i == len(block.Instrs)-1 {
			b.feedPhis(block)
		}
		b.instruction(instr)
	}
}

// feedPhis stores what the phis of a block's successors get from it.
func (b *body) feedPhis(block *ssa.BasicBlock) {
	here := b.pos
	for _, succ := range block.Succs {
		for _, instr := range succ.Instrs {
			phi, ok := instr.(*ssa.Phi)
			if !ok {
				break
			}
			edge := phi.Edges[slices.Index(succ.Preds, block)]
			if _, isConst := edge.(*ssa.Const); isConst {
				b.at(phi.Pos())
			}
			b.keep(b.locals[phi], b.scalars(phi.Type()), b.value(edge))
		}
	}
	b.pos = here
}
