package golang

import (
	"fmt"
	"go/token"
	"go/types"
	"hash/crc32"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// typeKey returns a name that just the types identical to t have, in every package.
func (u *lowerer) typeKey(t types.Type) string {
	key, ok := u.typeKeys[t]
	if !ok {
		key = u.newTypeKey(t)
		u.typeKeys[t] = key
	}
	return key
}

func (u *lowerer) newTypeKey(t types.Type) string {
	var parts []string
	list := func(heading string) string { return heading + "(" + strings.Join(parts, ",") + ")" }
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.Named:
		obj := t.Obj()
		if obj.Pkg() == nil {
			return obj.Name()
		}
		name := obj.Pkg().Path() + "." + obj.Name()
		if obj.Parent() != obj.Pkg().Scope() { // several functions may each have their own
			at := u.prog.Fset.PositionFor(obj.Pos(), false)
			name = fmt.Sprintf("%s@%d:%d:%d", name, crc32.ChecksumIEEE([]byte(baseName(at.Filename))), at.Line, at.Column)
		}
		if obj.Parent() == nil { // and so may each instance of a generic one, of which the type keeps no other trace
			name += fmt.Sprint(":", crc32.ChecksumIEEE([]byte(t.Underlying().String())))
		}
		for arg := range t.TypeArgs().Types() {
			parts = append(parts, u.typeKey(arg))
		}
		if parts == nil {
			return name
		}
		return list(name)
	case *types.Pointer:
		return "*" + u.typeKey(t.Elem())
	case *types.Slice:
		return "[]" + u.typeKey(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), u.typeKey(t.Elem()))
	case *types.Chan:
		return fmt.Sprintf("chan%d %s", t.Dir(), u.typeKey(t.Elem()))
	case *types.Map:
		return "map[" + u.typeKey(t.Key()) + "]" + u.typeKey(t.Elem())
	case *types.Struct:
		for i := range t.NumFields() {
			parts = append(parts, fmt.Sprint(t.Field(i).Id(), " ", t.Field(i).Embedded(), u.typeKey(t.Field(i).Type()), " ", t.Tag(i)))
		}
		return list("struct")
	case *types.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Id()+u.typeKey(method.Type()))
		}
		return list("interface")
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, u.typeKey(v.Type()))
		}
		return list("")
	case *types.Signature:
		return fmt.Sprint("func", u.typeKey(t.Params()), t.Variadic(), u.typeKey(t.Results()))
	}
	return t.String()
}

// typeName returns a type as its user would write it.
func typeName(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg.Path() == standInPath || pkg.Name() == "main" {
			return ""
		}
		return pkg.Name()
	})
}

// funcKey returns a name that just one function has, in every package.
func (u *lowerer) funcKey(fn *ssa.Function) string {
	name := fn.Name()
	if fn.Origin() != nil && fn.Parent() == nil {
		name, _, _ = strings.Cut(name, "[")
	}
	switch {
	case fn.Parent() != nil:
		return u.funcKey(fn.Parent()) + name[strings.LastIndexByte(name, '$'):]
	case fn.Signature.Recv() != nil:
		return u.typeKey(fn.Signature.Recv().Type()) + "." + idOf(fn) + name
	case strings.HasSuffix(name, "$bound"):
		return u.typeKey(fn.FreeVars[0].Type()) + "." + idOf(fn) + name
	case strings.HasSuffix(name, "$thunk"):
		return u.typeKey(fn.Params[0].Type()) + "." + idOf(fn) + name
	}
	for _, arg := range fn.TypeArgs() {
		name += "," + u.typeKey(arg)
	}
	return packageOf(fn).Path() + "." + name
}

// idOf returns what tells an unexported method from its namesakes in other packages.
func idOf(method *ssa.Function) string {
	if obj := method.Object(); obj != nil && !obj.Exported() {
		return obj.Pkg().Path() + "."
	}
	return ""
}

// packageOf returns the package that declares a function, or the method that it stands for.
func packageOf(fn *ssa.Function) *types.Package {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	if obj := fn.Object(); obj != nil && obj.Pkg() != nil {
		return obj.Pkg()
	} else if fn.Pkg != nil {
		return fn.Pkg.Pkg
	}
	return universe
}

// universe stands for the package of error's method.
var universe = types.NewPackage("", "")

// funcName returns what reports call a function.
func funcName(fn *ssa.Function) string {
	if fn.Parent() != nil {
		return funcName(fn.Parent()) + ".func" + fn.Name()[strings.LastIndexByte(fn.Name(), '$')+1:]
	}
	name := fn.Name()[:strings.IndexAny(fn.Name()+"$", "$[#")]
	if obj, ok := fn.Object().(*types.Func); ok && obj.Signature().Recv() != nil {
		receiver, _, _ := strings.Cut(strings.TrimPrefix(typeName(obj.Signature().Recv().Type()), "*"), "[")
		return receiver + "." + name
	}
	if pkg := packageOf(fn); pkg.Name() != "main" {
		return pkg.Name() + "." + name
	}
	return name
}

// libraryName returns the name by which the tables know a function, such as "sync.Map.Load".
func libraryName(fn *types.Func) string {
	if fn.Pkg() == nil {
		return fn.Name()
	}
	name := fn.Pkg().Path() + "."
	if recv := fn.Signature().Recv(); recv != nil {
		t := types.Unalias(recv.Type())
		if p, ok := t.(*types.Pointer); ok {
			t = types.Unalias(p.Elem())
		}
		if named, ok := t.(*types.Named); ok {
			name += named.Obj().Name() + "."
		}
	}
	return name + fn.Name()
}

// selectorOf numbers a method by its name, alike in every package. 0 is for calling a closure.
func selectorOf(method *types.Func) int32 {
	return int32(crc32.ChecksumIEEE([]byte(method.Id()))>>5+1) * wordSize
}

// isPublic reports whether another module can name a function that has an exported name.
func isPublic(fn *ssa.Function) bool {
	// It is named as "Func" or as "Type.Method".
	return !strings.Contains("/"+packageOf(fn).Path()+"/", "/internal/") && token.IsExported(TraitsName(fn.Object().(*types.Func)))
}

func baseName(file string) string { return file[strings.LastIndexAny(file, `/\`)+1:] }
