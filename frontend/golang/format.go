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

// What the packages errors and fmt do with the values that they are given.

// errorsAs walks the chain of an error until one has some type, stores that at an address, and returns whether it has.
func (b *body) errorsAs(first []ir.Value, t types.Type, address ir.Value) []ir.Value {
	current, found := b.local(1), b.local(1)
	header, inside, onward, after := b.b.NewBlock(), b.b.NewBlock(), b.b.NewBlock(), b.b.NewBlock()
	b.keep(current, []Scalar{pointer}, first)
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
	return b.fetch(found, []Scalar{truth})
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
		return b.standIn("Formatted", []Scalar{pointer})
	case verbs[at] == "%w" && !slices.ContainsFunc(verbs[at+1:], wraps):
		wrapped := b.load(b.element(b.one(c.Args[1]), b.int(int64(at)), errorType), errorType, ir.Safe)
		return b.standIn("Wrap", []Scalar{pointer}, wrapped...)
	}
	return b.standIn("SomeError", []Scalar{pointer})
}

// printer matches the functions that format their last arguments, and are otherwise taken to change nothing.
var printer = regexp.MustCompile(`^(fmt\.(Print|Sprint|Fprint|Errorf)|log\.Print)`)

// runFormatters lets unknown code have each pointer that is printed by a method of its own, since that may change its object.
func (b *body) runFormatters(c *ssa.CallCommon) {
	list, ok := c.Args[len(c.Args)-1].(*ssa.Slice)
	if !ok || list.X.Referrers() == nil {
		return
	}
	for _, element := range *list.X.Referrers() {
		if address, ok := element.(*ssa.IndexAddr); ok {
			for _, use := range *address.Referrers() {
				if store, ok := use.(*ssa.Store); ok && b.formatsItself(store.Val) {
					b.builtIn("foreign", nil, b.one(store.Val))
				}
			}
		}
	}
}

func (b *body) formatsItself(v ssa.Value) bool {
	if changed, ok := v.(*ssa.ChangeInterface); ok {
		v = changed.X
	}
	value := boxedPointer(v)
	return value != nil && slices.ContainsFunc([]string{"String", "Error", "Format", "GoString"}, func(name string) bool {
		method, _, _ := types.LookupFieldOrMethod(value.Type(), false, nil, name)
		return method != nil && method.Pkg() != nil && !b.IsStandard(method.Pkg())
	})
}
