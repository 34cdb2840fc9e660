package golang_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"

	"github.com/pegaa/pegaa/frontend/golang"
	"github.com/pegaa/pegaa/frontend/ir"
)

func TestTraits(t *testing.T) {
	uses := golang.Traits{UsesReceiver: true}
	for body, want := range map[string]golang.Traits{
		"t.n++":                               uses,
		"if t.n > 0 && x { return }":          uses,
		"t.uses()":                            uses,
		"t.byValue()":                         uses,
		"t.tolerates()":                       {},
		"t.M(x)":                              {},
		"if t == nil { return }; t.n++":       {},
		"if x { return }; t.n++":              {},
		"if x && t.n > 0 { return }":          {},
		"for range 3 { t.n++ }":               {},
		"switch { case x: t.n++ }":            {},
		"func() { t.n++ }()":                  {},
		"check(t); t.n++":                     {},
		"goto end; t.n++; end:":               {},
		"_ = unsafe.Sizeof(t.n)":              {},
		"recover()":                           {Recovers: true},
		"defer func() { recover() }(); t.n++": {HoldsRecover: true},
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", `package p
func (t *T[E]) uses() { t.n++ }
func (t *T[E]) tolerates() { if t != nil { t.n++ } }
func (t T[E]) byValue() {}
func (t *T[E]) M(x bool) { `+body+"\n}", 0)
		if err != nil {
			t.Fatal(err)
		}
		got := golang.FindTraits([]*ast.File{file})["T.M"]
		if got.Expects = 0; got != want {
			t.Errorf("%s: got %+v, want %+v", body, got, want)
		}
	}
}

func TestWhatAFunctionExpects(t *testing.T) {
	const receiver, other, writer ir.Args = 1, 2, 4
	for body, want := range map[string]ir.Args{
		"if w != nil { t.n = u.n }":         receiver | other,
		"for range 3 { w.Write(nil) }":      writer,
		"if u == nil { return }; t.n = u.n": receiver,
		"t.tolerates(); t.n++":              0,
		"u = t; u.n++":                      0,
		"m.GetName()":                       0,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", `package p
func (t *T) tolerates() { if t != nil { t.n++ } }
func (t *T) M(u *T, w io.Writer, m *pb.Message) { `+body+"\n}", 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := golang.FindTraits([]*ast.File{file})["T.M"].Expects; got != want {
			t.Errorf("%s: got %b, want %b", body, got, want)
		}
	}
}
