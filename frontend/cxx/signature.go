package cxx

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A signature is what a mangled name says of a function. The standard library's types are spelled
// alike for all its implementations.
type signature struct {
	scope, name string // a constructor is "new", a destructor "delete"
	params      []string
	isConst     bool
}

// maxSignature bounds the mangled names that are worth reading.
const maxSignature = 2000

var (
	inlineNamespaces = strings.NewReplacer("::__cxx11", "", "::__1", "", " >", ">")
	textClasses      = strings.NewReplacer(
		"std::basic_string<char, std::char_traits<char>, std::allocator<char>>", "string",
		"std::basic_string_view<char, std::char_traits<char>>", "view",
		"std::basic_string<wchar_t, std::char_traits<wchar_t>, std::allocator<wchar_t>>", "wstring",
		"basic_string<char, std::char_traits<char>, std::allocator<char>>", "string",
		"basic_string_view<char, std::char_traits<char>>", "view",
		"std::basic_istream<char, std::char_traits<char>>", "istream",
		"std::basic_ostream<char, std::char_traits<char>>", "ostream",
		"std::basic_istringstream<char, std::char_traits<char>, std::allocator<char>>", "istringstream",
		"std::basic_ostringstream<char, std::char_traits<char>, std::allocator<char>>", "ostringstream",
		"std::basic_stringstream<char, std::char_traits<char>, std::allocator<char>>", "stringstream",
		"std::basic_ifstream<char, std::char_traits<char>>", "ifstream",
		"std::basic_ofstream<char, std::char_traits<char>>", "ofstream",
		"basic_istream<char, std::char_traits<char>>", "istream",
		"std::istream", "istream",
		"std::ostream", "ostream",
		"std::basic_ios<char, std::char_traits<char>>", "ios",
	)
	// The demangler takes a template constructor with an ABI tag to have a result.
	taggedConstructor = regexp.MustCompile(`(EC[12])B\d+[a-z]+\d+(I)`)
	identity          = regexp.MustCompile(`^std::_*type_identity<(.*)>::type$`)
)

// plainType shortens the name of a type, as the demangler or the debug information writes it.
func plainType(name string) string {
	return identity.ReplaceAllString(textClasses.Replace(inlineNamespaces.Replace(name)), "$1")
}

func signatureOf(mangled string) (sig signature, ok bool) {
	if len(mangled) > maxSignature {
		return sig, false
	}
	if strings.HasPrefix(mangled, "_ZSteqIcEN9__gnu_cxx11__enable_ifIXsr9__is_charIT_EE7__valueEbE6__typeERKNSt7__cxx11") { // which it misreads
		return signature{scope: "std", name: "operator==", params: []string{"string const&", "string const&"}}, true
	}
	node, _ := demangle.ToAST(taggedConstructor.ReplaceAllString(mangled, "$1$2"))
	typed, ok := node.(*demangle.Typed)
	if !ok {
		return sig, false
	}
	text := func(n demangle.AST) string {
		return plainType(demangle.ASTToString(n, demangle.MaxLength(maxNameBits)))
	}
	kind := typed.Type
	if method, ok := kind.(*demangle.MethodWithQualifiers); ok {
		kind, sig.isConst = method.Method, method.Qualifiers != nil
	}
	function, ok := kind.(*demangle.FunctionType)
	if !ok {
		return sig, false
	}
	for _, param := range function.Args {
		sig.params = append(sig.params, text(param))
	}
	for node = typed.Name; sig.name == ""; {
		switch n := node.(type) {
		case *demangle.Template:
			node = n.Name
		case *demangle.TaggedName:
			node = n.Name
		case *demangle.Qualified:
			sig.scope, node = text(n.Scope), n.Name
		case *demangle.Constructor:
			sig.name = "new"
		case *demangle.Destructor:
			sig.name = "delete"
		default:
			if sig.name = text(n); sig.name == "" {
				return sig, false
			}
		}
	}
	return sig, true
}

