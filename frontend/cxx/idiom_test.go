package cxx_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/frontend/ir"
)

const runtime = `attributes #0 = { noinline optnone }
declare ptr @__dynamic_cast(ptr, ptr, ptr, i64)
declare void @__cxa_bad_cast()
declare void @_ZN1AC2Ev(ptr)
declare void @_ZN1AD2Ev(ptr)
declare ptr @__errno_location()
define linkonce_odr ptr @_ZSt4moveIRiEOT_S1_(ptr %x) #0 {
  ret ptr %x
}
`

func TestIdioms(t *testing.T) {
	has := func(flag ir.Flags) func(*ir.Func) bool {
		return func(f *ir.Func) bool {
			return slices.ContainsFunc(f.Instrs, func(in ir.Instr) bool { return in.Flags&flag != 0 })
		}
	}
	const slot = "%t = load ptr, ptr %p\n %s = getelementptr ptr, ptr %t, i64 1\n %m = load ptr, ptr %s\n"
	const cast = "%c = call ptr @__dynamic_cast(ptr %p, ptr @_ZTI1A, ptr @_ZTI4Both, i64 0)\n"
	const setType = "store ptr getelementptr (i8, ptr @_ZTV4Both, i64 16), ptr %p\n ret ptr %p"
	for _, c := range []struct {
		name, body, want string
		also             func(*ir.Func) bool
	}{
		{"virtual call", slot + "%r = call ptr %m(ptr %p)\n ret ptr %r", "v5 = method v1; v6 = call v5 0 v1; return v6", func(f *ir.Func) bool { return f.Def(5).Imm == 8 }},
		{"result in memory", slot + "call void %m(ptr %q, ptr %p)\n ret ptr %q", "v5 = method v1; call v5 0 v2 v1; return v2", nil},
		{"table of functions", slot + "%r = call ptr %m(ptr %q)\n ret ptr %r", "v3 = load v1; v4 = offset v3 8; v5 = load v4; v6 = call v5 0 v2; return v6", nil},
		{"table that is used again", slot + "call void %m(ptr %p)\n ret ptr %t", "v3 = load v1; v5 = method v1; call v5 0 v1; return v3", nil},
		{"dynamic_cast", cast + "ret ptr %c", "v3 = cast v1; return v3", func(f *ir.Func) bool { return f.Casts[0].Kind == ir.CheckedCast && !f.Casts[0].Throws }},
		{
			"cast to a reference", cast + "%n = icmp eq ptr %c, null\n br i1 %n, label %bad, label %good\nbad:\n call void @__cxa_bad_cast()\n unreachable\ngood:\n ret ptr %c",
			"", func(f *ir.Func) bool { return f.Casts[0].Throws },
		},
		{"cast to a type that varies", "%c = call ptr @__dynamic_cast(ptr %p, ptr @_ZTI1A, ptr %q, i64 0)\n ret ptr %c", "v3 = call @__dynamic_cast v1 @_ZTI1A v2 0; return v3", nil},
		{
			"virtual base", "%t = load ptr, ptr %p\n %s = getelementptr i8, ptr %t, i64 -24\n %d = load i64, ptr %s\n %b = getelementptr i8, ptr %p, i64 %d\n ret ptr %b",
			"v6 = cast v1; return v6", func(f *ir.Func) bool { return f.Casts[0] == ir.Cast{Kind: ir.AdjustCast, Selector: -24} },
		},
		{
			"cast to a final class", "%t = load ptr, ptr %p\n %is = icmp eq ptr %t, getelementptr (i8, ptr @_ZTV4Both, i64 16)\n %r = select i1 %is, ptr %p, ptr null\n ret ptr %r",
			"v3 = cast v1; v4 = ne v3 null; v5 = null; v6 = select v4 v1 v3; return v6", nil,
		},
		{"store of a type", setType, "", has(ir.SetsType)},
		{"construction of a base", "call void @_ZN1AC2Ev(ptr %p)\n" + setType, "", has(ir.BasePart)},
		{"construction of a member", "call void @_ZN1AC2Ev(ptr %q)\n" + setType, "", func(f *ir.Func) bool { return !has(ir.BasePart)(f) }},
		{"errno", "%e = call ptr @__errno_location()\n %r = load ptr, ptr %e\n ret ptr %r", "", has(ir.Volatile)},
		{"small function of the library", "%r = call ptr @_ZSt4moveIRiEOT_S1_(ptr %q)\n ret ptr %r", "return v2", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			prog := bind(t, classes+runtime+"define ptr @f(ptr %p, ptr %q) #0 {\n"+c.body+"\n}\n")
			f := prog.Symbols[symbol(t, prog, "", "f")].Func
			lines := slices.DeleteFunc(strings.Split(prog.Format(f), "\n"), func(line string) bool {
				return !strings.HasPrefix(line, "  ") || line == "  none" || strings.HasSuffix(line, "= param")
			})
			if got := strings.TrimSpace(strings.ReplaceAll(strings.Join(lines, ";"), "  ", " ")); c.want != "" && got != c.want || c.also != nil && !c.also(f) {
				t.Errorf("got  %s\nwant %s\n%+v", got, c.want, f.Casts)
			}
		})
	}
}
