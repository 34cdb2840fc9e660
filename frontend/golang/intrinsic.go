package golang

import (
	"cmp"
	"go/constant"
	"go/types"
	"regexp"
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
	switch standIn := standInName(name); {
	case b.models[name] != nil:
		return b.builtIn(name, results, args...), true
	case name == "errors.As":
		return b.errorsAs(c, operands)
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

// errorsAs walks the chain of an error until one has the target's type.
func (b *body) errorsAs(c *ssa.CallCommon, operands [][]ir.Value) ([]ir.Value, bool) {
	target := boxedPointer(c.Args[1])
	if target == nil {
		return nil, false
	}
	t, current, found := elementOf(target.Type()), b.local(1), b.local(1)
	address := b.unbox(operands[1][0], target.Type())[0]
	header, inside, onward, after := b.b.NewBlock(), b.b.NewBlock(), b.b.NewBlock(), b.b.NewBlock()
	b.keep(current, []Scalar{pointer}, operands[0])
	b.keep(found, []Scalar{truth}, []ir.Value{b.int(0)})
	b.jump(header)
	b.b.Start(header)
	err := b.fetch(current, []Scalar{pointer})[0]
	b.end(ir.OpBranch, b.arith(ir.Ne, err, ir.Null, wordBits), []ir.BlockID{inside, after})
	b.b.Start(inside)
	box, matched := b.cast(err, errorType, t), b.b.NewBlock()
	b.end(ir.OpBranch, b.arith(ir.Ne, box, ir.Null, wordBits), []ir.BlockID{matched, onward})
	b.b.Start(matched)
	b.store(address, t, b.unbox(box, t), ir.Safe)
	b.keep(found, []Scalar{truth}, []ir.Value{b.int(1)})
	b.jump(after)
	b.b.Start(onward)
	b.keep(current, []Scalar{pointer}, b.standIn("NextError", []Scalar{pointer}, err))
	b.jump(header)
	b.b.Start(after)
	return b.fetch(found, []Scalar{truth}), true
}

var formatVerb = regexp.MustCompile(`%[-+# 0-9.]*.`)

// errorf makes an error that wraps the operand of its format's one %w, if it has one.
func (b *body) errorf(c *ssa.CallCommon) []ir.Value {
	format, ok := c.Args[0].(*ssa.Const)
	if !ok {
		return b.standIn("SomeError", []Scalar{pointer})
	}
	verbs := slices.DeleteFunc(formatVerb.FindAllString(constant.StringVal(format.Value), -1), func(verb string) bool { return verb == "%%" })
	wraps := func(verb string) bool { return strings.ContainsAny(verb[len(verb)-1:], "w[*") }
	switch at := slices.IndexFunc(verbs, wraps); {
	case at < 0:
		return b.standIn("Errors_New", []Scalar{pointer}, ir.Undefined)
	case verbs[at] == "%w" && !slices.ContainsFunc(verbs[at+1:], wraps):
		wrapped := b.load(b.element(b.one(c.Args[1]), b.int(int64(at)), errorType), errorType, ir.Safe)
		return b.standIn("Wrap", []Scalar{pointer}, wrapped...)
	}
	return b.standIn("SomeError", []Scalar{pointer})
}

func isNilConst(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.IsNil()
}
