package cxx

import (
	"strings"
	"sync/atomic"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A typeInfo is what a type_info object says of its type.
type typeInfo struct {
	mangled  string // without "_ZTI"
	local    bool   // no class outside the program can derive from it
	opaque   bool   // it is defined elsewhere, and may have bases
	bases    []base
	written  atomic.Pointer[string] // its source name, once that is needed
	inferred bool                   // there is no type_info, and the bases are those that its constructors show

	pointee    *typeInfo // of a pointer, or of a pointer to a member
	memberOf   *typeInfo
	qualifiers int64 // of the pointee
	noexcept   bool  // the pointee is a function that is declared so
}

func (t *typeInfo) isPointer() bool { return t.pointee != nil && t.memberOf == nil }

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

	constMask      = 1
	volatileMask   = 2
	qualifierMask  = 7
	incompleteMask = 8
	noexceptMask   = 0x40
)

// readTypes reads every type_info.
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
	for sym := range ir.Sym(len(a.prog.Symbols)) {
		if t := a.types[sym]; t != nil && !a.prog.Symbols[sym].Var.Defined {
			a.defineName(sym, t.mangled)
		}
	}
}

// defineName gives a library's type_info the one field that programs read, so that typeid
// comparisons with it are decided.
func (a *abi) defineName(sym ir.Sym, mangled string) {
	v, text := a.prog.Symbols[sym].Var, ir.Sym(len(a.prog.Symbols))
	a.prog.Symbols = append(a.prog.Symbols, ir.Symbol{
		Name: "_ZTS" + mangled, Var: &ir.Var{Size: int64(len(mangled)) + 1, Data: []byte(mangled), Constant: true, Defined: true},
	})
	v.Size, v.Constant, v.Defined = 2*a.word, true, true
	v.Links = []ir.Link{{To: ir.Const{Sym: ir.SymUnknown}}, {Off: a.word, Field: int32(a.word), To: ir.Const{Sym: text}}}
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
	case "29__pointer_to_member_type_infoE":
		t.memberOf = typeAt(body + 2*a.word)
		fallthrough
	case "19__pointer_type_infoE":
		flags := a.readSized(sym, body, 4).Off
		t.pointee, t.qualifiers, t.noexcept = typeAt(body+a.word), flags&qualifierMask, flags&noexceptMask != 0
		if flags&incompleteMask != 0 && t.pointee.pointee == nil { // each unit has a type_info of its own for such a class
			t.pointee = a.externalType(t.pointee.mangled)
		}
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
	} else if bases, ok := a.streamBases(mangled); ok {
		t.bases = bases
	} else if parent, ok := standardBases[mangled]; !ok {
		t.opaque = !isFundamental(mangled)
	} else if parent != "" {
		t.bases = []base{{class: a.externalType(parent), public: true}}
	}
	return t
}

// isFundamental goes by the codes of such types, which are one or two letters. The name of a class starts with its length.
func isFundamental(mangled string) bool {
	return len(mangled) == 1 || len(mangled) == 2 && mangled[0] == 'D'
}
