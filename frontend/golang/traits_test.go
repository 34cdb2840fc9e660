package golang_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"

	"github.com/pegaa/pegaa/frontend/golang"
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
		if got := golang.FindTraits([]*ast.File{file})["T.M"]; got != want {
			t.Errorf("%s: got %+v, want %+v", body, got, want)
		}
	}
}
