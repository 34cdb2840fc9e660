package golang

import (
	"go/constant"
	"go/types"
	"math/bits"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

func (b *body) parameters() {
	for _, param := range b.fn.Params {
		for i, f := range b.layout(param.Type()).scalars() {
			b.values[param] = append(b.values[param], b.emit(ir.OpParam, f.Scalar, ir.Instr{}))
			b.out.Params = append(b.out.Params, b.parameter(param.Name(), param.Type(), i))
		}
	}
	if len(b.fn.FreeVars) == 0 {
		return
	}
	closure, l := b.emit(ir.OpParam, pointer, ir.Instr{}), b.closureLayout(b.fn)
	b.out.Params = append(b.out.Params, ir.Param{IsClosure: true})
	for i, v := range b.fn.FreeVars {
		b.values[v] = b.load(b.offset(closure, l.offsets[i+1]), v.Type(), ir.Final|ir.Safe)
	}
}

// parameter describes the i-th scalar of a parameter, as far as callers may choose it.
func (b *body) parameter(name string, t types.Type, i int) ir.Param {
	p := ir.Param{Name: name}
	if b.fn.Synthetic == "range-over-func yield" {
		p.Name = ""
	}
	switch under := t.Underlying().(type) {
	case *types.Basic:
		p.Choices, p.IsUnsigned = b.constantsOf(t), is(t, types.IsUnsigned)
		p.Scalar = under.Kind() != types.UnsafePointer && (!is(t, types.IsString) || p.Choices == nil)
	case *types.Slice:
		if b.isPlain(under.Elem()) && !b.layout(under.Elem()).isLarge {
			p.Shape.Kind = [...]ir.ShapeKind{ir.Flat, ir.Count, ir.Count}[i]
		}
	case *types.Pointer:
		if _, ok := under.Elem().Underlying().(*types.Struct); ok && isOpen(under.Elem()) {
			p.Shape = b.shapeOf(under.Elem())
		}
	case *types.Struct:
		for field := range under.Fields() {
			n := len(b.layout(field.Type()).scalars())
			if i >= 0 && i < n && !b.layout(t).isLarge && isOpen(t) {
				return b.parameter(name+"."+field.Name(), field.Type(), i)
			}
			i -= n
		}
	}
	return p
}

// shapeOf describes a struct whose numbers and strings are input, if it has any.
func (b *body) shapeOf(t types.Type) (shape ir.Shape) {
	for i, field := range slices.Collect(t.Underlying().(*types.Struct).Fields()) {
		l, choices := b.layout(field.Type()), b.constantsOf(field.Type())
		if is(field.Type(), types.IsBoolean) {
			choices = []int64{0, 1}
		}
		if is(field.Type(), types.IsBoolean|types.IsInteger|types.IsFloat) || is(field.Type(), types.IsString) && choices == nil {
			shape.Kind = ir.Struct
			shape.Fields = append(shape.Fields, ir.Field{Name: field.Name(), Off: b.layout(t).offsets[i], Size: l.size, Kind: l.leaves[0].kind, Choices: choices, IsUnsigned: is(field.Type(), types.IsUnsigned)})
		}
	}
	return shape
}

// isOpen reports whether a struct's users may fill it as they like.
func isOpen(t types.Type) bool {
	for field := range t.Underlying().(*types.Struct).Fields() {
		if !field.Exported() {
			return false
		}
	}
	return true
}

// isPlain reports whether any numbers and strings make a value of a type.
func (b *body) isPlain(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && i < fields.NumFields(); i++ {
		ok = fields.Field(i).Exported() && b.isPlain(fields.Field(i).Type())
	}
	return ok || is(t, types.IsBoolean|types.IsNumeric|types.IsString) && b.constantsOf(t) == nil
}

// constantsOf returns the values of a type, if it is used as an enumeration.
func (u *lowerer) constantsOf(t types.Type) []int64 {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || named.Obj().Parent() != named.Obj().Pkg().Scope() || u.typeKey(t) == "time.Duration" { // whose constants are units
		return nil
	}
	return u.Enumerations(named.Obj().Pkg())[named.Obj().Name()]
}

func (u *lowerer) enumerationsOf(pkg *types.Package) map[string][]int64 {
	if u.enumerated[pkg] == nil {
		u.enumerated[pkg] = findEnumerations(pkg)
	}
	return u.enumerated[pkg]
}

// findEnumerations returns the values of the constants that a package declares with each of its types. For a string they are zeros.
func findEnumerations(pkg *types.Package) map[string][]int64 {
	all := map[string][]int64{}
	for _, name := range pkg.Scope().Names() {
		if c, ok := pkg.Scope().Lookup(name).(*types.Const); ok {
			if named, ok := c.Type().(*types.Named); ok && named.Obj().Pkg() == pkg && named.TypeArgs() == nil {
				n, _ := constant.Int64Val(constant.ToInt(c.Val()))
				all[named.Obj().Name()] = append(all[named.Obj().Name()], n)
			}
		}
	}
	for name, values := range all {
		slices.Sort(values)
		values = slices.Compact(values)
		// Flags may be left out. Two of them cannot be told from an enumeration that starts at 1.
		if len(values) != 2 && !slices.ContainsFunc(values, func(n int64) bool { return bits.OnesCount64(uint64(n)) != 1 }) {
			values = slices.Insert(values, 0, 0)
		}
		all[name] = values
	}
	return all
}
