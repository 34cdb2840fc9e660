package cxx

import (
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// findOwners pairs each vtable of a complete object with its class.
func (a *abi) findOwners() {
	for sym := range ir.Sym(len(a.prog.Symbols)) {
		s := &a.prog.Symbols[sym]
		mangled, ok := strings.CutPrefix(s.Name, "_ZTV")
		if !ok || s.Var == nil {
			continue
		}
		for _, link := range s.Var.Links {
			if t := a.types[link.To.Sym]; t != nil {
				a.vtables[t], a.owners[sym] = sym, t
				break
			}
		}
		if !s.Var.Defined && isStandard(mangled) {
			a.owners[sym] = a.externalType(mangled)
		} else if a.owners[sym] == nil {
			a.owners[sym] = &typeInfo{mangled: mangled, opaque: true, inferred: true}
		}
	}
}

// inferBases reads the polymorphic bases of the classes that were compiled without RTTI from their
// constructors. It cannot see access or virtual bases, so casts and handlers make no use of it.
func (a *abi) inferBases() {
	for _, s := range a.prog.Symbols {
		if f := s.Func; f != nil && f.Role == ir.Constructor && f.HasBody() && !f.Optimised {
			// The offsets of virtual bases would come before the two words of the header.
			vptr := installedBy(f)
			if class := a.owners[vptr.Sym]; class != nil && class.inferred && class.opaque && vptr.Off == 2*a.word {
				class.bases, class.opaque = a.constructedBases(f), false
			}
		}
	}
}

// installedBy returns the vtable pointer that a constructor stores at the start of its object.
func installedBy(f *ir.Func) ir.Const {
	for i := range f.Instrs {
		if in := &f.Instrs[i]; in.Flags&ir.SetsType != 0 && in.A == thisParam && in.B.IsConst() {
			return f.Const(in.B)
		}
	}
	return ir.Const{}
}

func (a *abi) constructedBases(f *ir.Func) (bases []base) {
	for i := range f.Instrs {
		in := &f.Instrs[i]
		if in.Flags&ir.BasePart == 0 {
			continue
		}
		class := a.owners[installedBy(a.prog.Symbols[f.Callee(in)].Func).Sym]
		if class == nil { // it is defined elsewhere, or delegates
			class = &typeInfo{opaque: true}
		}
		_, offset := f.Base(f.List(in)[0])
		bases = append(bases, base{class: class, offset: offset})
	}
	return bases
}
