// Package golang lowers Go packages to ir, by way of go/ssa.
//
// Each package becomes a [Unit] that names its symbols, and [Link] makes a program of units. So the
// same code serves a whole module at once ([Load]) and one package at a time, as under go vet.
//
// With a [Store], only the packages that have changed or import a changed one are lowered again. The others that
// they depend on are checked without their bodies if they are followed, and otherwise read from stored export data.
//
// # Values
//
// The layout is this package's own, and is the same for every target.
//
//	string     one word; see ir.Word
//	interface  null, or a box: the dynamic type, then the value
//	func       null, or a closure: the function as its dynamic type, then the free variables.
//	           It is passed after the other arguments
//	slice      address, length and capacity. A nil slice has the number 0, so it is never a fault
//	map, chan  null, or a header and slots; see ir.SlotsStart
//	struct     its scalars, one by one; likewise a small array
//
// A value of more scalars than maxLeaves is the address of a copy that never changes.
//
// # Libraries
//
// The packages of the user's modules are followed, and a few small ones of the standard library.
// Some other functions have stand-ins, written in Go. The rest are unknown code, of which it is
// only known whether they use their receiver at once, which arguments they never test, and whether they recover; see [Traits].
//
// # What it does not see
//
// A pointer that goes through unsafe.Pointer is unknown, and so is what it pointed to. Of the calls
// that one defer statement makes in a loop, only the last is followed. A panic other than the faults
// that are looked for ends its path, as a failed assertion does in C. A generic function is
// analysed in its instances alone, and a type that is declared in it is one type for all those
// that give it the same structure.
package golang
