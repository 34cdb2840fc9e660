package link

import "unique"

// A Name is that of a symbol or of a file. Most are in many units.
type Name = unique.Handle[string]

// A Binding says how firmly a unit defines a symbol.
type Binding uint8

// The bindings.
const (
	Undefined Binding = iota
	Weak              // any unit's definition will do, unless there is a strong one
	Strong
)

// A Symbol is a name that a unit shares with others.
type Symbol struct {
	Name    Name
	Written Name // the user's file that a weak function is written in; zero if that is not known
	Binding Binding
	IsState bool // it is a variable that may change
	// IsHidden says that a definition is only for its own executable or shared library.
	IsHidden bool
	// MayLack says that a reference is weak: it binds to what is linked, but brings nothing in.
	MayLack bool
}

// A Table is what a linker sees of a unit.
type Table struct {
	Symbols        []Symbol
	HasInitialiser bool
	PointerBits    uint8
}

// A Unit is one compiled source.
type Unit struct {
	Table
	Path     string   // as its user knows it
	Source   string   // its absolute path, with slashes
	Object   string   // that of the file that the build makes of it, if any
	Database string   // that lists it, if any
	Flags    []string // that it is compiled with
	// IsNamed says that the user has given it by itself, so it belongs to the program if there is but one.
	IsNamed bool
}

// A Kind says what a target is.
type Kind uint8

// The kinds of target.
const (
	Executable Kind = iota
	SharedLibrary
	Archive
)

// A Target is something that the build is known to link.
type Target struct {
	Names  []string // that users know it by, the best first
	Kind   Kind
	Inputs []Input // in the order of its command line
}

// An Input is a unit, or another target.
type Input struct {
	Index    int
	IsTarget bool
	IsWhole  bool // each member of an archive is linked, whether or not it is needed
}
