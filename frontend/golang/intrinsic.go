package golang

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// callLibrary lowers a call of a library function that is understood, and reports whether it is one.
func (b *body) callLibrary(fn *types.Func, c *ssa.CallCommon, operands [][]ir.Value, results []Scalar) ([]ir.Value, bool) {
	name, args := libraryName(fn.Origin()), slices.Concat(operands...)
	if key, ok := strings.CutPrefix(name, standInPath+"."); ok {
		if n := len(results); n > 0 && key != "readsOrFails" {
			results[n-1].Flags &^= ir.Failure
		}
		key = cmp.Or(standInModels[key], key)
		if b.models[key] != nil {
			return b.builtIn(key, results, args...), true
		}
	}
	if fn.Pkg() == b.Package.Pkg && b.IsStandard(fn.Pkg()) { // it knows the real layout
		return nil, false
	}
	if printer.MatchString(name) {
		b.runFormatters(c)
	}
	switch standIn := standInName(name); {
	case b.models[name] != nil:
		return b.builtIn(name, results, args...), true
	case name == "errors.As":
		if target := boxedPointer(c.Args[1]); target != nil {
			return b.errorsAs(operands[0], elementOf(target.Type()), b.unbox(operands[1][0], target.Type())[0]), true
		}
		return b.builtIn("foreign", results, args...), true
	case name == "errors.AsType":
		t := c.Signature().Results().At(0).Type()
		target := b.allocate(b.layout(t).size, true)
		found := b.errorsAs(operands[0], t, target)
		return append(b.load(target, t, ir.Safe), found...), true
	case name == "fmt.Errorf":
		return b.errorf(c), true
	case strings.Contains(name, "json") && jsonDecoder.MatchString(name):
		return b.decodeJSON(c, operands, results)
	case name == "bufio.NewScanner":
		if file := boxedPointer(c.Args[0]); file != nil && file.Type().String() == "*os.File" {
			return b.standIn("ScannerOfFile", results), true
		}
	case name == "fmt.Fprint" || name == "fmt.Fprintf" || name == "fmt.Fprintln":
		return b.standIn("Print", results, args[0]), true
	case name == "sort.Slice" || name == "sort.SliceStable":
		if box, ok := c.Args[0].(*ssa.MakeInterface); ok && len(b.scalars(box.X.Type())) == 3 {
			b.standIn("CompareFirst", nil, b.unbox(args[0], box.X.Type())[1], args[1])
		}
	case name == "context.WithValue":
		b.putUnderKey(c.Args[1], args[2])
		return b.standIn(standIn, results, args...), true
	case name == "sync.Pool.Get":
		return b.standIn(standIn, results, args[0], b.fieldNamed(args[0], c.Args[0].Type(), "New")), true
	case name == "net/http.Request.Context":
		return b.standIn(standIn, results, args[0], b.fieldNamed(args[0], c.Args[0].Type(), "ctx")), true
	case name == "net/http.Request.WithContext":
		request := elementOf(c.Args[0].Type())
		duplicate := b.allocate(b.layout(request).size, false)
		b.use(args[0], 0)
		b.store(duplicate, request, b.load(args[0], request, ir.Safe), ir.Safe)
		b.store(b.fieldNamed(duplicate, c.Args[0].Type(), "ctx"), c.Args[1].Type(), operands[1], ir.Safe)
		return []ir.Value{duplicate}, true
	case standIns()[standIn] != nil:
		return b.standIn(standIn, results, args...), true
	}
	return nil, false
}

// fieldNamed returns the address of a field of a library's struct, given a pointer to that and its type.
func (b *body) fieldNamed(object ir.Value, t types.Type, name string) ir.Value {
	l, fields := b.layout(elementOf(t)), slices.Collect(elementOf(t).Underlying().(*types.Struct).Fields())
	if i := slices.IndexFunc(fields, func(f *types.Var) bool { return f.Name() == name }); i >= 0 {
		return b.addressOf(object, l.fieldAt(i))
	}
	return b.unknown([]Scalar{pointer})[0]
}

// boxedPointer returns the pointer that an argument of an interface type is made from, or nil.
func boxedPointer(arg ssa.Value) ssa.Value {
	if box, ok := arg.(*ssa.MakeInterface); ok {
		if _, ok := box.X.Type().Underlying().(*types.Pointer); ok {
			return box.X
		}
	}
	return nil
}

func isNilConst(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.IsNil()
}
