package cxx

import (
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// The mangled names of two fundamental types.
const (
	voidName    = "v"
	nullptrName = "Dn"
)

// Catch follows [except.handle]. Its distance to a virtual base is that in a complete object of the
// thrown class; toHandler has the one for any object.
func (a *abi) Catch(thrownSym, handlerSym ir.Sym) ir.Catch {
	thrown, handler := a.types[thrownSym], a.types[handlerSym]
	if thrown == nil || handler == nil {
		return ir.Catch{}
	}
	c := ir.Catch{Answer: ir.No, Indirect: handler.isPointer()}
	switch from, to := convertedClasses(thrown, handler); {
	case from != nil:
		c.Answer = a.hasPublicBase(from, to)
		c.Delta, _ = a.layoutOf(from, a.vtables[from]).distance(0, to)
	case thrown.mangled == nullptrName:
		c.Answer = answer(handler.pointee != nil || handler == thrown)
	case thrown.isPointer() && handler.isPointer() && handler.pointee.mangled == voidName:
		c.Answer = answer(!strings.HasPrefix(thrown.pointee.mangled, "F") && thrown.qualifiers&^handler.qualifiers == 0) // not a function
	default:
		c.Answer = answer(addsQualifiers(thrown, handler))
	}
	return c
}

// convertedClasses returns the types between which only a conversion to a base can make a handler
// match: those of objects, or those that two pointers point to. Otherwise it returns nil.
func convertedClasses(thrown, handler *typeInfo) (from, to *typeInfo) {
	if thrown.isPointer() && handler.isPointer() && thrown.qualifiers&^handler.qualifiers == 0 {
		thrown, handler = thrown.pointee, handler.pointee
	}
	if thrown == handler || thrown.pointee != nil || handler.pointee != nil || handler.mangled == voidName {
		return nil, nil
	}
	return thrown, handler
}

// hasPublicBase says whether base is an unambiguous public base of class.
func (a *abi) hasPublicBase(class, base *typeInfo) ir.Answer {
	l := a.layoutOf(class, 0)
	switch found := l.find(base); {
	case len(found) == 1 && !l.broken && l.derives(0, found[0], true):
		return ir.Yes
	case !isFundamental(base.mangled) && (l.broken || l.mayHide(base, nil)):
		return ir.Unsure
	}
	return ir.No
}

// toHandler returns how far a handler that matches moves the address of an object of type t. The
// type is needed only on the way to a virtual base.
func (a *abi) toHandler(t ir.DynType, thrown, handler *typeInfo) (int64, bool) {
	if thrown == nil || handler == nil || thrown.mangled == nullptrName && handler.memberOf != nil {
		return 0, false // the runtime supplies a null member pointer of its own
	}
	from, to := convertedClasses(thrown, handler)
	if from == nil {
		return 0, true
	}
	if delta, ok := a.layoutOf(from, 0).distance(0, to); ok && delta < farApart {
		return delta, true
	}
	if l, source := a.locate(t, from); source >= 0 {
		return l.distance(source, to)
	}
	return 0, false
}

// addsQualifiers reports whether two types are the same, or a qualification conversion leads from
// one to the other. A level may gain a qualifier only if every level above it is const, and only the
// first may lose a noexcept.
func addsQualifiers(from, to *typeInfo) bool {
	allConst := true
	for depth := 0; from != to; depth++ {
		if from.pointee == nil || to.pointee == nil || from.memberOf != to.memberOf || depth > maxParts ||
			from.qualifiers&^to.qualifiers != 0 || from.qualifiers != to.qualifiers && !allConst ||
			from.noexcept != to.noexcept && (to.noexcept || depth > 0) {
			return false
		}
		allConst = allConst && to.qualifiers&constMask != 0
		from, to = from.pointee, to.pointee
	}
	return true
}

func answer(yes bool) ir.Answer {
	if yes {
		return ir.Yes
	}
	return ir.No
}
