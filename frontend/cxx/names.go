package cxx

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/pegaa/pegaa/frontend/ir"
)

// maxNameBits keeps a demangled name, which can grow exponentially, under 2^maxNameBits bytes.
const maxNameBits = 10

// lambdaName matches how the demangler writes the call operator of a lambda.
var lambdaName = regexp.MustCompile(`(\$_\d+|\{lambda\(.*\)#\d+\})::operator\(\)$`)

// unwritten drops what the source does not say.
var unwritten = strings.NewReplacer("(anonymous namespace)::", "", "[abi:cxx11]", "")

// SourceName demangles a symbol, without the parameters of a function.
func SourceName(mangled string) string {
	name := demangle.Filter(mangled, demangle.NoParams, demangle.NoClones, demangle.MaxLength(maxNameBits))
	if _, target, ok := strings.Cut(name, " thunk to "); ok && isThunk(mangled) {
		name = target[:max(strings.LastIndexByte(target, '('), 0)]
	}
	for _, prefix := range [...]string{"typeinfo for ", "vtable for ", "construction vtable for ", "__isoc99_", "__isoc23_"} {
		name = strings.TrimPrefix(name, prefix)
	}
	if strings.HasSuffix(name, "()") {
		name = lambdaName.ReplaceAllString(name, "lambda")
	}
	return unwritten.Replace(name)
}

func (t *typeInfo) name() string {
	if t.written.Load() == nil {
		t.written.Store(new(SourceName("_ZTI" + t.mangled)))
	}
	return *t.written.Load()
}

// Name demangles a symbol.
func (a *abi) Name(s ir.Sym) string {
	name, ok := a.written.Load(s)
	if !ok {
		name, _ = a.written.LoadOrStore(s, SourceName(a.prog.Symbols[s].Name))
	}
	return name.(string)
}

// TypeName names the class that a vtable is for.
func (a *abi) TypeName(t ir.DynType) string {
	if class := a.completeClass(t); class != nil {
		return class.name()
	}
	name, _, _ := strings.Cut(a.Name(t.Sym), "-in-") // a construction vtable names the whole too
	return name
}

// roleOf tells constructors and destructors from other functions.
func roleOf(mangled string) ir.Role {
	if !strings.HasPrefix(mangled, "_Z") || !mayBeSpecial(mangled) {
		return ir.Ordinary
	}
	node, err := demangle.ToAST(mangled, demangle.NoParams)
	for err == nil {
		switch n := node.(type) {
		case *demangle.Constructor:
			return ir.Constructor
		case *demangle.Destructor:
			return ir.Destructor
		case *demangle.Qualified:
			node = n.Name
		case *demangle.Template:
			node = n.Name
		case *demangle.TaggedName:
			node = n.Name
		case *demangle.Typed:
			node = n.Name
		case *demangle.Clone:
			node = n.Base
		default:
			return ir.Ordinary
		}
	}
	return ir.Ordinary
}

// mayBeSpecial spares most names the demangler: C1, CI2, D0 and the like must be somewhere.
func mayBeSpecial(mangled string) bool {
	for i := 0; i+1 < len(mangled); i++ {
		if c, next := mangled[i], mangled[i+1]; (c == 'C' || c == 'D') && (next >= '0' && next <= '3' || next == 'I') {
			return true
		}
	}
	return false
}

// isLibraryName reports whether a symbol lies in a namespace of the implementation.
func isLibraryName(mangled string) bool {
	rest, ok := strings.CutPrefix(mangled, "_Z")
	if !ok {
		return slices.ContainsFunc([]string{"llvm.", "__cxa_", "__clang_", "__ubsan_"}, func(prefix string) bool { return strings.HasPrefix(mangled, prefix) })
	}
	rest = strings.TrimLeft(rest, "ZNVKRO") // a local entity, a nested name, a method's qualifiers
	return len(rest) > 1 && rest[0] == 'S' && strings.Contains("tabsiod", rest[1:2]) ||
		strings.HasPrefix(rest, "9__gnu_cxx") || strings.HasPrefix(rest, "10__cxxabiv1")
}

// isThunk reports whether a function only adjusts pointers on the way to and from another.
func isThunk(mangled string) bool {
	return len(mangled) > 4 && strings.HasPrefix(mangled, "_ZT") && strings.Contains("hvc", mangled[3:4])
}

// Null returns C++'s word for it.
func (a *abi) Null() string { return "null" }
