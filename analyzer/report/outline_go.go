package report

import (
	"go/ast"
	"go/parser"
	gotoken "go/token"
)

// divideGo finds the statements of as much of a text as can be parsed.
func (o *outline) divideGo(text string) {
	files := gotoken.NewFileSet()
	file, _ := parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	index := func(pos gotoken.Pos) int {
		at := files.PositionFor(pos, false)
		return o.from(at.Line, at.Column)
	}
	// What is inside a node comes later, and takes its lexemes from it.
	assign := func(start, end gotoken.Pos, id int) (first, last int) {
		first, last = index(start), index(end)-1
		for i := first; i <= last; i++ {
			o.lexemes[i].statement = id
		}
		return first, last
	}
	ast.PreorderStack(file, nil, func(node ast.Node, around []ast.Node) bool {
		if function, ok := node.(*ast.FuncDecl); ok {
			o.definitions[definition{ownerOf(file, function), function.Name.Name}] = true
		}
		if _, ok := node.(*ast.BlockStmt); ok {
			assign(node.Pos(), node.End(), noStatement)
		} else if len(around) > 0 && standsAlone(node, around[len(around)-1]) {
			first, last := assign(node.Pos(), endOfHeading(node), len(o.statements))
			o.statements = append(o.statements, statement{first: first, last: last})
		}
		return true
	})
}

// standsAlone reports whether a node is a statement or a declaration, and no part of a heading.
func standsAlone(node, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.File, *ast.BlockStmt:
		return true
	case *ast.GenDecl:
		return parent.Lparen.IsValid()
	case *ast.IfStmt:
		return node == parent.Else
	case *ast.CaseClause, *ast.CommClause, *ast.LabeledStmt:
		return node.Pos() >= endOfHeading(parent)
	}
	return false
}

// endOfHeading returns where the body of a node starts, or its end if it has none.
func endOfHeading(node ast.Node) gotoken.Pos {
	var body *ast.BlockStmt
	switch node := node.(type) {
	case *ast.CaseClause:
		return node.Colon + 1
	case *ast.CommClause:
		return node.Colon + 1
	case *ast.LabeledStmt:
		return node.Colon + 1
	case *ast.FuncDecl:
		body = node.Body
	case *ast.IfStmt:
		body = node.Body
	case *ast.ForStmt:
		body = node.Body
	case *ast.RangeStmt:
		body = node.Body
	case *ast.SwitchStmt:
		body = node.Body
	case *ast.TypeSwitchStmt:
		body = node.Body
	case *ast.SelectStmt:
		body = node.Body
	}
	if body == nil {
		return node.End()
	}
	return body.Pos()
}

// ownerOf returns what reports put in front of the name of a function.
func ownerOf(file *ast.File, function *ast.FuncDecl) string {
	if function.Recv != nil && len(function.Recv.List) > 0 {
		for node := range ast.Preorder(function.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	if file.Name.Name == "main" {
		return ""
	}
	return file.Name.Name
}
