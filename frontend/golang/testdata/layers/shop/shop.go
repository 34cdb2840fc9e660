package shop

import (
	"fmt"
	"go/parser"
	"go/token"
	"time"

	"example.com/layers/kind"
	"example.com/layers/list"
)

type Shop struct {
	kind.Tagged
	Names list.Of[string]
}

func Open(name string, k kind.Kind, month time.Month) fmt.Stringer {
	tagged, _ := kind.Parse(name)
	file, _ := parser.ParseFile(token.NewFileSet(), name, nil, 0)
	if s := (&Shop{Tagged: *tagged}); s.Names.Has(file.Name.String()) && k == kind.Plain && month == time.May {
		return s
	}
	return tagged.Link
}
