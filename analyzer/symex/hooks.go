package symex

import "github.com/pegaa/pegaa/frontend/ir"

// Hooks are how models and checkers take part in a run. Each list is called in order.
type Hooks struct {
	Library   Library
	Summaries Summaries // nil if calls that are not followed are only stepped over

	Reset []func()                                       // a run is about to start
	Begin []func(s *State, args []Value)                 // it has made the arguments of its function
	Load  []func(s *State, pointer, loaded Value) Value  // may replace what was loaded
	Store []func(s *State, pointer, v Value) (done bool) // may do a store of one byte in its own way

	// A checker that finds a fault calls Report. If it returns false, the path ends.
	NullAccess    Hook[NullAccess]
	Access        Hook[Access]
	Field         Hook[Value]   // the running OpOffset selects a field of this object
	Use           Hook[Value]   // the running OpUse takes this object for some class
	MissingMethod Hook[Typed]   // the running OpMethod asks for a method that its type lacks
	PureVirtual   Hook[Trace]   // a function without a body is called, as this event's type has it
	Uncomparable  Hook[Typed]   // a box is compared or hashed, and its type does not allow that
	NullTest      Hook[Value]   // the starting function's own test has found this pointer to be null
	Bound         Hook[Bound]   // the running call is about to check an index
	Contract      Hook[Clause]  // the running call is the marker of one
	Depends       Hook[Value]   // the running instruction branches on this value, or prints it
	Return        Hook[[]Value] // the running function returns these
	Terminate     Hook[Trace]   // no handler gets the exception of this throw
	Leave         Hook[*Object] // the starting function has ended, and nothing points to this object

	// Demand, unless it is nil, hears of each access through a pointer that is not constant, for a summary.
	Demand func(s *State, pointer Value, kind AccessKind)
	// Fault likewise hears of each fault that a caller may be able to prove.
	Fault func(s *State)

	Attributes []*Attribute
}

// A Hook is told of one kind of occurrence.
type Hook[T any] []func(*State, T) (goesOn bool)

// Add registers a function.
func (h *Hook[T]) Add(f func(*State, T) (goesOn bool)) { *h = append(*h, f) }

// Fire tells each function, and reports whether the path goes on. If not, it ends the state.
func (h Hook[T]) Fire(s *State, what T) bool {
	for _, f := range h {
		if !f(s, what) {
			s.End()
			return false
		}
	}
	return true
}

// A Library runs the calls that have no body to follow. Its methods return false if the state has
// ended or has been queued.
type Library interface {
	// Call runs the running call of a function that has a model, or of which only a declaration is known.
	Call(s *State, callee ir.Sym, args []Value) bool
	// CallUnknown applies what unknown code may do with the arguments of the running call.
	CallUnknown(s *State, args []Value)
	// CallOverride returns the result of a method that only the program's users implement.
	CallOverride(s *State, args []Value) Value
	// PassVariadic looks at the arguments of one of the program's variadic functions.
	PassVariadic(s *State, f *ir.Func, args []Value) bool
}

// Summaries stand in for the bodies of functions.
type Summaries interface {
	// Advise says how the running call is best run.
	Advise(s *State, callee ir.Sym, args []Value) Advice
	// Apply runs the call by its summary. It returns false if the state has ended or has been queued.
	Apply(s *State, callee ir.Sym, args []Value) bool
}

// Advice says how a call is best run.
type Advice uint8

// The kinds of advice.
const (
	NoSummary Advice = iota
	Summarise        // nothing in the callee waits for what this caller knows
	MayFollow        // the callee has faults that a caller may refute
	Confirm          // this caller meets the condition of a latent fault
)

// A Bound is a check of an index, or of one end of a slice.
type Bound struct{ Holds, Index, Length Value }

// A Clause is one part of a library's contract, with the argument of its marker that says how the call stands.
type Clause struct {
	Kind    ir.Clause
	Subject Value
}

// Typed is an object whose dynamic type is known.
type Typed struct {
	Object Value
	Word   Value // its first, whose trace is the event that made it
	Type   ir.DynType
}

// After asks for a function to be called with each state in which the starting function has run some instruction. It holds for
// one run from that function, and not for its summary.
func (r *Run) After(at ir.Value, f func(*State)) {
	if r.after == nil {
		r.after = map[ir.Value][]func(*State){}
	}
	if !r.isSummarising {
		r.after[at] = append(r.after[at], f)
	}
}

func (r *Run) callAfter(s *State, at ir.Value) {
	for _, f := range r.after[at] {
		r.Frame.At = at
		f(s)
	}
}
