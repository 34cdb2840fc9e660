package golang

import (
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// jsonDecoder matches the decoders of encoding/json, and of the packages that stand in for it.
var jsonDecoder = regexp.MustCompile(`^(encoding/json|github.com/json-iterator/go|github.com/goccy/go-json)\.(Unmarshal|Decoder\.Decode)$`)

// decodeJSON fills the target of a decoder, unless code of the program's has a part in that.
func (b *body) decodeJSON(c *ssa.CallCommon, operands [][]ir.Value, results []Scalar) ([]ir.Value, bool) {
	target, reached := boxedPointer(c.Args[1]), &ir.Class{Parts: make([]ir.ClassPart, 1), Fields: []ir.SharedField{}}
	if target == nil {
		anything := types.Universe.Lookup("any").Type()
		for _, t := range []types.Type{anything, types.NewMap(types.Typ[types.String], anything), types.NewSlice(anything)} {
			box := b.cast(operands[1][0], anything, types.NewPointer(t))
			b.out.Casts[len(b.out.Casts)-1].IsImplied = true
			b.builtIn("decode", nil, b.unbox(box, types.NewPointer(t))[0], b.int(b.layout(t).size), ir.Undefined)
		}
		return nil, false
	}
	if !b.findDecoded(elementOf(target.Type()), reached, map[types.Type]bool{}) {
		return nil, false
	}
	address, fields := b.unbox(operands[1][0], target.Type())[0], ir.Undefined
	if len(reached.Fields) > 0 {
		fields = b.addressOf(address, leaf{class: reached})
	}
	b.builtIn("decode", nil, address, b.int(b.layout(elementOf(target.Type())).stride()), fields)
	return b.builtIn("reads", results), true
}

// findDecoded adds to a class the shared fields that decoding into a type may set. It reports
// whether no type on the way decodes itself.
func (u *lowerer) findDecoded(t types.Type, reached *ir.Class, seen map[types.Type]bool) bool {
	if seen[t] {
		return true
	}
	seen[t] = true
	for _, name := range [...]string{"UnmarshalJSON", "UnmarshalText"} {
		if method, _, _ := types.LookupFieldOrMethod(t, true, nil, name); method != nil {
			return u.IsStandard(method.Pkg())
		}
	}
	switch under := t.Underlying().(type) {
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(under.Fields()), func(field *types.Var) bool {
			if !field.Exported() && !field.Embedded() {
				return false
			}
			if class := u.sharedField(field); class != nil {
				reached.Fields = append(reached.Fields, class.Fields...)
			}
			return !u.findDecoded(field.Type(), reached, seen)
		})
	case interface{ Elem() types.Type }:
		return u.findDecoded(under.Elem(), reached, seen)
	}
	return true
}
