package summary

import (
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Summary is what a function does. Each ir.Sym in it is an index into Names.
type Summary struct {
	Names  []string // the first is empty
	Exprs  []Expr   // the first is the number 0
	Cases  []Case
	Apart  []Case // ways that some case covers too, and in which a checker's attribute differs
	Latent []Latent

	HandsOn   bool // it may keep its arguments where they cannot be followed
	HasFaults bool // in it or in a callee, on some path
}

// An Operand is an expression plus a constant.
type Operand struct {
	Expr int
	Off  int64
}

// A Ref is a value that a case gives to its caller.
type Ref struct {
	Operand
	Trace []symex.Event `json:",omitempty"` // in the function, oldest first
	// IsTested says that it is a null that the function has looked at.
	IsTested bool `json:",omitempty"`
}

// An Expr is a value, in terms of the state in which the function is called.
type Expr struct {
	Kind       Kind
	Index      int // of a parameter
	Sym        ir.Sym
	A, B       Operand
	Op         ir.Operator
	From, Bits uint8
	Site       ir.Site // of a load
	Cast       ir.Cast
	Text       string

	NotNull bool
	Lo, Hi  int64 // bounds on an unknown one
	Size    int64 // of a new object
}

// A Kind says what an expression is.
type Kind uint8

// The kinds of expression.
const (
	Zero    Kind = iota
	Param        // the argument Index
	Global       // the address of Sym
	Load         // what is at A when the function is called
	Derived      // Op of A and B
	Cast         // of A
	Literal      // the address of Text
	New          // an object that the function makes
	Unknown      // any value within its bounds
)

// A Condition says that an expression has one of some values.
type Condition struct {
	Expr int
	Bits uint8
	In   symex.Ranges
}

// A Case is one way for a function to end.
type Case struct {
	Pre     []Condition
	Post    []Object
	Results []Ref
	symex.Course
	Havocs    bool // besides Post, it may write whatever the alias facts allow
	StopsLast bool // what may end the program has run after a null was made

	// Of a case that is kept apart.
	Subject Ref
	Side    symex.Supposition
}

// An Object is what a case does at one address.
type Object struct {
	Base             int
	Writes           []Write
	Allocated, Ended []symex.Event `json:",omitempty"`
	HasEscaped       bool
	IsTracked        bool
	IsEntrusted      bool
}

// A Write is some bytes of an object.
type Write struct {
	Off, End int64
	Value    Ref
	Kind     symex.CellKind
	Order    int  // among those of its case
	IsFinal  bool // no other write can hit it
	Holds    bool // no later write of the case can have hit it
}

// A Latent fault is one that happens or not by what the caller brings.
type Latent struct {
	Pointer   int // of the caller's, that is accessed; 0 if the function supplies what is at fault
	Kind      symex.AccessKind
	MayBeNull bool        // the function has not ruled that out
	Pre       []Condition // some of those under which it happens
}
