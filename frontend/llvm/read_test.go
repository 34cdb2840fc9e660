package llvm_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/ir/irtest"
	"github.com/pegaa/pegaa/frontend/llvm"
)

func read(texts ...string) (*ir.Program, error) {
	var sources []llvm.Source
	for i, text := range texts {
		sources = append(sources, llvm.Source{Path: fmt.Sprintf("m%d.ll", i), Open: func() (io.ReadCloser, int64, error) {
			return io.NopCloser(strings.NewReader(text)), int64(len(text)), nil
		}})
	}
	return llvm.Read(context.Background(), sources)
}

func mustRead(t *testing.T, texts ...string) *ir.Program {
	t.Helper()
	prog, err := read(texts...)
	if err != nil {
		t.Fatal(err)
	}
	irtest.MustBeValid(t, prog)
	return prog
}

// bodies returns the functions with a name, each on one line.
func bodies(prog *ir.Program, name string) (all []string) {
	for _, s := range prog.Symbols {
		if s.Name == name && s.Func != nil {
			all = append(all, strings.NewReplacer("b0:\n  ", "", ":\n  ", ": ", "\n  ", "; ", "\n", "; ").Replace(strings.TrimSpace(prog.Format(s.Func))))
		}
	}
	return all
}

const prelude = `target datalayout = "e-i64:64-i128:128-f80:128-n8:16:32:64"
%S = type { i8, i64, [3 x %T], ptr }
%T = type <{ i8, i32 }>
@g = global %S zeroinitializer
declare void @use(...)
declare i32 @personality(...)
declare void @llvm.memcpy.p0i8.p0i8.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.future.i32(i32)
`

