package golang_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/pegaa/pegaa/frontend/golang"
	"github.com/pegaa/pegaa/frontend/ir"
)

// loadText loads a module that is written as a txtar archive.
func loadText(t *testing.T, archive string, tests bool) *ir.Program {
	t.Helper()
	dir := t.TempDir()
	files, err := txtar.FS(txtar.Parse([]byte("-- go.mod --\nmodule example.com/m\ngo 1.24\n" + archive)))
	if err == nil {
		err = os.CopyFS(filepath.Join(dir, "m"), files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return load(t, golang.Config{Dir: filepath.Join(dir, "m"), Tests: tests})
}

func function(t *testing.T, prog *ir.Program, name string) *ir.Func {
	t.Helper()
	i := slices.IndexFunc(prog.Symbols, func(s ir.Symbol) bool { return s.Name == name || s.Name == "example.com/m."+name })
	if i < 0 {
		t.Fatal("there is no", name)
	}
	return prog.Symbols[i].Func
}

// assertion returns what the language says of the one assertion in a function, on the box that another makes.
func assertion(t *testing.T, prog *ir.Program, maker, asserter string) (ir.DynType, ir.Answer) {
	t.Helper()
	f, boxed := function(t, prog, maker), ir.Sym(0)
	for _, c := range f.Consts {
		if v := prog.Symbols[c.Sym].Var; v != nil && len(v.Links) > 0 { // a constant box
			c = v.Links[0].To
		}
		if c.IsAddress() && prog.Symbols[c.Sym].Var != nil && prog.Language.IsType(ir.DynType{Sym: c.Sym}) {
			boxed = c.Sym
		}
	}
	_, answer := prog.Language.Cast(ir.DynType{Sym: boxed}, function(t, prog, asserter).Casts[0])
	return ir.DynType{Sym: boxed}, answer
}

const declarations = `package m
type (
	T struct{ n int }
	Same struct{ n int }
	Alias = T
	Outer struct{ T }
	ByPointer struct{ *T }
	Box[E any] struct{ e E }
	Number int
	Handler func(int) error
	Getter interface{ Get() int }
	Setter interface{ Set(int) }
	Both interface{ Getter; Setter }
	Wide interface{ Get() int64 }
	Hidden interface{ hide() }
)
func (T) Get() int { return 0 }
func (*T) Set(int) {}
func (Number) hide() {}
func (b Box[E]) Get() E { return b.e }
`

// Each type is put in an interface, and asserted to be each. The type checker knows the answers.
func TestAssertionsAgainstTheTypeChecker(t *testing.T) {
	spellings := strings.Split(`int;Number;byte;uint8;rune;int32;string;T;*T;**T;Same;Alias;Outer;*Outer;ByPointer;Box[int];Box[int64];Box[Alias];Box[T];Box[[]int];`+
		`[]int;[2]int;[3]int;[40]int;[40][]int;map[int]string;map[string]int;chan int;<-chan int;chan<- chan int;chan (<-chan int);Handler;func(int) error;func(n int) (err error);`+
		`func(...int);func([]int);func() func();func(func());struct{};struct{ n int };struct{ N int };struct{ n int "tag" };struct{ T };struct{ T T };struct{ f func() };`+
		`[]any;[]interface{};[]Getter;[]interface{ Get() int };any;Getter;Setter;Both;Wide;Hidden;error;interface{ Set(int) }`, ";")
	source := declarations
	for i, spelling := range spellings {
		source += fmt.Sprintf("var v%d %s\nfunc make%[1]d() any { return v%[1]d }\nfunc is%[1]d(x interface{ other() }) bool { _, ok := any(x).(%[2]s); return ok }\n", i, spelling)
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "m.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("m", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	typeOf := func(i int) types.Type { return pkg.Scope().Lookup(fmt.Sprint("v", i)).Type() }
	prog := loadText(t, "-- m.go --\n"+source, false)
	for i := range spellings {
		for k := 0; k < len(spellings) && !types.IsInterface(typeOf(i)); k++ {
			want := types.Identical(typeOf(i), typeOf(k)) || types.IsInterface(typeOf(k)) && types.AssignableTo(typeOf(i), typeOf(k))
			if spellings[k] == "any" { // that is only a test for nil
				continue
			}
			boxed, got := assertion(t, prog, fmt.Sprint("make", i), fmt.Sprint("is", k))
			if got != map[bool]ir.Answer{true: ir.Yes, false: ir.No}[want] {
				t.Errorf("%s asserted to be %s: got %d, want %t", spellings[i], spellings[k], got, want)
			}
			if _, isComparable := prog.Language.Contents(boxed); k == 0 && isComparable != types.Comparable(typeOf(i)) {
				t.Errorf("%s is comparable: %t", spellings[i], isComparable)
			}
		}
	}
}

func TestTypesThatAreSpelledAlike(t *testing.T) {
	prog := loadText(t, `-- a/p/p.go --
package p
type T struct{}
type U int
func (U) hide() {}
-- b/p/p.go --
package p
type T struct{}
type Hidden interface{ hide() }
-- m.go --
package m
import (
	a "example.com/m/a/p"
	b "example.com/m/b/p"
)
func makeT() any { return a.T{} }
func makeU() any { return a.U(1) }
func isOwnT(x any) bool { _, ok := x.(a.T); return ok }
func isOtherT(x any) bool { _, ok := x.(b.T); return ok }
func isHidden(x any) bool { _, ok := x.(b.Hidden); return ok }
func makeLocal() any { type L int; return L(1) }
func isLocal(x any) bool { type L int; _, ok := x.(L); return ok }
func generic[E any](x any, e E) any {
	type L struct{ e E }
	if _, ok := x.(L); ok {
		return nil
	}
	return L{e}
}
var _, _ = generic(nil, 1), generic(nil, []int{})
`, false)
	for pair, want := range map[[2]string]ir.Answer{
		{"makeT", "isOwnT"}: ir.Yes, {"makeT", "isOtherT"}: ir.No, {"makeU", "isHidden"}: ir.No, {"makeLocal", "isLocal"}: ir.No,
		{"generic,int", "generic,int"}: ir.Yes, {"generic,int", "generic,[]int"}: ir.No,
	} {
		if _, got := assertion(t, prog, pair[0], pair[1]); got != want {
			t.Errorf("%v: got %d, want %d", pair, got, want)
		}
	}
}

func TestWhatOtherModulesCanCall(t *testing.T) {
	prog := loadText(t, `-- m.go --
package m
type Getter struct{}
type List[E any] struct{}
type hidden struct{}
func Top() {}
func top() {}
func Map[E any](E) {}
func (Getter) Get() {}
func (*Getter) Set() {}
func (Getter) get() {}
func (*List[E]) Len() {}
func (hidden) Len() {}
func init() { Map(1); new(List[hidden]).Len() }
-- m_test.go --
package m
func Helper() {}
-- internal/i/i.go --
package i
func Inner() {}
-- internally/i.go --
package internally
func Outer() {}
-- tool/main.go --
package main
func Run() {}
func main() {}
`, true)
	var public, tests []string
	for sym, s := range prog.Symbols {
		if name := prog.Language.Name(ir.Sym(sym)); s.Func != nil && s.Func.IsPublic {
			public = append(public, name)
		} else if s.Func != nil && s.Func.IsTest {
			tests = append(tests, name)
		}
	}
	slices.Sort(public)
	if diff := cmp.Diff([]string{"internally.Outer", "m.Getter.Get", "m.Getter.Set", "m.List.Len", "m.Map", "m.Top"}, public); diff != "" {
		t.Errorf("public functions (-want +got):\n%s", diff)
	}
	if !slices.Equal(tests, []string{"m.Helper"}) || len(prog.Main) != 1 {
		t.Errorf("the tests are %v, and the mains %v", tests, prog.Main)
	}
}

func TestModelsOfTheLibrary(t *testing.T) {
	prog := loadText(t, `-- m.go --
package m
import ("bytes"; "log"; "os"; "strings"; "time")
func F(b *bytes.Buffer) {
	b.Len(); os.Getenv("A"); os.Remove("a"); time.Now(); strings.Map(nil, ""); log.Fatal()
}
`, false)
	for name, holds := range map[string]func(*ir.Model) bool{
		"*bytes.Buffer.Len": func(m *ir.Model) bool { return m.Needs.Has(0) && m.Effect == ir.NoEffect },
		"os.Getenv":         func(m *ir.Model) bool { return m.Source == ir.Setting },
		"os.Remove":         func(m *ir.Model) bool { return m.MayFail },
		"time.Now":          func(m *ir.Model) bool { return m.Writes == 0 && m.Effect == ir.NoEffect },
		"strings.Map":       func(m *ir.Model) bool { return m.Effect == ir.Yields }, // it calls the program back
		"log.Fatal":         func(m *ir.Model) bool { return m.Effect == ir.Exit },
	} {
		if m := function(t, prog, name).Model; !holds(m) {
			t.Errorf("the model of %s is %+v", name, m)
		}
	}
}
