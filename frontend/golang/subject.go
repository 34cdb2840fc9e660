package golang

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

func (b *body) findSubjects() {
	if b.out.Library || b.fn.Syntax() == nil {
		return
	}
	b.subject, b.keepsOutcome = map[token.Pos]ast.Expr{}, map[token.Pos]bool{}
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
		case *ast.AssignStmt:
			if assertion, ok := n.Rhs[0].(*ast.TypeAssertExpr); ok && len(n.Lhs) == 2 && types.ExprString(n.Lhs[1]) != "_" {
				b.keepsOutcome[assertion.Lparen] = true
			}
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

// nameAt is nameOf for a value that is selected from, which may be a field that e embeds.
func (b *body) nameAt(v ssa.Value, e ast.Expr) int32 {
	var field *types.Var
	if load, ok := v.(*ssa.UnOp); ok {
		field = fieldOf(load.X)
	}
	if selector, ok := e.(*ast.SelectorExpr); e == nil || field == nil || !field.Embedded() || ok && selector.Sel.Name == field.Name() {
		return b.nameOf(e)
	} else if id, ok := e.(*ast.Ident); ok && b.isCopied(v, id) {
		return b.nameOf(e)
	}
	return b.nameOf(&ast.SelectorExpr{X: e, Sel: &ast.Ident{NamePos: e.End(), Name: field.Name()}})
}

// isCopied reports whether a value was loaded before the expression that uses it.
func (b *body) isCopied(v ssa.Value, use ast.Expr) bool {
	at := v.(*ssa.UnOp).X.Pos()
	return at.IsValid() && at < use.Pos()
}

// fieldOf returns the field that an address is of, or nil.
func fieldOf(address ssa.Value) *types.Var {
	if v, ok := address.(*ssa.FieldAddr); ok {
		return elementOf(v.X.Type()).Underlying().(*types.Struct).Field(v.Field)
	}
	return nil
}

// nameStores says which field the stores from an instruction on are to.
func (b *body) nameStores(first int, address ssa.Value) {
	instrs, field := b.b.Func().Instrs[first:], fieldOf(address)
	for i := 0; i < len(instrs) && field != nil && !b.out.Library; i++ {
		if instrs[i].Op == ir.OpStore && instrs[i].Flags&ir.Pointer != 0 {
			instrs[i].Aux = b.b.Name(field.Name())
		}
	}
}

// spellsNil reports whether an expression is nil, converted to a type. Using it is a way to crash on purpose.
func spellsNil(e ast.Expr) bool {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || types.ExprString(call.Args[0]) != "nil" {
		return false
	}
	switch t := ast.Unparen(call.Fun).(type) {
	case *ast.StarExpr, *ast.InterfaceType:
		return true
	case *ast.Ident:
		return t.Name == "any" || t.Name == "error"
	}
	return false
}
