package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Traits are what a glance at its source shows of a function that is not followed.
type Traits struct {
	UsesReceiver bool // it faults on a nil receiver before it does anything else
	Recovers     bool
	HoldsRecover bool // a closure in it recovers
	NeverReturns bool
	NeverFails   bool    // its error is always nil
	NeverNil     ir.Args // the results that it always makes
	MayBeNil     ir.Args // the results that it is documented to leave nil, with no error
	NilOnError   ir.Args // those that it leaves nil where it fails
	Expects      ir.Args // the receiver and the parameters that it uses somewhere, and never compares with nil
}

// FindTraits returns the traits of the functions in the files of a package that have any, by name:
// "Func" or "Type.Method".
func FindTraits(files []*ast.File) map[string]Traits {
	all, firstUse := map[string]Traits{}, map[string]string{}
	for _, file := range files {
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			name := declaredName(fn)
			if fn.Recv != nil && len(fn.Recv.List) == 1 {
				recv := fn.Recv.List[0]
				if _, isPointer := recv.Type.(*ast.StarExpr); isPointer && len(recv.Names) == 1 && fn.Body != nil {
					firstUse[name] = receiverName(recv.Type) + "." + firstSelected(fn.Body, recv.Names[0].Name)
				} else if isPointer {
					firstUse[name] = "."
				}
			}
			if traits := recoverTraits(fn); traits != (Traits{}) {
				all[name] = traits
			}
		}
	}
	for name, use := range firstUse {
		// What is no method with a pointer receiver is a field, or a method that needs the value.
		for hops := 0; firstUse[use] != "" && hops < len(firstUse); hops++ {
			use = firstUse[use]
		}
		if traits := all[name]; firstUse[use] == "" && use[len(use)-1] != '.' {
			traits.UsesReceiver = true
			all[name] = traits
		}
	}
	findExpectations(files, all)
	findOutcomes(files, all)
	return all
}

func declaredName(fn *ast.FuncDecl) string {
	if fn.Recv != nil && len(fn.Recv.List) == 1 {
		return receiverName(fn.Recv.List[0].Type) + "." + fn.Name.Name
	}
	return fn.Name.Name
}

func receiverName(t ast.Expr) (name string) {
	ast.Inspect(t, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && name == "" {
			name = id.Name
		}
		return name == ""
	})
	return name
}

// firstSelected returns the field or the method of a variable that a function is sure to select
// before it branches or does anything else with it, or "".
func firstSelected(body *ast.BlockStmt, variable string) (selected string) {
	done := false
	ast.Inspect(body, func(n ast.Node) bool {
		if done {
			return false
		}
		switch n := n.(type) {
		case *ast.SelectorExpr:
			if id, ok := n.X.(*ast.Ident); ok && id.Name == variable {
				selected, done = n.Sel.Name, true
			}
		case *ast.Ident:
			done = n.Name == variable
		case *ast.BinaryExpr:
			if n.Op == token.LAND || n.Op == token.LOR {
				selected, done = firstSelected(&ast.BlockStmt{List: []ast.Stmt{&ast.ExprStmt{X: n.X}}}, variable), true
			}
		case *ast.BlockStmt:
			done = n != body
		case *ast.FuncLit, *ast.DeferStmt, *ast.GoStmt, *ast.ForStmt, *ast.BranchStmt:
			done = true
		case *ast.CallExpr: // unsafe.Sizeof and its like do not evaluate their operands
			if callee, ok := n.Fun.(*ast.SelectorExpr); ok && types.ExprString(callee.X) == "unsafe" {
				done = true
			}
		}
		return !done
	})
	return selected
}

// recoverTraits looks for calls of recover in a function, whose syntax may be nil.
func recoverTraits(fn ast.Node) (traits Traits) {
	if fn == nil {
		return traits
	}
	ast.Inspect(fn, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			if n != fn {
				traits.HoldsRecover = traits.HoldsRecover || recoverTraits(n) != Traits{}
				return false
			}
		case *ast.CallExpr:
			id, ok := n.Fun.(*ast.Ident)
			traits.Recovers = traits.Recovers || ok && id.Name == "recover" && len(n.Args) == 0
		}
		return true
	})
	return traits
}

// TraitsName returns the name that FindTraits has for a function.
func TraitsName(fn *types.Func) string {
	return strings.TrimPrefix(libraryName(fn), fn.Pkg().Path()+".")
}

// passesRecoverOn reports whether a file has a function that recovers, other than a literal which is
// deferred where it stands.
func passesRecoverOn(file *ast.File) (found bool) {
	var deferred ast.Node
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.DeferStmt:
			deferred = n.Call.Fun
		case *ast.FuncLit, *ast.FuncDecl:
			found = found || n != deferred && recoverTraits(n).Recovers
		}
		return !found
	})
	return found
}
