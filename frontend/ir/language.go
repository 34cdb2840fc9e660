package ir

// A DynType is the dynamic type of an object: the address that its first word holds.
type DynType struct {
	Sym Sym
	Off int64
}

// A Facet is the type that an object has at some distance, where it has several.
type Facet struct {
	Off  int64
	Type DynType
}

// A CastKind says whether a cast can fail.
type CastKind uint8

// The kinds of cast. An OpCast repeats its kind in Instr.Kind.
const (
	CheckedCast CastKind = iota // yields null when the object has another type
	AdjustCast                  // only moves the pointer, by a distance that depends on the type
)

// A Cast is a conversion whose result depends on an object's dynamic type.
type Cast struct {
	Kind CastKind
	// From and To are type descriptors. A CheckedCast with no From succeeds only for the DynType
	// {To, Selector}. An AdjustCast with no Selector leads from what is thrown to what a handler
	// gets, or with only To from a whole object to that part of it, or with neither to the whole.
	From, To     Sym
	Selector     int64
	IsImplied    bool // the source does not have it
	IsOverlooked bool // the source keeps whether it succeeds in a variable, and never looks at that
	ByMethods    bool // it succeeds for any type that has some methods
	Throws       bool // it is to a reference, so the code that follows throws if it fails
}

// An Answer is a yes or a no that a language may be unable to give.
type Answer uint8

// The answers.
const (
	Unsure Answer = iota
	Yes
	No
)

// A Catch says how a handler receives an exception.
type Catch struct {
	Answer Answer
	// Indirect says that the handler gets the pointer that was thrown, not the place it is kept in.
	Indirect bool
	Delta    int64 // added to what the handler gets, if the object is of just the thrown class
}

// A Mismatch sets an object beside the type that a cast of it fails to give.
type Mismatch struct {
	// Parts start with the object. A base that it has twice is two parts, and a shared one is one.
	// If it has no part of the target type, that type and its other bases follow.
	Parts   []TypePart
	Methods []Demand // of the target, if any type that has them would do
}

// A TypePart is an object, the target of a cast, or a base of either.
type TypePart struct {
	Name               string
	IsSource, IsTarget bool
	Bases              []Derivation
}

// A Derivation leads from a TypePart to a direct base.
type Derivation struct {
	Part                int // an index of Mismatch.Parts
	IsVirtual, IsPublic bool
}

// A Demand is a method that a cast asks for.
type Demand struct {
	Name     string
	IsMet    bool
	HasOther bool // the object has a method of that name, with another signature
}

// A Language answers the three questions on which languages differ, and has the words for reports.
// Its methods may be called concurrently.
type Language interface {
	// IsType reports whether an address stands for a dynamic type.
	IsType(t DynType) bool
	// Method returns the function that an object of type t runs for a selector, or 0.
	Method(t DynType, selector int64) Sym
	// Methods returns every function that Method can return for t.
	Methods(t DynType) []Sym
	// Subtypes returns the known types that an object may have, given what the source says of it,
	// and whether it can have no others. The result must not be changed.
	Subtypes(s Static) (types []DynType, closed bool)
	// Excludes reports whether what the source says of an object rules out that it has type t.
	Excludes(s Static, t DynType) bool
	// Complete returns the type of a complete object of each class that has a ClassName.
	Complete(name uint32) []DynType
	// Facets returns all types of an object that has type t, and that one at distance 0.
	Facets(t DynType) []Facet
	// Cast says whether c succeeds on an object of type t, and how far it moves the pointer.
	Cast(t DynType, c Cast) (delta int64, answer Answer)
	// Lacks reports whether an object of type t is certainly not of a static class, and returns
	// what to call that class.
	Lacks(t DynType, c *Class) (name string, lacks bool)
	// Catch says whether a handler for one type catches another. Both are type descriptors.
	Catch(thrown, handler Sym) Catch

	// Aside says what a library function does with pointers besides what its model says.
	Aside(function Sym) Aside
	// Contents returns the fields by which objects of a type are compared, and whether they may be.
	Contents(t DynType) (fields []Field, isComparable bool)

	// IsAlike says whether a type is easily mistaken for the one that a cast is to. It is Unsure if
	// programs also mix the two on purpose.
	IsAlike(t DynType, c Cast) Answer
	// Null returns the word for a pointer to nothing.
	Null() string
	// Name returns the source name of a function, a variable or a type descriptor.
	Name(s Sym) string
	// TypeName returns the name of the complete object that has type t.
	TypeName(t DynType) string
	// WhyNot explains why c fails on an object of type t: in brief, and as a step of a path.
	WhyNot(t DynType, c Cast) (brief, step string)
	// Mismatch returns the types that show why c fails on an object of type t. It has no parts if
	// they are not known. An AdjustCast stands for a use of the object as the class To, or as one that
	// is not known if that is 0.
	Mismatch(t DynType, c Cast) Mismatch
}
