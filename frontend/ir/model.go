package ir

// A Model describes a function whose body is missing, or is better not followed.
type Model struct {
	Effect  Effect
	Source  Source
	Returns Returns
	Needs   Args // arguments that must not be null
	Sized   Args // arguments that must not be null, unless the Size is 0
	Reads   Args // other arguments whose objects it looks at
	Keeps   Args // arguments that it may hold on to
	Writes  Args // arguments whose objects get new contents, unless they are read-only

	Min, Max  int64     // bounds on the result, unless both are 0
	Count     Args      // the argument that bounds the result, if any
	Size      Args      // the arguments whose product is how many bytes it reads or writes, if any
	Rewinds   bool      // it moves back in the file [0]
	Class     string    // the first and the last byte of each range that Classify looks for
	Deletes   bool      // it frees one object, whose size is [1] if given
	Family    Family    // of a function that allocates or frees
	IsSafe    bool      // a Move cannot fault, like a load or a store that is Safe
	Clause    Clause    // that it is the marker of
	IsBound   bool      // what it assumes is that the index [1] is within the length [2]; a failure is a fault
	MayFail   bool      // the outside world decides whether its Failure is null
	MayThrow  bool      // unless it is declared not to
	Raises    Sym       // the type that it throws
	Format    Args      // the argument that says, as for printf or scanf, what those after it are
	IsWide    bool      // that format is of wide characters
	CallsBack bool      // unknown code may run, as with the effect Yields
	Text      *TextCall // unless the effect is Text, only its A counts: the name of a Setting, or of a file that it writes
	Supply    *SupplyUse
}

// A Family is some functions that allocate, and those that may free what they give.
type Family uint8

// The families.
const (
	AnyFamily Family = iota // not known
	Malloc
	New
	NewArray
)

// An Effect is something that a modelled function does besides writing through its arguments.
type Effect uint8

// The effects. Numbers in brackets are arguments.
const (
	NoEffect    Effect = iota
	Allocate           // returns a new object of [0] bytes
	AllocZero          // returns a new object of [0]*[1] bytes, all zero
	Reallocate         // returns a new object of [1] bytes that starts as a copy of [0]
	Duplicate          // returns a new object that holds the text [0], or at most [1] bytes of it
	Free               // ends the life of [0]
	Open               // returns a new file, or fails as the outside world decides; [0] may be its name
	OpenOver           // returns a new file that owns the descriptor [0]
	OpenPair           // puts two new descriptors where it Writes
	Close              // closes the file [0]
	Reopen             // makes [1] an open file, whether or not it was closed
	Move               // copies [2] bytes from [1] to [0]
	Fill               // sets [2] bytes at [0] to [1]
	Text               // works on text, as Model.Text says
	CopyText           // copies the C string [1] to [0]
	Classify           // returns whether the byte [0] is in Class
	Assume             // returns only if [0] is not zero
	Once               // returns whether the flag at [0] is still clear
	OnceDone           // sets the flag at [0]
	Throw              // throws the object [0], whose type is [1]
	Raise              // throws a new object of the type Raises
	Rethrow            // throws the exception that is being handled
	Capture            // stores the exception that is being handled, or null, at [0]
	Relaunch           // throws the one that is stored at [0]
	BeginCatch         // starts to handle the exception that landed, and returns [0]
	EndCatch           // stops handling it, and with Deletes frees it
	Terminate          // ends the program because of the exception that landed
	PureVirtual        // stands in a vtable for a function that has no body
	Exit               // ends the path: the program stops, or fails in a way that is not followed

	// A map or a channel is a header and then slots of [1] bytes each; see SlotsStart.
	Lookup     // returns the slot of the map [0] for the key [2] of the FieldKind [3], or null
	Insert     // likewise, and makes one if there is none
	Remove     // is like Lookup, for a slot that is about to be emptied
	NextSlot   // returns the first slot from the index [2] on that is in use, or null; then the index after it
	CountSlots // returns how many are in use
	Append     // returns the address, length and room of the array [0], [2], [3] with [5] elements of [1] bytes from [4]
	Same       // returns whether the boxes [0] and [1] are equal; if [2], it is a fault if they cannot be compared
	Decode     // fills [1] bytes at [0] with data from outside, whose boxes have the type Program.Decoded; [2] is the shared fields that it reaches, and [3] a Decoding
	Touch      // does nothing; it says that the shared fields at [0] are written by a call beside it
	Recover    // returns the exception that is being handled, or null
	Protect    // from here on its caller catches faults, as Func.Recovers says
	IsFollowed // returns whether the search knows the value of each argument, or may choose it
	Print      // writes to the stream [0]
	Lock       // takes the mutex [0]
	Unlock     // gives it back
	Push       // if [2], returns a new slot at the end of the channel [0]
	Pushed     // waits until the channel has room for what has been pushed
	Pop        // if [2], waits for the first slot of the channel and returns it, or null once that is closed
	Select     // returns which of the channels from [1] on has something; if none has, waits if [0] or returns -1
	Await      // waits for other threads to finish some work
	Yields     // other threads or unknown code run, and may write whatever its arguments reach
)

// A Decoding says what is known of a call of a decoder.
type Decoding uint8

