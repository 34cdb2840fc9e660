package golang

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// sourceType describes a type for questions about members. Without KeepNames it returns nil.
func (u *lowerer) sourceType(t types.Type) *ir.SourceType {
	if !u.KeepNames {
		return nil
	}
	key := u.typeKey(t)
	if known := u.sourceTypes[key]; known != nil {
		return known
	}
	l := u.layout(t)
	out := &ir.SourceType{Size: l.size}
	u.sourceTypes[key] = out
	switch under := t.Underlying().(type) {
	case *types.Pointer:
		out.Kind, out.Elem = ir.PointerType, u.sourceType(under.Elem())
	case *types.Slice:
		out.Kind, out.Elem = ir.SliceType, u.sourceType(under.Elem())
	case *types.Array:
		out.Kind, out.Elem = ir.ArrayType, u.sourceType(under.Elem())
	case *types.Struct:
		if out.Kind = ir.RecordType; t != under {
			out.Name = typeName(t)
		}
		for i := range under.NumFields() {
			field, at := under.Field(i), l.fieldAt(i)
			out.Members = append(out.Members, ir.Member{
				Name: field.Name(), Type: u.sourceType(field.Type()), Off: at.off, IsEmbedded: field.Embedded(), Class: at.class, Field: int32(at.field),
			})
		}
	}
	return out
}

// declare returns the name of a variable, for an instruction's Aux.
func (b *body) declare(name string, t *ir.SourceType) int32 {
	index := b.b.Name(name)
	b.out.Declare(index, t)
	return index
}

// nameValue says that a variable holds a value here.
func (b *body) nameValue(name string, v ssa.Value) {
	l, t := b.layout(v.Type()), b.sourceType(v.Type())
	if l.isLarge {
		t = ir.Indirect(t)
	}
	index := b.declare(name, t)
	for i, f := range l.scalars() {
		b.emit(ir.OpName, Scalar{}, ir.Instr{A: b.value(v)[i], Aux: index, Imm: int32(f.off)})
	}
}

// nameAddress says that a variable lives outside the frame, at an address.
func (b *body) nameAddress(name string, address ir.Value, t types.Type) {
	b.emit(ir.OpName, Scalar{}, ir.Instr{A: address, Aux: b.declare(name, ir.Indirect(b.sourceType(t)))})
}

// nameInputs names the parameters and the free variables, of which the body need not mention each.
func (b *body) nameInputs() {
	for _, param := range b.fn.Params {
		b.nameValue(param.Name(), param)
	}
	for _, v := range b.fn.FreeVars {
		if b.fn.Parent() != nil {
			b.nameAddress(v.Name(), b.one(v), elementOf(v.Type()))
		}
	}
}

// nameMention names the variable that the source mentions here. One that is mentioned for its
// address has been named where it was made.
func (b *body) nameMention(in *ssa.DebugRef) {
	variable, ok := in.Object().(*types.Var)
	if !ok || variable.IsField() {
		return
	}
	here := b.pos
	if pkg := b.prog.Package(variable.Pkg()); pkg != nil && variable.Parent() == pkg.Pkg.Scope() && pkg.Var(variable.Name()) != nil {
		b.pos = 0 // on other lines a global has any value, not just those that this function sees
		b.nameAddress(variable.Name(), b.one(pkg.Var(variable.Name())), variable.Type())
	}
	if b.pos = here; !in.IsAddr && len(b.value(in.X)) == len(b.layout(in.X.Type()).scalars()) {
		b.at(in.Expr.Pos())
		b.nameValue(variable.Name(), in.X)
	}
}
