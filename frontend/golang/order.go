package golang

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Go leaves it open whether "return v, fill(&v)" reads v before the call or after it. go/ssa reads it before, but the
// compiler after, and programs count on that.

func (b *body) findLateReads() {
	if b.fn.Syntax() == nil {
		return
	}
	b.readAfter = map[token.Pos]token.Pos{}
	ast.Inspect(b.fn.Syntax(), func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return n == b.fn.Syntax()
		case *ast.ReturnStmt:
			b.noteOrder(n.Results)
		case *ast.AssignStmt:
			b.noteOrder(n.Rhs)
		case *ast.CallExpr:
			b.noteOrder(n.Args)
		}
		return true
	})
}

// noteOrder finds the operands of a list that are read only after a later one's call.
func (b *body) noteOrder(operands []ast.Expr) {
	var last token.Pos
	for i := len(operands) - 1; i >= 0 && len(operands) > 1; i-- {
		var read token.Pos
		switch e := ast.Unparen(operands[i]).(type) {
		case *ast.CallExpr:
			last = max(last, e.Lparen)
		case *ast.Ident:
			read = e.Pos()
		case *ast.SelectorExpr:
			read = e.Sel.Pos()
		}
		if read.IsValid() && last.IsValid() {
			b.readAfter[read] = last
		}
	}
}

// readAgain repeats the loads before a call that the compiler puts after it.
func (b *body) readAgain(call *ssa.Call, before []ssa.Instruction) {
	for i := len(before) - 1; i >= max(len(before)-maxOperandSize, 0) && call.Pos().IsValid(); i-- {
		if load, ok := before[i].(*ssa.UnOp); ok && load.Op == token.MUL && b.readAfter[load.Pos()] == call.Pos() {
			b.values[load] = b.load(b.one(load.X), load.Type(), ir.Safe)
		}
	}
}

// maxOperandSize bounds the instructions between such a load and its call.
const maxOperandSize = 200
