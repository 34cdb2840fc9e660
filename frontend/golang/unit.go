package golang

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A Unit is one lowered package. Its functions number symbols by their places in Symbols.
type Unit struct {
	Symbols  []Symbol // the first ir.FirstSym are unused
	Unread   map[string]int
	Generics map[string]bool // whether each has an instance here, or is only declared
}

// A Symbol is a function, a variable or a type. One of the same name in another unit is the same.
type Symbol struct {
	Name, Display string
	Exported      bool
	IsMethod      bool
	IsMain        bool
	IsInit        bool

	Func            *ir.Func
	Params, Results []Scalar
	Signature       uint32 // a hash, if it may be used as a value
	Model           string // its key in the table of models, if it has no body
	Var             *ir.Var
	Type            *Type
}

// A Source is a package that is ready to be lowered.
type Source struct {
	Package *ssa.Package // built
	Files   []*ast.File
	// With an Overlay, which maps a file to the one that is read in its place, Names are those of the Files in their package.
	Overlay map[string]string
	Names   []string
	// IsOwn says whether the faults in a package are the user's. Those in its generated files never are.
	IsOwn func(*types.Package) bool
	// IsFollowed says whether the functions of a package are lowered, in this unit or in another.
	IsFollowed func(*types.Package) bool
	IsStandard func(*types.Package) bool
	Traits     func(*types.Func) Traits
	// Enumerations returns those of a package whose types may lack some constants. If it is nil, the types are asked.
	Enumerations func(*types.Package) map[string][]int64
	Tests        bool // what only test files use is lowered too
	KeepNames    bool // of variables, for alias queries; the package must have been built with ssa.GlobalDebug
}

// A lowerer makes one unit.
type lowerer struct {
	Source
	prog    *ssa.Program
	unit    *Unit
	b       ir.Builder
	byName  map[string]ir.Sym
	funcs   map[*ssa.Function]ir.Sym
	pending []*ssa.Function

	layouts     map[types.Type]*layout
	typeKeys    map[types.Type]string
	sourceTypes map[string]*ir.SourceType // by their key
	enumerated  map[*types.Package]map[string][]int64
	kinds       map[*token.File]fileKind
	models      map[string]*ir.Model

	hasLinkname     bool
	mentionsRecover bool
}

// Lower makes the unit of a package. It may run beside others of the same program.
func Lower(source Source) *Unit {
	u := &lowerer{
		Source: source, prog: source.Package.Prog, unit: &Unit{Symbols: make([]Symbol, ir.FirstSym), Unread: map[string]int{}, Generics: map[string]bool{}},
		byName: map[string]ir.Sym{}, funcs: map[*ssa.Function]ir.Sym{},
		layouts: map[types.Type]*layout{}, typeKeys: map[types.Type]string{}, enumerated: map[*types.Package]map[string][]int64{}, kinds: map[*token.File]fileKind{},
		models: models(), sourceTypes: map[string]*ir.SourceType{},
	}
	if u.b.KeepNames = source.KeepNames; u.Enumerations == nil {
		u.Enumerations = u.enumerationsOf
	}
	u.readFiles()
	for _, name := range slices.Sorted(maps.Keys(source.Package.Members)) {
		u.member(source.Package.Members[name])
	}
	for len(u.pending) > 0 {
		fn := u.pending[0]
		u.pending = u.pending[1:]
		u.lowerFunc(fn)
	}
	return u.unit
}

func (u *lowerer) member(member ssa.Member) {
	if u.kindAt(member.Pos()).isTest && !u.Tests {
		return
	}
	switch m := member.(type) {
	case *ssa.Global:
		u.global(m)
	case *ssa.Function:
		if m.TypeParams().Len() > 0 {
			u.noteGeneric(m.Object(), false)
		} else if m.Blocks != nil {
			u.function(m)
		}
	case *ssa.Type:
		if named, ok := m.Type().(*types.Named); ok {
			// Its users may put it in an interface, though the program never does.
			if named.Obj().Exported() && named.NumMethods() > 0 && named.TypeParams().Len() == 0 && u.IsOwn(u.Package.Pkg) && u.Package.Pkg.Name() != "main" {
				u.describe(types.NewPointer(named), true)
			}
			for method := range named.Methods() {
				if named.TypeParams().Len() > 0 {
					u.noteGeneric(method, false)
				} else if method.Name() != "_" && (u.Tests || !u.kindAt(method.Pos()).isTest) {
					u.function(u.prog.FuncValue(method))
				}
			}
		}
	}
}

func (u *lowerer) noteGeneric(fn types.Object, hasInstance bool) {
	if name := libraryName(fn.(*types.Func)); u.IsOwn(fn.Pkg()) {
		u.unit.Generics[name] = u.unit.Generics[name] || hasInstance
	}
}

