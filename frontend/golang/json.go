package golang

import (
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"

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
			b.builtIn("decode", nil, b.unbox(box, types.NewPointer(t))[0], b.int(b.layout(t).size), ir.Undefined, b.int(0))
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
	b.builtIn("decode", nil, address, b.int(b.layout(elementOf(target.Type())).stride()), fields, b.int(int64(decodingOf(c.Args[0]))))
	return b.builtIn("reads", results, operands[0]...), true
}

// decodingOf looks at the text or the decoder that a call decodes from.
func decodingOf(source ssa.Value) (how ir.Decoding) {
	if users := source.Referrers(); users != nil && slices.ContainsFunc(*users, func(user ssa.Instruction) bool {
		call, ok := user.(*ssa.Call)
		return ok && call.Call.StaticCallee() != nil && call.Call.StaticCallee().Name() == "UseNumber" && call.Block() == blockOf(source)
	}) {
		how = ir.KeepsNumbers
	}
	if mayLackAnything(source) {
		how |= ir.MayLack
	}
	return how
}

// passesText matches the functions whose result holds the text of their first argument.
var passesText = regexp.MustCompile(`\.New(Decoder|Reader|Buffer|BufferString)$`)

// mayLackAnything reports whether a text of JSON is null, or is not the program's own.
func mayLackAnything(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Const:
		return v.Value != nil && v.Value.Kind() == constant.String && strings.TrimSpace(constant.StringVal(v.Value)) == "null"
	case *ssa.Global, *ssa.Alloc:
		return false
	case *ssa.Call:
		if callee := v.Call.StaticCallee(); callee != nil && len(v.Call.Args) > 0 && passesText.MatchString(callee.String()) {
			return mayLackAnything(v.Call.Args[0])
		} else if callee != nil {
			return !strings.Contains(callee.String(), "json.Marshal") && !strings.HasPrefix(callee.String(), "(*bytes.Buffer)")
		}
	case *ssa.Convert, *ssa.MakeInterface, *ssa.UnOp, *ssa.Extract:
		return mayLackAnything(*v.(ssa.Instruction).Operands(nil)[0])
	}
	return true
}

// blockOf returns the block that defines a value, or nil.
func blockOf(v ssa.Value) *ssa.BasicBlock {
	if in, ok := v.(ssa.Instruction); ok {
		return in.Block()
	}
	return nil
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
