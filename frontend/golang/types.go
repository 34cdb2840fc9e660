package golang

import (
	"go/types"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A Type describes a dynamic type, or one that is asserted.
type Type struct {
	Methods   []Method    // by selector
	Loads     []BoxScalar // that bring the value of a box into registers; nil if it is large
	Fields    []ir.Field
	Signature uint32 // a hash, for a type of functions
	Family    uint32 // the same for a type and its pointer, and 0 for all numbers

	IsInterface, IsComparable, IsLarge bool
	IsDecoded                          bool // encoding/json can put it in an interface
}

// A Method is one in the method set of a type.
type Method struct {
	Name      string
	Selector  int32
	Signature uint32 // a hash; 0 suits any
	Func      ir.Sym // 0 if it is unknown
}

// A BoxScalar says where a box holds one scalar of its value.
type BoxScalar struct {
	Scalar
	Off, Field int64
	Class      *ir.Class // of its shared field, if it has one
}

// describe returns the symbol of a type. Only a type that is put in a box needs its methods lowered.
func (u *lowerer) describe(t types.Type, isBoxed bool) ir.Sym {
	sym, isNew := u.symbol("type:" + u.typeKey(t))
	if isNew {
		s, l := &u.unit.Symbols[sym], u.layout(t)
		s.Display, s.Var = typeName(t), &ir.Var{Constant: true}
		s.Type = &Type{IsInterface: types.IsInterface(t), IsComparable: types.Comparable(t), IsLarge: l.isLarge, IsDecoded: isDecoded(u.typeKey(t))}
		if sig, ok := t.Underlying().(*types.Signature); ok {
			s.Type.Signature = u.signatureOf(sig)
		}
		if !is(t, types.IsNumeric) {
			s.Type.Family = crc32.ChecksumIEEE([]byte(strings.TrimLeft(u.typeKey(t), "*")))
		}
		if name, ok := standInTypes[s.Display]; ok && u.Package.Pkg.Path() == standInPath {
			s.Display = name
		}
		for _, f := range l.leaves {
			load := BoxScalar{f.Scalar, wordSize + f.off, f.field, f.class}
			if !isShared(f.class) {
				load.Field, load.Class = wordSize+f.field, nil
			}
			s.Type.Loads = append(s.Type.Loads, load)
			s.Type.Fields = append(s.Type.Fields, ir.Field{Off: wordSize + f.off, Size: int64(f.Bits+7) / 8, Kind: f.kind})
		}
	}
	if described := u.unit.Symbols[sym].Type; described.Methods == nil && (isBoxed || described.IsInterface) {
		described.Methods = []Method{}
		for selection := range u.prog.MethodSets.MethodSet(t).Methods() {
			described.Methods = append(described.Methods, u.method(selection))
		}
		slices.SortFunc(described.Methods, func(a, b Method) int { return int(a.Selector) - int(b.Selector) })
	}
	return sym
}

func (u *lowerer) method(selection *types.Selection) Method {
	obj := selection.Obj().(*types.Func)
	m := Method{Name: obj.Name(), Selector: selectorOf(obj)}
	if !strings.HasSuffix(u.typeKey(selection.Recv()), "Context") || u.Package.Pkg.Path() != standInPath { // which cannot name time.Time
		m.Signature = u.signatureOf(obj.Signature())
	}
	// A wrapper for a library's method is not worth making.
	isDirect := len(selection.Index()) == 1 && types.Identical(obj.Signature().Recv().Type(), selection.Recv())
	named, _ := types.Unalias(selection.Recv()).(*types.Named)
	if p, ok := types.Unalias(selection.Recv()).(*types.Pointer); ok {
		named, _ = types.Unalias(p.Elem()).(*types.Named)
	}
	if !types.IsInterface(selection.Recv()) && (isDirect || named == nil || u.IsFollowed(named.Obj().Pkg())) {
		if fn := u.prog.MethodValue(selection); fn != nil {
			m.Func = u.function(fn)
		}
	}
	return m
}

func (u *lowerer) signatureOf(sig *types.Signature) uint32 {
	return crc32.ChecksumIEEE([]byte(u.typeKey(sig)))
}

func isDecoded(typeKey string) bool {
	return slices.Contains([]string{"bool", "float64", "string", "[]interface()", "map[string]interface()", "encoding/json.Number"}, typeKey)
}