// symbol returns the symbol with a name, and whether it is new.
func (u *lowerer) symbol(name string) (ir.Sym, bool) {
	sym, ok := u.byName[name]
	if !ok {
		sym = ir.Sym(len(u.unit.Symbols))
		u.byName[name], u.unit.Symbols = sym, append(u.unit.Symbols, Symbol{Name: name})
	}
	return sym, !ok
}

// function returns the symbol of a function, and sees that it is lowered if that is this unit's job.
func (u *lowerer) function(fn *ssa.Function) ir.Sym {
	if sym, ok := u.funcs[fn]; ok {
		return sym
	}
	sym, isNew := u.symbol(u.funcKey(fn))
	if u.funcs[fn] = sym; !isNew {
		return sym
	}
	s := Symbol{Name: u.unit.Symbols[sym].Name, Display: funcName(fn), Func: &ir.Func{}}
	for _, t := range paramTypes(fn.Signature) {
		s.Params = append(s.Params, u.scalars(t)...)
	}
	if s.Results = u.scalars(fn.Signature.Results()); fn.Signature.Recv() == nil && (fn.Parent() != nil || token.IsExported(fn.Name())) {
		s.Signature = u.signatureOf(fn.Signature)
	}
	if u.hasBody(fn) {
		if u.pending = append(u.pending, fn); fn.Origin() != nil && fn.Object() != nil {
			u.noteGeneric(fn.Origin().Object(), true)
		}
	} else {
		u.declare(&s, fn)
	}
	u.unit.Symbols[sym] = s
	return sym
}

// hasBody reports whether a function is lowered in this unit. Wrappers and instances belong to no package, so each unit has its own.
func (u *lowerer) hasBody(fn *ssa.Function) bool {
	top := fn
	for top.Parent() != nil {
		top = top.Parent()
	}
	return (top.Pkg == u.Package || isWrapper(top) || top.Pkg == nil && u.IsFollowed(packageOf(fn))) && fn.Blocks != nil && !cgoStub.MatchString(fn.Name())
}

func paramTypes(sig *types.Signature) (all []types.Type) {
	if sig.Recv() != nil {
		all = append(all, sig.Recv().Type())
	}
	for param := range sig.Params().Variables() {
		all = append(all, param.Type())
	}
	return all
}

func (u *lowerer) scalars(t types.Type) (scalars []Scalar) {
	for _, f := range u.layout(t).scalars() {
		scalars = append(scalars, f.Scalar)
	}
	return scalars
}

func (u *lowerer) global(g *ssa.Global) ir.Sym {
	sym, isNew := u.symbol(g.Pkg.Pkg.Path() + "." + g.Name())
	if isNew {
		v := &ir.Var{Size: u.layout(elementOf(g.Type())).stride(), Type: u.sourceType(elementOf(g.Type())), Input: g.String() == "os.Args"}
		// The linker may set a string, and go:embed does.
		isGuard := g.Name() == "init$guard"
		isSet := is(elementOf(g.Type()), types.IsString) || u.hasLinkname && !isGuard || u.isEmbedded(g)
		if v.Defined, v.Shared = g.Pkg == u.Package && !v.Input && !isSet, !u.IsOwn(g.Pkg.Pkg) && !isGuard; v.Defined && g.Pos().IsValid() {
			v.Place = u.place(g.Pos(), &ir.Scope{})
		}
		if v.Defined && g.Pkg.Pkg.Path() != standInPath { // whose variables all start as zero
			v.Prelude = u.function(u.Package.Func("init"))
		}
		s := &u.unit.Symbols[sym]
		s.Var, s.Display, s.Exported = v, g.Name(), ast.IsExported(g.Name()) && g.Pkg.Pkg.Name() != "main"
	}
	return sym
}

// isEmbedded reports whether a variable is of a type that go:embed fills, in a package that uses it.
func (u *lowerer) isEmbedded(g *ssa.Global) bool {
	name := elementOf(g.Type()).String()
	return (name == "[]byte" || name == "embed.FS") && slices.ContainsFunc(g.Pkg.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == "embed" })
}

// maxText bounds the string constants whose bytes are kept.
const maxText = 256

func (u *lowerer) text(s string) ir.Sym {
	name, data := "string:"+s, []byte(s)
	if len(s) > maxText {
		name, data = fmt.Sprintf("long:%x", sha256.Sum256(data)), nil
	}
	sym, isNew := u.symbol(name)
	if isNew {
		u.unit.Symbols[sym].Var = &ir.Var{Size: int64(len(s)), Data: data, Constant: true, Defined: data != nil}
	}
	return sym
}

// closure returns the constant closure of a function that has no free variables.
func (u *lowerer) closure(fn *ssa.Function) ir.Sym {
	code := u.function(fn)
	sym, isNew := u.symbol("closure:" + u.unit.Symbols[code].Name)
	if s := &u.unit.Symbols[sym]; isNew {
		s.Display, s.Var = funcName(fn), &ir.Var{Size: wordSize, Links: []ir.Link{{To: ir.Const{Sym: code}}}, Constant: true, Defined: true}
	}
	return sym
}
