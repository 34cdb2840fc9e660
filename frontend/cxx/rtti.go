package cxx

import (
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A typeInfo is what a type_info object says of its type.
type typeInfo struct {
	mangled string // without "_ZTI"
	local   bool   // no class outside the program can derive from it
	opaque  bool   // it is defined elsewhere, and may have bases
	bases   []base

	pointee    *typeInfo // of a pointer type
	qualifiers int64     // of the pointee
}

type base struct {
	class           *typeInfo
	offset          int64 // for a virtual base, where in the vtable its offset is
	virtual, public bool
}

// Flags of a base in a __vmi_class_type_info, and of a pointee in a __pbase_type_info.
const (
	virtualMask = 1
	publicMask  = 2
	offsetShift = 8

	constMask     = 1
	volatileMask  = 2
	qualifierMask = 7
)

// readTypes reads every type_info, and finds the vtable that goes with each.
func (a *abi) readTypes() {
	var defined []ir.Sym
	for sym := range a.prog.Symbols {
		s := &a.prog.Symbols[sym]
		mangled, ok := strings.CutPrefix(s.Name, "_ZTI")
		switch {
		case !ok || s.Var == nil:
		case s.Var.Defined:
			a.types[ir.Sym(sym)] = &typeInfo{mangled: mangled, local: !s.Exported}
			if s.Exported {
				a.external[mangled] = a.types[ir.Sym(sym)]
			}
			defined = append(defined, ir.Sym(sym))
		default:
			a.types[ir.Sym(sym)] = a.externalType(mangled)
		}
	}
	for _, sym := range defined {
		a.readType(sym)
	}
	for sym := range a.prog.Symbols {
		if s := &a.prog.Symbols[sym]; s.Var != nil && strings.HasPrefix(s.Name, "_ZTV") {
			for _, link := range s.Var.Links {
				if t := a.types[link.To.Sym]; t != nil {
					a.vtables[t] = ir.Sym(sym)
					break
				}
			}
		}
	}
}

// readType reads a type_info whose own class says what follows its vptr and its name.
func (a *abi) readType(sym ir.Sym) {
	t, body := a.types[sym], 2*a.word
	typeAt := func(off int64) *typeInfo {
		if found := a.types[a.read(sym, off).Sym]; found != nil {
			return found
		}
		return &typeInfo{opaque: true}
	}
	switch strings.TrimPrefix(a.prog.Symbols[a.read(sym, 0).Sym].Name, "_ZTVN10__cxxabiv1") {
	case "20__si_class_type_infoE":
		t.bases = []base{{class: typeAt(body), public: true}}
	case "21__vmi_class_type_infoE":
		count := min(a.readSized(sym, body+4, 4).Off, int64(len(a.prog.Symbols[sym].Var.Links)))
		for i := range count {
			entry := body + 8 + 2*i*a.word
			flags := a.read(sym, entry+a.word).Off
			t.bases = append(t.bases, base{typeAt(entry), flags >> offsetShift, flags&virtualMask != 0, flags&publicMask != 0})
		}
	case "19__pointer_type_infoE":
		t.pointee, t.qualifiers = typeAt(body+a.word), a.readSized(sym, body, 4).Off&qualifierMask
	case "":
		t.opaque = true
	}
}

// externalType describes a type whose type_info is in a library: a fundamental type, a pointer
// to one, a standard class or something unknown.
func (a *abi) externalType(mangled string) *typeInfo {
	if t := a.external[mangled]; t != nil {
		return t
	}
	t := &typeInfo{mangled: mangled}
	a.external[mangled] = t
	if rest, ok := strings.CutPrefix(mangled, "P"); ok && len(rest) < 8 {
		if rest, ok = strings.CutPrefix(rest, "V"); ok {
			t.qualifiers |= volatileMask
		}
		if rest, ok = strings.CutPrefix(rest, "K"); ok {
			t.qualifiers |= constMask
		}
		t.pointee = a.externalType(rest)
	} else if parent, ok := standardBases[mangled]; !ok {
		t.opaque = len(mangled) > 2 // fundamental types have codes of one or two letters
	} else if parent != "" {
		t.bases = []base{{class: a.externalType(parent), public: true}}
	}
	return t
}

// standardBases holds the one public base of each standard exception class, by mangled name.
var standardBases = map[string]string{
	"St9exception":                 "",
	"St9bad_alloc":                 "St9exception",
	"St20bad_array_new_length":     "St9bad_alloc",
	"St8bad_cast":                  "St9exception",
	"St10bad_typeid":               "St9exception",
	"St13bad_exception":            "St9exception",
	"St17bad_function_call":        "St9exception",
	"St12bad_weak_ptr":             "St9exception",
	"St19bad_optional_access":      "St9exception",
	"St18bad_variant_access":       "St9exception",
	"St12bad_any_cast":             "St8bad_cast",
	"St11logic_error":              "St9exception",
	"St12domain_error":             "St11logic_error",
	"St16invalid_argument":         "St11logic_error",
	"St12length_error":             "St11logic_error",
	"St12out_of_range":             "St11logic_error",
	"St12future_error":             "St11logic_error",
	"St13runtime_error":            "St9exception",
	"St11range_error":              "St13runtime_error",
	"St14overflow_error":           "St13runtime_error",
	"St15underflow_error":          "St13runtime_error",
	"St11regex_error":              "St13runtime_error",
	"St12system_error":             "St13runtime_error",
	"NSt8ios_base7failureB5cxx11E": "St12system_error",
	"NSt3__112system_errorE":       "St13runtime_error",
	"NSt3__112future_errorE":       "St11logic_error",
	"NSt3__111regex_errorE":        "St13runtime_error",
	"NSt3__112bad_weak_ptrE":       "St9exception",
	"NSt3__117bad_function_callE":  "St9exception",
	"NSt3__18ios_base7failureE":    "NSt3__112system_errorE",
}