func TestInstructions(t *testing.T) {
	for _, c := range []struct{ name, body, want string }{
		{"field", "%a = getelementptr inbounds nuw %S, ptr %p, i32 0, i32 3\n ret ptr %a", "v3 = offset v1 32; return v3"},
		{"typed pointers", "%a = bitcast i8* %p to %S*\n %b = getelementptr %S, %S* %a, i64 1, i32 1\n ret i64* %b", "v3 = offset v1 48; return v3"},
		{"packed element", "%a = getelementptr %S, ptr %p, i32 0, i32 2, i32 %n, i32 1\n ret ptr %a", "v3 = offset v1 16; v4 = index v3 v2 x5; v5 = offset v4 1; return v5"},
		{"constant address, LLVM 14", "ret i8* bitcast (i64* getelementptr inbounds (%S, %S* @g, i32 0, inrange i32 1) to i8*)", "return @g+8"},
		{"constant address, LLVM 19", "ret ptr getelementptr inbounds nuw inrange(-16, 8) (i8, ptr @g, i64 24)", "return @g+24"},
		{"unknown constant", "ret ptr future (ptr @g, i32 1)", "return ?"},
		{"function pointer type", "%a = bitcast i8* %p to void (i32, %S*)*\n call void %a(i32 1, %S* null)\n ret ptr %p", "v3 = null; call v1 1 v3; return v1"},
		{"attributes", "tail call fastcc void (...) @use(ptr noundef nonnull align 8 captures(none) future(1) %p, i32 range(i32 0, 9) \"k\"=\"v\" %n) nounwind [ \"x\"(i32 1) ]\n ret ptr %p", "call @use v1 v2; return v1"},
		{"reference", "call void (...) @use(ptr dereferenceable(1152921504606846976) %p)\n ret ptr %p", "use v1; call @use v1; return v1"},
		{"promotion", "%a = alloca ptr\n store ptr %p, ptr %a\n call void @llvm.lifetime.start.p0(ptr %a)\n %b = load ptr, ptr %a\n ret ptr %b", "return v1"},
		{"escape", "%a = alloca ptr\n call void (...) @use(ptr %a)\n %b = load ptr, ptr %a\n ret ptr %b", "v3 = alloc 8; call @use v3; v5 = load v3; return v5"},
		{"aggregate", "%a = insertvalue { i32, ptr } poison, ptr %p, 1\n %b = extractvalue { i32, ptr } %a, 1\n ret ptr %b", "return v1"},
		{"vector", "%a = insertelement <2 x ptr> zeroinitializer, ptr %p, i64 0\n %b = shufflevector <2 x ptr> %a, <2 x ptr> poison, <2 x i32> zeroinitializer\n store <2 x ptr> %b, ptr @g\n ret ptr %p", "store @g v1; store @g+8 v1; return v1"},
		{"splat", "store <2 x i64> splat (i64 7), ptr @g\n ret ptr %p", "store @g 7; store @g+8 7; return v1"},
		{"predicate", "%a = icmp samesign ugt i32 %n, 4294967295\n call void (...) @use(i1 %a)\n ret ptr %p", "v3 = ult -1 v2; call @use v3; return v1"},
		{"floats", "call void (...) @use(double 0x3FF0000000000000, float 1.0e+00, x86_fp80 0xK3FFF8000000000000000)\n ret ptr %p", "call @use 4607182418800017408 1065353216 ? ?; return v1"},
		{"byte type", "%a = bitcast ptr %p to b64\n %b = bitcast b64 %a to ptr\n ret ptr %b", "return v1"},
		{"small copy", "call void @llvm.memcpy.p0i8.p0i8.i64(ptr @g, ptr %p, i64 8, i1 false)\n ret ptr %p", "v3 = load v1; store @g v3; return v1"},
		{"intrinsics", "%a = call i32 @llvm.smax.i32(i32 %n, i32 0)\n %b = call i32 @llvm.future.i32(i32 %a)\n call void (...) @use(i32 %a, i32 %b)\n ret ptr %p", "v3 = slt v2 0; v4 = select v3 0 v2; v5 = unknown; call @use v4 v5; return v1"},
		{"atomic", "%a = atomicrmw volatile add ptr %p, i32 1 syncscope(\"x\") seq_cst, align 4\n ret ptr %p", "v3 = load v1; v4 = add v3 1; store v1 v4; return v1"},
		{"assembly", "call void asm sideeffect \"nop ; }\", \"r\"(ptr %p)\n ret ptr %p", "unknown v1; return v1"},
		{"switch", "switch i32 %n, label %a [\n i32 1, label %b\n ]\na:\n ret ptr %p\nb: ; preds = %0\n ret ptr @g", "switch v2 1 b1 b2; b1: return v1; b2: return @g"},
		{"null keeps its cause", "%c = icmp eq ptr %p, null\n br i1 %c, label %end, label %move\nmove:\n %q = getelementptr i8, ptr %p, i64 8\n br label %end\nend:\n %r = phi ptr [ null, %0 ], [ %q, %move ]\n ret ptr %r",
			"v3 = eq v1 null; v4 = null v1; branch v3 b2 b1; b1: v6 = offset v1 8; jump b2; b2: v8 = phi v4 v6; return v8"},
		{"exception", "invoke void (...) @use()\n to label %a unwind label %b\na:\n ret ptr %p\nb:\n %e = landingpad { ptr, i32 }\n cleanup\n catch ptr @g\n resume { ptr, i32 } %e",
			"call @use; invoke b1 b2; b1: return v1; b2: v6 = landing @g; v7 = result; resume"},
		{"unknown instruction", "%a = teleport ptr %p, i32 1\n ret ptr %a", "unknown v1; v4 = unknown v1; return v4"},
	} {
		t.Run(c.name, func(t *testing.T) {
			prog := mustRead(t, prelude+"define ptr @f(ptr %p, i32 %n) personality ptr @personality {\n "+c.body+"\n}\n")
			if got := strings.TrimPrefix(bodies(prog, "f")[0], "v1 = param; v2 = param; "); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			if counted := prog.Unread["teleport"] == 1; counted != strings.Contains(c.body, "teleport") || len(prog.Unread) > 1 {
				t.Errorf("unread: %v", prog.Unread)
			}
		})
	}
}

func TestDataLayout(t *testing.T) {
	const global = "\n@g = global { i8, i64, ptr, i128, <3 x i32> } { i8 1, i64 -2, ptr @g, i128 3, <3 x i32> zeroinitializer }"
	for layout, want := range map[string][2]int64{ // the offset of the pointer, and the size
		"e-i64:64-i128:128": {16, 64},
		"e-i64:64":          {16, 64},
		"e-p:32:32":         {12, 48},
	} {
		prog := mustRead(t, `target datalayout = "`+layout+`"`+global)
		v := prog.Symbols[len(prog.Symbols)-1].Var
		if got := [2]int64{v.Links[0].Off, v.Size}; got != want {
			t.Errorf("%s: got %v, want %v", layout, got, want)
		}
		if got := v.Read(v.Links[0].Off-8, 8, prog.Target); got != (ir.Const{Off: -2}) {
			t.Errorf("%s: the i64 reads as %v", layout, got)
		}
	}
}

