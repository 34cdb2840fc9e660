// Package cxx knows the Itanium C++ ABI and the C and C++ libraries. [Bind] applies that knowledge
// to a linked program: it recognises virtual calls, casts and stores of vtable pointers, gives
// library functions their models, and sets the program's [ir.Language].
//
// A dynamic type is an address point in a vtable. The words before it give the complete object's
// type_info and the distance to its start, and the type_info objects give the bases. Casts follow
// [expr.dynamic.cast] and handlers [except.handle], also where a runtime library does not.
//
// Without RTTI, a class has the name of its vtable and the bases that its constructors call. That
// is enough to tell that an object is not of some class, but decides no cast and no handler.
//
// The answer is [ir.Unsure] when it depends on a vtable or a type_info that is defined outside the
// program and is not one of the standard library's. Relative vtables and the Microsoft ABI are not
// recognised: their calls and casts are unknown.
package cxx
