package ir

// A TextCall describes a library function that works on text, in a string object or in plain memory.
//
// A string object is at least three words, which only such functions may touch.
type TextCall struct {
	Op    TextOp
	Query Query
	Into  int // the argument that is the string object to change
	A, B  Operand
	// From and Count are the arguments that select a part of A, or 0. For a Query, From is where
	// to look from, or the base of a number.
	From, Count int
	Maps        func(string) string
	Overflows   Sym   // the type that Convert throws for a number that is too large
	Small       int64 // how many bytes any string object has room for
	IsUnsigned  bool  // what Convert gives is
	Swapped     bool  // a view's size comes before its address
}

// A TextOp is what a TextCall does.
type TextOp uint8

// The operations.
const (
	Construct TextOp = iota + 1 // makes Into, as A followed by B
	Assign                      // sets Into to A followed by B
	Adopt                       // makes Into out of the object A, which is left empty
	TakeOver                    // likewise, but Into has been made already
	Swap                        // exchanges Into and the object A
	Reserve                     // gives Into more room
	Edit                        // changes Into from the position From on, in a way that is not followed; throws if that is past its end
	Destroy                     // ends the life of Into

	// These work on the input stream [0], which is at least three words.
	OpenText    // makes it read the text A
	OpenFile    // makes it read the file that is named A
	ReadWord    // sets Into to its next word
	ReadLine    // sets Into to what it has before the byte B, or before the end of the line
	ReadInteger // sets the number that Into points to
	ReadFloat
	ReadByte
	Skip         // passes over some of it
	Detach       // lets the program at its buffer
	ClearFailure // clears its failure
	IsOpen
	HasFailed
	HasNotFailed
	IsGood // it has neither failed nor reached its end
	IsAtEnd

	// These return an address in the object A, through which it may be changed if it is Into.
	Start
	Element   // at the index From
	CheckedAt // likewise, and throws if that is outside
	Last
	End
	AsView // its start and its size

	Join     // A followed by B, as a Word
	Part     // A from From up to Count, as a Word
	Map      // what Maps makes of A, as a Word
	NthField // the field From of A between the bytes B, or between blanks, as a Word; then whether there is one
	ByteAt   // the byte of A at From
	RuneAt   // the character of A at From, then how many bytes it has
	Size
	IsEmpty
	Order   // -1, 0 or 1, as A sorts before, with or after B
	Equal   // whether they are the same
	Differs // whether they are not
	Hash    // a number that only equal texts share
	Ask     // the answer to Query about A and B
	Locate  // the address in A at that answer, or null if it is -1
	Convert // the number in A, which is floating unless From is its base; throws if there is none
)

// Lends reports whether the operation returns an address in a string object.
func (op TextOp) Lends() bool { return op >= Start && op <= AsView }

// IsOnStream reports whether the operation works on a stream.
func (op TextOp) IsOnStream() bool { return op >= OpenText && op <= IsAtEnd }

// A Query is a question about a text, and perhaps a second one. A position is -1 if there is none.
type Query uint8

// The queries.
const (
	FirstIndex Query = iota + 1
	LastIndex
	FirstOf // the position of any byte of the second text
	LastOf
	FirstNotOf
	LastNotOf
	Span      // how many bytes at the start are in the second text
	OtherSpan // how many are not
	HasPrefix
	HasSuffix
	Contains
	Number    // that it starts with, in decimal; or 0
	IsNumeric // whether it starts with one
	IsInteger // 1 if it is just one, of From bits;  0 if it starts with a letter, and otherwise 2
)

// An Operand says which arguments hold a text.
type Operand struct {
	Kind       OperandKind
	Arg, Count int
}

// An OperandKind is a way of passing a text.
type OperandKind uint8

// The kinds of operand.
const (
	NoText     OperandKind = iota
	Terminated             // Arg points to bytes that end with a zero
	Limited                // likewise, but only the first Count matter
	Counted                // Arg points to Count bytes
	Object                 // Arg points to a string object
	ViewAt                 // Arg points to an address and a size
	Word                   // Arg is the text itself: 0 if it is empty, the address of a constant that has its size, or a result
	Byte                   // Arg is the one byte
	Repeated               // Count copies of the byte Arg
	Unread                 // some text, as of wide characters
)

// arity is how many arguments the call needs.
func (t *TextCall) arity() int {
	return 1 + max(t.Into, t.From, t.Count, t.A.Arg, t.A.Count, t.B.Arg, t.B.Count)
}
