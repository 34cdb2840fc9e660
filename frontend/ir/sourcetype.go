package ir

// A SourceType is the type of a variable as its source declares it. Only questions about members
// need these, so a program has them only if it was built with [Builder.KeepNames].
type SourceType struct {
	Kind    TypeKind
	Name    string // of a record, without its scope; it may have none
	Size    int64
	Elem    *SourceType // what it points to or has elements of; for a record, only if it is a smart pointer
	Members []Member

	// Key is the same for one record in every unit. A unit that only declares it gives no Members.
	Key        string
	IsDeclared bool
	IsLibrary  bool // it is a record of the system's libraries
}

// A TypeKind says what can be selected in a value.
type TypeKind uint8

// The kinds of type.
const (
	OpaqueType TypeKind = iota // nothing
	PointerType
	ReferenceType
	IndirectType // what is named is the address of the variable, whose own type is Elem
	SliceType
	ArrayType
	RecordType
)

// A Member is a field of a record, or a base.
type Member struct {
	Name       string
	Type       *SourceType
	Off        int64 // or VirtualBase
	IsEmbedded bool  // its own members can be named as the record's
	// Class and Field are those of the OpOffset that selects it. Unless the class has shared fields,
	// only its Name and Size count, and a Name of 0 stands for any.
	Class *Class
	Field int32
}

// Indirect returns the IndirectType for a variable of type t.
func Indirect(t *SourceType) *SourceType { return &SourceType{Kind: IndirectType, Elem: t} }

// Declare records the type of the variable that has a name, given as an index into Names.
func (f *Func) Declare(name int32, t *SourceType) {
	if f.Types == nil {
		f.Types = map[int32]*SourceType{}
	}
	f.Types[name] = t
}