// markConstants notes which parameters of a function without a body refer to constant things. It
// does nothing unless each parameter in the source is one in the IR.
func markConstants(s *ir.Symbol) {
	if !strings.Contains(s.Name, "RK") && !strings.Contains(s.Name, "PKc") {
		return
	}
	sig, ok := signatureOf(s.Name)
	f := s.Func
	first := len(f.Params) - len(sig.params)
	hidden := int(ir.Bool(f.Param(0).Output)) // and then "this", if the scope is a class
	// A class may take any number of registers.
	if !ok || !sig.isPlain() || first < hidden || first > hidden+int(ir.Bool(sig.scope != "")) {
		return
	}
	for i, param := range sig.params {
		p := &f.Params[first+i]
		p.Glanced = param == "string const&"
		p.ReadOnly = p.ReadOnly || p.Glanced || param == "char const*"
	}
}

// doubtScalars is for a function whose debug information does not describe its parameters. If one may
// be of an enumeration, whose values are not known, none counts as a plain number.
func doubtScalars(s *ir.Symbol) {
	if !s.Exported || !slices.ContainsFunc(s.Func.Params, func(p ir.Param) bool { return p.Scalar && p.Name == "" }) {
		return
	}
	if sig, _ := signatureOf(s.Name); !sig.isPlain() {
		for i := range s.Func.Params {
			s.Func.Params[i].Scalar = s.Func.Params[i].Scalar && s.Func.Params[i].Name != ""
		}
	}
}

// isPlain reports whether each parameter is a number, a pointer or a reference.
func (sig signature) isPlain() bool {
	return !slices.ContainsFunc(sig.params, func(param string) bool {
		return !strings.HasSuffix(param, "&") && !strings.HasSuffix(param, "*") && elementSizes[param] == 0
	})
}

// elementSizes holds the size of each arithmetic type that is the same on all targets, or else -1
// for the size of a long.
var elementSizes = map[string]int64{
	"bool": 1, "char": 1, "signed char": 1, "unsigned char": 1, "short": 2, "unsigned short": 2,
	"int": 4, "unsigned int": 4, "float": 4, "long long": 8, "unsigned long long": 8, "double": 8,
	"long": -1, "unsigned long": -1,
}

// markShapes notes how the parameters of a function hold input.
func markShapes(f *ir.Func, prog *ir.Program, hasStrings bool) {
	word := prog.WordSize()
	for i := range f.Params {
		p := &f.Params[i]
		if !strings.Contains(p.Record, "std::") {
			continue
		}
		record, isLibcxx := plainType(p.Record), strings.Contains(p.Record, "::__1::")
		element, _, isVector := strings.Cut(strings.TrimPrefix(record, "vector<"), ", std::allocator<")
		isVector = isVector && strings.HasPrefix(record, "vector<")
		switch size := elementSizes[element]; {
		case record == "string" && hasStrings || record == "istream":
			p.Shape.Kind = ir.Flat
		case isVector && element == "string" && hasStrings:
			p.Shape = ir.Shape{Kind: ir.Bounded, Stride: [...]int64{2*word + 16, 3 * word}[ir.Bool(isLibcxx)]}
		case isVector && size != 0 && element != "bool":
			p.Shape = ir.Shape{Kind: ir.Bounded, Stride: max(size, -size*prog.LongSize())}
		case record != "view":
		case p.Extent > 0:
			p.Shape = ir.Shape{Kind: ir.View, Bytes: int(ir.Bool(!isLibcxx))}
		case f.Instrs[i+1].Flags&ir.Pointer == 0:
			if bytes := i + 1 - 2*int(ir.Bool(isLibcxx)); bytes >= 0 && f.Param(bytes).Record == p.Record {
				p.Shape, f.Params[bytes].Text = ir.Shape{Kind: ir.Measure, Bytes: bytes}, 1
			}
		}
	}
}
