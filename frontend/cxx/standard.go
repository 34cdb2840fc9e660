package cxx

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// standardHeader returns the word at an offset in the vtable of a standard exception class. Only
// the header is known: each has one vtable pointer, at its start.
func (a *abi) standardHeader(vtable ir.Sym, off int64) ir.Const {
	if class := a.owners[vtable]; class != nil && isStandard(class.mangled) && off == 0 {
		return ir.Const{Sym: ir.SymNull}
	}
	return ir.Const{Sym: ir.SymUnknown}
}

func isStandard(mangled string) bool {
	_, ok := standardBases[mangled]
	return ok
}

// constructedClass returns the standard exception class that a function makes a complete object of.
func constructedClass(function string) (mangled string, ok bool) {
	scope, _, isConstructor := strings.Cut(function, "C1E")
	if mangled, ok = strings.CutPrefix(scope, "_ZN"); !ok || !isConstructor {
		return "", false
	}
	if !isStandard(mangled) {
		mangled = "N" + mangled + "E"
	}
	return mangled, isStandard(mangled)
}

// declareStandardVtables finds the constructors of standard exception classes that are in the
// library, and adds the vtables that they store.
func (a *abi) declareStandardVtables() {
	for sym := range ir.Sym(len(a.prog.Symbols)) {
		if s := a.prog.Symbols[sym]; s.Func != nil && !s.Func.HasBody() {
			if mangled, ok := constructedClass(s.Name); ok {
				a.installs[sym] = declareVariable(a.prog, "_ZTV"+mangled)
			}
		}
	}
}

// standardConstructor has the call of such a constructor followed by the store of its vtable
// pointer. The use of the object before the call makes room for that.
func (r *idioms) standardConstructor(v ir.Value) {
	f, call := r.f, *r.f.Def(v)
	vtable := r.installs[f.Callee(&call)]
	if call.Op != ir.OpCall || vtable == 0 || call.Imm == 0 || call.Bits != 0 {
		return
	}
	for use := v - 1; f.Def(use).Op == ir.OpUse; use-- {
		if object := f.List(&call)[0]; f.Def(use).A == object {
			copy(f.Instrs[use:v], f.Instrs[use+1:v+1])
			vptr := r.constant(ir.Const{Sym: vtable, Off: 2 * r.word})
			f.Instrs[v] = ir.Instr{Op: ir.OpStore, Bits: r.prog.PointerBits, Flags: ir.Pointer, A: object, B: vptr, Pos: call.Pos}
			return
		}
	}
}

// standardBases holds the one public base of each standard exception class, by mangled name.
var standardBases = map[string]string{
	"St9exception":                                "",
	"St9bad_alloc":                                "St9exception",
	"St20bad_array_new_length":                    "St9bad_alloc",
	"St8bad_cast":                                 "St9exception",
	"St10bad_typeid":                              "St9exception",
	"St13bad_exception":                           "St9exception",
	"St17bad_function_call":                       "St9exception",
	"St12bad_weak_ptr":                            "St9exception",
	"St19bad_optional_access":                     "St9exception",
	"St18bad_variant_access":                      "St9exception",
	"St12bad_any_cast":                            "St8bad_cast",
	"St11logic_error":                             "St9exception",
	"St12domain_error":                            "St11logic_error",
	"St16invalid_argument":                        "St11logic_error",
	"St12length_error":                            "St11logic_error",
	"St12out_of_range":                            "St11logic_error",
	"St12future_error":                            "St11logic_error",
	"St13runtime_error":                           "St9exception",
	"St11range_error":                             "St13runtime_error",
	"St14overflow_error":                          "St13runtime_error",
	"St15underflow_error":                         "St13runtime_error",
	"St11regex_error":                             "St13runtime_error",
	"St12system_error":                            "St13runtime_error",
	"NSt8ios_base7failureB5cxx11E":                "St12system_error",
	"NSt10filesystem7__cxx1116filesystem_errorE":  "St12system_error",
	"NSt3__14__fs10filesystem16filesystem_errorE": "NSt3__112system_errorE",
	"NSt3__112format_errorE":                      "St13runtime_error",
	"St16nested_exception":                        "",
	"NSt3__112system_errorE":                      "St13runtime_error",
	"NSt3__112future_errorE":                      "St11logic_error",
	"NSt3__111regex_errorE":                       "St13runtime_error",
	"NSt3__112bad_weak_ptrE":                      "St9exception",
	"NSt3__117bad_function_callE":                 "St9exception",
	"NSt3__18ios_base7failureE":                   "NSt3__112system_errorE",
}

// streamClass matches the mangled names of the standard stream classes, with the name of the template and what stands around it.
var streamClass = regexp.MustCompile(`^(St|NSt7__cxx11|NSt3__1)\d+(ios_base|basic_(?:ios|[io]{1,2}stream|[io]?(?:f|string)stream))(?:I([cw]).*|E?)$`)

// streamParents holds the bases of each, after [iostream.forward.overview].
var streamParents = map[string][]string{
	"basic_ios": {"ios_base"}, "basic_istream": {"basic_ios"}, "basic_ostream": {"basic_ios"}, "basic_iostream": {"basic_istream", "basic_ostream"},
	"basic_ifstream": {"basic_istream"}, "basic_ofstream": {"basic_ostream"}, "basic_fstream": {"basic_iostream"},
	"basic_istringstream": {"basic_istream"}, "basic_ostringstream": {"basic_ostream"}, "basic_stringstream": {"basic_iostream"},
}

// abbreviations holds the classes for which the ABI has short names.
var abbreviations = map[string]string{
	"St13basic_istreamIcSt11char_traitsIcEE": "Si", "St13basic_ostreamIcSt11char_traitsIcEE": "So", "St14basic_iostreamIcSt11char_traitsIcEE": "Sd",
}

// streamBases returns the bases of a standard stream class. An istream is its vtable pointer and a count, and the
// distance to its virtual base is in the first slot before that table's header.
func (a *abi) streamBases(mangled string) (bases []base, ok bool) {
	for long, short := range abbreviations {
		if mangled == short {
			mangled = long
		}
	}
	match := streamClass.FindStringSubmatch(mangled)
	for i := 0; match != nil && i < len(streamParents[match[2]]); i++ {
		parent, arguments := streamParents[match[2]][i], "I"+match[3]+"St11char_traitsI"+match[3]+"EE"
		name := "St" + strconv.Itoa(len(parent)) + parent + arguments
		if match[1] == "NSt3__1" {
			name = "NSt3__1" + strings.Replace(name[2:], "St11", "NS_11", 1) + "EE"
		}
		if parent == "ios_base" {
			name = [...]string{"St8ios_base", "NSt3__18ios_baseE"}[ir.Bool(match[1] == "NSt3__1")]
		}
		b := base{class: a.externalType(cmp.Or(abbreviations[name], name)), offset: int64(i) * 2 * a.word, public: true, virtual: parent == "basic_ios"}
		if b.virtual {
			b.offset = -3 * a.word
		}
		bases = append(bases, b)
	}
	return bases, match != nil
}