func TestLinking(t *testing.T) {
	define := func(linkage, name string, n int) string {
		return fmt.Sprintf("define %s i32 @%s() { ret i32 %d }\n", linkage, name, n)
	}
	prog := mustRead(t,
		define("linkonce_odr", "once", 1)+define("weak", "replaced", 1)+define("internal", "own", 1)+define("", "main", 1)+
			"declare i32 @other()\ndefine i32 @caller() {\n %r = call i32 @other()\n ret i32 %r\n}",
		define("linkonce_odr", "once", 2)+define("", "replaced", 2)+define("internal", "own", 2)+define("", "main", 2)+
			"@other = alias i32 (), ptr @once",
	)
	for name, want := range map[string][]string{
		"once": {"return 1"}, "replaced": {"return 2"}, "own": {"return 1", "return 2"}, "main": {"return 1", "return 2"},
		"caller": {"v1 = call @once; return v1"},
	} {
		if diff := cmp.Diff(want, bodies(prog, name)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
	if len(prog.Main) != 2 {
		t.Errorf("%d mains, want 2", len(prog.Main))
	}
}

func TestErrors(t *testing.T) {
	body := func(text string) string { return "define void @f() {\n" + text + "\n}" }
	for text, want := range map[string]string{
		"":                                              "1:1: the file holds no LLVM IR: it is empty, or only comments",
		"; a\rdeclare void @f()":                        "1:1: the lines end in CR alone, so a comment never ends; save the file with LF or CRLF",
		"\x7fELF\x02\x01\x00":                           "1:1: this is binary data, not LLVM IR",
		"\n#include <stdio.h>":                          `2:1: this is not LLVM IR: expected a function, a global or metadata, found "#include"`,
		"define void @f() {\n  ret void":                "2:11: the file ends inside a function; it may be truncated",
		"@s = constant [2 x i8] c\"a":                   "1:25: this string is never closed; the file may be truncated",
		"declare void @f() #1":                          "1:19: the attribute group #1 is never defined; the file may be truncated",
		"!llvm.ident = !{!3}":                           "1:19: the metadata !3 is used but never defined; the file may be truncated",
		"%T = type { %T }\n@g = external global %T":     "2:24: types or constants are nested more than 1000 deep",
		"@g = external global [9999999999999999 x i64]": "1:46: a type is larger than 281474976710656 bytes",
		"@g = global i8 0\n@g = global i8 1":            `2:1: "@g" is declared twice`,
		body("call void @g()\nret void"):                `2:11: "@g" is used but never declared; the file may be truncated`,
		body("br label %nowhere"):                       `2:10: "%nowhere" is used but never defined`,
		body("%a = load i32 ptr null\nret void"):        `2:15: expected ',', found "ptr"`,
		body("fence seq_cst"):                           "3:1: the last block has no terminator",
		body("store i8 %a, ptr null\n%a = load i8, ptr null\nret void"): "1:7: in this function a value is used before it is defined",
	} {
		if _, err := read(text); err == nil || err.Error() != "m0.ll:"+want {
			t.Errorf("%q:\ngot  %v\nwant m0.ll:%s", text, err, want)
		}
	}
}

func example(t testing.TB) string {
	text, err := os.ReadFile("../../testdata/example/shapes.ll")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEveryTruncationIsNoticed(t *testing.T) {
	text := strings.TrimSpace(example(t))
	for end := strings.Index(text, "define") + 1; end < len(text); end += 7 {
		if _, err := read(text[:end]); err == nil {
			t.Fatalf("no error for the first %d bytes, which end in %q", end, text[end-40:end])
		}
	}
}

func TestAsPeopleSaveIt(t *testing.T) {
	clean := example(t)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	dump := func(text string) (all []string) {
		prog := mustRead(t, text)
		for _, s := range prog.Symbols {
			if s.Func != nil {
				all = append(all, prog.Format(s.Func), strings.Join(s.Func.Names, ","))
				for _, p := range s.Func.Places {
					all = append(all, fmt.Sprint(*p.Scope, p.Line, p.Col))
				}
			}
		}
		return all
	}
	for name, text := range map[string]string{
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "BOM": "\ufeff" + clean, "UTF-16": utf16,
		"tabs": strings.ReplaceAll(clean, "\n  ", "\n\t"), "blank lines": strings.ReplaceAll(clean, "\n", " \n\n"),
		"indented": strings.ReplaceAll(clean, "\n", "\n    "), "no last newline": strings.TrimSpace(clean),
	} {
		if diff := cmp.Diff(dump(clean), dump(text)); diff != "" {
			t.Errorf("%s (-clean +saved):\n%s", name, diff)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(example(f))
	f.Add(prelude + "define void @f(<2 x ptr> %v) {\n %a = extractelement <2 x ptr> %v, i32 0\n store %S zeroinitializer, ptr %a\n ret void\n}")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := read(text); err != nil {
			if e, ok := errors.AsType[*llvm.Error](err); !ok || e.Line < 1 || strings.Contains(e.Error(), "\n") {
				t.Fatalf("not one line with a position: %q", err)
			}
		}
	})
}

var input = flag.String("input", "../../testdata/example/shapes.ll", "the `file` of IR that BenchmarkRead reads")

func BenchmarkRead(b *testing.B) {
	data, err := os.ReadFile(*input)
	if err != nil {
		b.Fatal(err)
	}
	text := string(data)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := read(text); err != nil {
			b.Fatal(err)
		}
	}
}