// The flags of a Decoding. The first is also the offset of the dynamic type of what it makes.
const (
	KeepsNumbers Decoding = 1 << iota // as text, and not as floating-point numbers
	MayLack                           // its input may leave out anything, which then stays null
)

// The layout of maps and channels, in bytes.
const (
	ChannelClosed = 16 // where the header says whether it is
	ChannelRoom   = 24 // how many slots it holds without blocking
	SlotsStart    = 32
	SlotKey       = 8 // a slot's first byte says whether it is in use
	SlotValue     = 16
)

// GivesSlot reports whether the effect returns a slot of its first argument.
func (e Effect) GivesSlot() bool { return e >= Lookup && e <= NextSlot || e == Push || e == Pop }

// A Source says where the data that a modelled function returns and writes comes from.
type Source uint8

// The sources.
const (
	Computed Source = iota // its other arguments, and what they point to
	Input                  // the outside world
	Setting                // the outside world, which gives the same answer to the same text
	Hidden                 // state that is not followed
)

// Returns says what a modelled function returns, unless its effect settles that.
type Returns uint8

// The kinds of result.
const (
	Data   Returns = iota // a value from its source
	First                 // its first argument
	Inside                // a pointer somewhere into its first argument, or null
	Within                // likewise, but never null
	Line                  // its first argument, in which it has put a line of less than Count bytes; or null
	Zero
	Parsed   // a value from its source; what it writes only says how far it got
	Items    // how many of its format's conversions it has written, or -1
	NotNull  // some pointer
	Nullable // some pointer, or null if it does not find or get something
	Fresh    // a new object of Size bytes, which the library may keep
)

// Args is a set of argument positions. The last member stands for all later ones too.
type Args uint16

// ArgsFrom returns the set of position i and all after it.
func ArgsFrom(i int) Args { return ^Args(0) << i }

// Has reports whether position i is in the set.
func (a Args) Has(i int) bool { return a>>min(i, 15)&1 != 0 }

// Arity is how many arguments a call needs for the model to apply to it.
func (m *Model) Arity() int {
	switch m.Effect {
	case Text:
		return m.Text.arity()
	case Move, Fill:
		return 3
	case AllocZero, Reallocate, Reopen, Throw, Await, CopyText:
		return 2
	case Allocate, Duplicate, OpenOver, Classify, Capture, Relaunch, Lock, Unlock, Print, Free, Close, Assume, Once, OnceDone, BeginCatch:
		return 1
	}
	if m.Source == Setting || m.ReturnsArgument() {
		return 1
	}
	return 0
}

// ModelFor returns what a call of f with so many arguments does, or nil if it runs f's body.
// f is nil for an unknown callee. Of a function that has neither body nor model, the worst is
// assumed.
func ModelFor(f *Func, args int) *Model {
	switch {
	case f == nil:
	case f.Model != nil && args >= f.Model.Arity():
		return f.Model
	case f.HasBody():
		return nil
	}
	return &foreign
}

var foreign = Model{Effect: Yields, MayThrow: true}

// Derefs reports whether a call from f with these arguments faults when argument i is null.
func (m *Model) Derefs(f *Func, args []Value, i int) bool {
	if m.Effect == Move && i < 2 && !m.IsSafe || m.Effect == Fill && i == 0 { // people pass null with a size of 0
		size, known := f.Int(args[2])
		return known && size > 0
	}
	for k, arg := range args {
		if size, _ := f.Int(arg); m.Sized.Has(i) && m.Size.Has(k) && size <= 0 {
			return false
		}
	}
	return m.Needs.Has(i) || m.Sized.Has(i) && m.Size != 0
}

// ReturnsArgument reports whether the result points into the first argument, unless it is null.
func (m *Model) ReturnsArgument() bool { return m.Returns >= First && m.Returns <= Line }

// Expects reports whether argument i of a call of callee, which may be nil, must not be null in the usual case. A size
// may be 0, and people pass null with that, but not where the null is a surprise.
func (m *Model) Expects(callee *Func, i int) bool {
	return (m.Needs | m.Sized).Has(i) || m.Effect == Move && i < 2 && !m.IsSafe || m.Effect == Fill && i == 0 || callee.Param(i).Expected ||
		m.Effect == Text && m.Text.Op == Order && m.Text.A.Kind != Word && i < 2
}

// MayGiveNull reports whether the function is documented to return null when it does not find or get something.
func (m *Model) MayGiveNull() bool {
	return m.Returns == Inside || m.Returns == Line || m.Effect == Open || m.Returns == Nullable && (m.Supply == nil || m.Source == Setting)
}

// Allocates reports whether the function returns a new object.
func (m *Model) Allocates() bool {
	return m.Effect == Allocate || m.Effect == AllocZero || m.Effect == Reallocate || m.Effect == Duplicate
}

// Changes reports whether a call of callee, which may be nil, writes through argument i.
func (m *Model) Changes(callee *Func, i int) bool {
	return (m.Writes.Has(i) || m.Effect == Yields) && !callee.Param(i).ReadOnly && (callee == nil || !callee.ReadOnly)
}

// IsForeign reports whether a call of callee, which may be nil, lets unknown code or another
// thread write memory.
func (m *Model) IsForeign(callee *Func) bool {
	return (m.Effect >= Lock || m.CallsBack) && (callee == nil || !callee.ReadOnly)
}
