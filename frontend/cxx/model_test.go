package cxx_test

import (
	"testing"

	"github.com/pegaa/pegaa/frontend/ir"
)

func TestWhichFunctionsGetModels(t *testing.T) {
	const body = " {\n  ret ptr null\n}"
	does := func(e ir.Effect) func(*ir.Model) bool {
		return func(m *ir.Model) bool { return m != nil && m.Effect == e }
	}
	runs := func(m *ir.Model) bool { return m == nil }
	for _, c := range []struct {
		name, function, text string
		want                 func(*ir.Model) bool
	}{
		{"a declared one", "strdup", "declare ptr @strdup(ptr)", does(ir.Duplicate)},
		{"the user's own", "strdup", "define ptr @strdup(ptr %s)" + body, runs},
		{"a private namesake", "strlen", "define internal ptr @strlen(ptr %s)" + body, runs},
		{"a replaced operator new", "_Znwm", "define ptr @_Znwm(i64 %n)" + body, runs},
		{"a private allocator", "malloc", "define internal ptr @malloc(i64 %n)" + body, runs},
		{"one with too few arguments", "memcpy", "declare ptr @memcpy(ptr)", does(ir.Yields)},
		{"an unknown one", "other", "declare ptr @other(ptr)", does(ir.Yields)},
		{"a length error", "_ZSt20__throw_length_errorPKc", "declare void @_ZSt20__throw_length_errorPKc(ptr)", does(ir.Exit)},
		{"printing", "_ZNSolsEi", "declare ptr @_ZNSolsEi(ptr, i32)", does(ir.Print)},
		{"printing through the user's buffer", "_ZNSolsEi", "declare ptr @_ZNSolsEi(ptr, i32)\n" + externals("_ZTISt15basic_streambufIcSt11char_traitsIcEE"), does(ir.Yields)},
		{"getenv", "getenv", "declare ptr @getenv(ptr)", func(m *ir.Model) bool { return m.Source == ir.Setting }},
		{
			"getenv beside setenv", "getenv", "declare ptr @getenv(ptr)\ndeclare i32 @setenv(ptr, ptr, i32)",
			func(m *ir.Model) bool { return m.Source == ir.Hidden && m.Supply.Input.Source == ir.Setting },
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			prog := bind(t, header+c.text+"\n")
			f := prog.Symbols[symbol(t, prog, "", c.function)].Func
			if m := ir.ModelFor(f, len(f.Params)); !c.want(m) {
				t.Errorf("the model is %+v", m)
			}
		})
	}
}

// The two libraries mangle their names differently, and pass a view's words in opposite orders.
func TestStringFunctions(t *testing.T) {
	const gnu, libcxx = "St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE", "St3__112basic_stringIcNS_11char_traitsIcEENS_9allocatorIcEEE"
	self, second := ir.Operand{Kind: ir.Object}, ir.Operand{Kind: ir.Terminated, Arg: 1}
	type call struct {
		op                ir.TextOp
		into, from, count int
		a, b              ir.Operand
	}
	for _, c := range []struct {
		name, params string
		want         call
	}{
		{"_ZNK" + gnu + "4sizeEv", "ptr", call{op: ir.Size, into: -1, a: self}},
		{"_ZNK" + libcxx + "4sizeB8ne190107Ev", "ptr", call{op: ir.Size, into: -1, a: self}},
		{"_ZN" + gnu + "C1EPKcRKS3_", "ptr, ptr, ptr", call{op: ir.Construct, a: second}},
		{"_ZN" + gnu + "C1EOS4_", "ptr, ptr", call{op: ir.Adopt, a: ir.Operand{Kind: ir.Object, Arg: 1}}},
		{"_ZN" + gnu + "D1Ev", "ptr", call{op: ir.Destroy}},
		{"_ZN" + libcxx + "6appendEPKcm", "ptr, ptr, i64", call{op: ir.Assign, a: self, b: ir.Operand{Kind: ir.Counted, Arg: 1, Count: 2}}},
		{"_ZN" + gnu + "6assignEmc", "ptr, i64, i8", call{op: ir.Assign, a: ir.Operand{Kind: ir.Repeated, Arg: 2, Count: 1}}},
		{"_ZNK" + gnu + "4findEPKcm", "ptr, ptr, i64", call{op: ir.Ask, into: -1, from: 2, a: self, b: second}},
		{"_ZNK" + gnu + "4findEPKcmm", "ptr, ptr, i64, i64", call{op: ir.Ask, into: -1, from: 2, a: self, b: ir.Operand{Kind: ir.Counted, Arg: 1, Count: 3}}},
		{"_ZNK" + gnu + "6substrEmm", "ptr sret({ ptr, i64, [16 x i8] }), ptr, i64, i64", call{op: ir.Construct, from: 2, count: 3, a: ir.Operand{Kind: ir.Object, Arg: 1}}},
		{"_ZNK" + gnu + "2atEm", "ptr, i64", call{op: ir.CheckedAt, into: -1, from: 1, a: self}},
		{"_ZN" + gnu + "5eraseEmm", "ptr, i64, i64", call{op: ir.Edit, from: 1}},
		{"_ZN" + gnu + "6resizeEm", "ptr, i64", call{}}, // it is only known to change its object
	} {
		prog := bind(t, header+"declare ptr @"+c.name+"("+c.params+")\n")
		f := prog.Symbols[symbol(t, prog, "", c.name)].Func
		var got call
		if text := f.Model.Text; text != nil {
			got = call{text.Op, text.Into, text.From, text.Count, text.A, text.B}
		}
		if got != c.want || f.Model.Arity() > len(f.Params) || f.Model.Writes.Has(0) != (got.into == 0) {
			t.Errorf("%s:\ngot  %+v\nwant %+v\n%+v", c.name, got, c.want, f.Model)
		}
	}
}
