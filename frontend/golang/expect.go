package golang

import (
	"go/ast"
	"go/token"
	"slices"
)

// A usage is what a function does with one of its parameters, as far as its syntax shows.
type usage struct {
	isUsed, isTested bool
	selected         []string // its fields and methods, after the name of its type
}

// findExpectations adds to the traits of the exported functions which arguments they expect not to be nil.
func findExpectations(files []*ast.File, all map[string]Traits) {
	usages := map[string][]usage{}
	for _, file := range files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && (fn.Recv != nil || fn.Name.IsExported()) {
				usages[declaredName(fn)] = usagesIn(fn)
			}
		}
	}
	testsReceiver := func(method string) bool { return len(usages[method]) > 0 && usages[method][0].isTested }
	for name, params := range usages {
		traits := all[name]
		for i, u := range params {
			if u.isUsed && !u.isTested && !slices.ContainsFunc(u.selected, testsReceiver) && i < maxExpected {
				traits.Expects |= arg0 << i
				all[name] = traits
			}
		}
	}
}

// maxExpected is how many arguments an ir.Args tells apart.
const maxExpected = 15

// usagesIn returns the usage of the receiver, if there is one, and then of each parameter.
func usagesIn(fn *ast.FuncDecl) []usage {
	var names, types []string
	for _, list := range []*ast.FieldList{fn.Recv, fn.Type.Params} {
		for i := 0; list != nil && i < len(list.List); i++ {
			field := list.List[i]
			for k := range max(len(field.Names), 1) {
				names, types = append(names, "_"), append(types, receiverName(field.Type))
				if star, ok := field.Type.(*ast.StarExpr); ok && isQualified(star.X) { // another package's methods may allow nil
					continue
				} else if k < len(field.Names) {
					names[len(names)-1] = field.Names[k].Name
				}
			}
		}
	}
	usages := make([]usage, len(names))
	note := func(e ast.Expr, update func(i int)) {
		if id, ok := e.(*ast.Ident); ok && id.Name != "_" && slices.Contains(names, id.Name) {
			update(slices.Index(names, id.Name))
		}
	}
	use, test := func(i int) { usages[i].isUsed = true }, func(i int) { usages[i].isTested = true }
	ast.Inspect(fn.Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			note(n.X, func(i int) {
				usages[i].isUsed, usages[i].selected = true, append(usages[i].selected, types[i]+"."+n.Sel.Name)
			})
		case *ast.StarExpr:
			note(n.X, use)
		case *ast.BinaryExpr:
			if n.Op == token.EQL || n.Op == token.NEQ {
				note(n.X, test)
				note(n.Y, test)
			}
		case *ast.AssignStmt:
			for _, e := range n.Lhs {
				note(e, test)
			}
		case *ast.TypeAssertExpr:
			note(n.X, test)
		}
		return true
	})
	return usages
}

func isQualified(t ast.Expr) bool {
	_, ok := t.(*ast.SelectorExpr)
	return ok
}
