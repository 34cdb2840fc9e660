package cxx

import "github.com/pegaa/pegaa/frontend/ir"

// The mangled names of two fundamental types.
const (
	voidName    = "v"
	nullptrName = "Dn"
)

// Catch follows [except.handle].
func (a *abi) Catch(thrownSym, handlerSym ir.Sym) ir.Catch {
	thrown, handler := a.types[thrownSym], a.types[handlerSym]
	switch {
	case thrown == nil || handler == nil:
		return ir.Catch{}
	case handler.pointee == nil:
		return a.catchClass(thrown, handler)
	case thrown.mangled == nullptrName:
		return ir.Catch{Answer: ir.Yes, Indirect: true}
	case thrown.pointee == nil || thrown.qualifiers&^handler.qualifiers != 0:
		return ir.Catch{Answer: ir.No}
	}
	var c ir.Catch
	switch {
	case thrown.pointee == handler.pointee:
		c.Answer = ir.Yes
	case handler.pointee.mangled == voidName:
		c.Answer = answer(thrown.pointee.mangled == "" || thrown.pointee.mangled[0] != 'F') // not a function
	case handler.pointee.pointee != nil:
		c.Answer = answer(addsQualifiers(thrown, handler))
	default:
		c = a.catchClass(thrown.pointee, handler.pointee)
	}
	c.Indirect = true
	return c
}

// catchClass matches a type with itself, or a class with an unambiguous public base.
func (a *abi) catchClass(thrown, handler *typeInfo) ir.Catch {
	l := a.layoutOf(thrown, a.vtables[thrown])
	switch found := l.find(handler); {
	case len(found) == 1 && !l.broken && l.derives(0, found[0], true):
		return ir.Catch{Answer: ir.Yes, Delta: l.parts[found[0]].offset}
	case l.broken && inherits(thrown, handler) || l.mayHide(handler, nil):
		return ir.Catch{}
	}
	return ir.Catch{Answer: ir.No}
}

// addsQualifiers reports whether a qualification conversion leads from one pointer to pointers to
// another. A level may gain a qualifier only if every level above it is const.
func addsQualifiers(from, to *typeInfo) bool {
	allConst := true
	for depth := 0; from != to; depth++ {
		if from.pointee == nil || to.pointee == nil || depth > maxParts ||
			from.qualifiers&^to.qualifiers != 0 || from.qualifiers != to.qualifiers && !allConst {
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
