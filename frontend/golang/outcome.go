package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An outcome is how a function ends, as far as its syntax shows.
type outcome struct {
	fn                *ast.FuncDecl
	defers            bool     // so its results may yet change
	returns           bool     // it has a return statement
	nilAlone, nilWith ir.Args  // the results that one gives as nil: with no error, and with one
	mayFail           bool     // one may give an error
	unmade            ir.Args  // the results that one gives as anything but a new object
	made              []string // the variables that hold a new object, as far as it has been read
	passesOn          []string // the functions whose results one returns
}

// ending holds the functions of the standard library that never return, and that other packages end in.
var ending = regexp.MustCompile(`^(panic|(os|syscall)\.Exit|runtime\.Goexit|log\.(Fatal|Panic)(f|ln)?)$`)

// mentionsNil matches documentation that speaks of nil, other than to say that something is not.
var mentionsNil = regexp.MustCompile(`(?:^|[^-\w])nil\b`)

// maxHops bounds how many functions of a package are looked through.
const maxHops = 4

// findOutcomes adds to the traits of the exported functions whether they return, and which results they leave nil.
func findOutcomes(files []*ast.File, all map[string]Traits) {
	byName := outcomes{}
	for _, file := range files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
				byName[fn.Name.Name] = append(byName[fn.Name.Name], &outcome{fn: fn})
			}
		}
	}
	for _, namesakes := range byName {
		for _, o := range namesakes {
			o.read(o.fn.Body, false)
		}
	}
	for name, namesakes := range byName {
		for i := 0; token.IsExported(name) && i < len(namesakes); i++ {
			o := namesakes[i]
			traits := all[declaredName(o.fn)]
			traits.NeverReturns = !traits.HoldsRecover && byName.neverReturns(o, maxHops)
			if traits.MayBeNil, traits.NilOnError = byName.nils(o, maxHops); traits.MayBeNil != 0 && !mentionsNil.MatchString(o.fn.Doc.Text()) {
				traits.MayBeNil = 0
			}
			if results := o.fn.Type.Results; o.returns && results.NumFields() > 0 && isIdent(results.List[len(results.List)-1].Type, "error") && !traits.HoldsRecover && !o.defers {
				traits.NeverFails, traits.NeverNil = !o.mayFail, ^o.unmade&^ir.ArgsFrom(min(results.NumFields()-1, maxExpected))
			}
			if traits != (Traits{}) {
				all[declaredName(o.fn)] = traits
			}
		}
	}
}

// read looks at the return statements below a node. forNil says that they are there for an argument that is nil.
func (o *outcome) read(node ast.Node, forNil bool) {
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.IfStmt:
			if test, ok := n.Cond.(*ast.BinaryExpr); ok && n != node && test.Op == token.EQL && isIdent(test.Y, "nil") && o.isParameter(test.X) {
				o.read(n, true)
				return false
			}
		case *ast.DeferStmt:
			o.defers = true
		case *ast.AssignStmt:
			o.assign(n)
		case *ast.ReturnStmt:
			o.returns, o.mayFail = true, o.mayFail || len(n.Results) == 0 || !isIdent(n.Results[len(n.Results)-1], "nil")
			for i := range min(o.fn.Type.Results.NumFields(), maxExpected) {
				if id, isVariable := elementAt(n.Results, i).(*ast.Ident); !isNew(elementAt(n.Results, i)) && (!isVariable || !slices.Contains(o.made, id.Name)) {
					o.unmade |= arg0 << i
				}
			}
			o.note(n.Results, forNil)
		}
		_, isExpression := n.(ast.Expr)
		return !isExpression
	})
}

func (o *outcome) assign(stmt *ast.AssignStmt) {
	for i, target := range stmt.Lhs {
		if id, ok := target.(*ast.Ident); ok && stmt.Tok == token.DEFINE && isNew(elementAt(stmt.Rhs, i)) {
			o.made = append(o.made, id.Name)
		} else if ok {
			o.made = slices.DeleteFunc(o.made, func(name string) bool { return name == id.Name })
		}
	}
}

func elementAt(list []ast.Expr, i int) ast.Expr {
	if i < len(list) {
		return list[i]
	}
	return nil
}

func isNew(e ast.Expr) bool {
	call, isCall := e.(*ast.CallExpr)
	address, isUnary := e.(*ast.UnaryExpr)
	return isCall && (isIdent(call.Fun, "make") || isIdent(call.Fun, "new")) || isUnary && address.Op == token.AND
}

func (o *outcome) note(results []ast.Expr, forNil bool) {
	if len(results) == 0 || forNil || o.fn.Type.Results.NumFields() == 0 {
		return
	}
	last, declared := results[len(results)-1], o.fn.Type.Results.List
	if call, ok := last.(*ast.CallExpr); ok && len(results) == 1 {
		o.passesOn = append(o.passesOn, calledName(call))
	}
	hasStatus := len(results) > 1 && (isIdent(declared[len(declared)-1].Type, "error") && !isIdent(last, "nil") || isIdent(last, "false"))
	for i, result := range results[:min(len(results), maxExpected)] {
		if isIdent(result, "nil") && hasStatus {
			o.nilWith |= arg0 << i
		} else if isIdent(result, "nil") {
			o.nilAlone |= arg0 << i
		}
	}
}

func (o *outcome) isParameter(e ast.Expr) bool {
	return slices.ContainsFunc([]*ast.FieldList{o.fn.Recv, o.fn.Type.Params}, func(list *ast.FieldList) bool {
		return list != nil && slices.ContainsFunc(list.List, func(field *ast.Field) bool {
			return slices.ContainsFunc(field.Names, func(name *ast.Ident) bool { return isIdent(e, name.Name) })
		})
	})
}

func isIdent(e ast.Expr, name string) bool {
	id, ok := e.(*ast.Ident)
	return ok && id.Name == name
}

func calledName(call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	} else if id, ok := call.Fun.(*ast.Ident); ok {
		return id.Name
	}
	return ""
}

// outcomes holds those of a package's functions and methods, by name. Without types, a call may be of any that has its name.
type outcomes map[string][]*outcome

func (all outcomes) neverReturns(o *outcome, hops int) bool {
	if o.returns || len(o.fn.Body.List) == 0 || hops == 0 {
		return false
	}
	last, ok := o.fn.Body.List[len(o.fn.Body.List)-1].(*ast.ExprStmt)
	if !ok {
		return false
	}
	call, ok := last.X.(*ast.CallExpr)
	if !ok {
		return false
	}
	if _, isLiteral := call.Fun.(*ast.FuncLit); !isLiteral && ending.MatchString(types.ExprString(call.Fun)) {
		return true
	}
	callees := all[calledName(call)]
	return len(callees) > 0 && !slices.ContainsFunc(callees, func(callee *outcome) bool { return !all.neverReturns(callee, hops-1) })
}

func (all outcomes) nils(o *outcome, hops int) (alone, with ir.Args) {
	alone, with = o.nilAlone, o.nilWith
	for i := 0; hops > 0 && i < len(o.passesOn); i++ {
		for _, callee := range all[o.passesOn[i]] {
			if callee != o && callee.fn.Type.Results.NumFields() == o.fn.Type.Results.NumFields() && len(all[o.passesOn[i]]) <= maxHops {
				a, w := all.nils(callee, hops-1)
				alone, with = alone|a, with|w
			}
		}
	}
	return alone, with
}
