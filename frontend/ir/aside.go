package ir

// An Aside is what a library function does with pointers, although its Model does not say so because
// only the alias analysis follows it.
type Aside uint8

// The asides. Numbers in brackets are arguments.
const (
	NoAside         Aside = iota
	StartsArguments       // makes the list at [0] lead to the variadic arguments of its caller
	CopiesArguments       // copies such a list from [1] to [0]
	PreparesThrow         // lets the object [0], whose type is [1], be thrown later
	HandsOn               // gives [1] to other code later
)

// Arity is how many arguments a call needs for the aside to apply to it.
func (a Aside) Arity() int {
	return [...]int{StartsArguments: 1, CopiesArguments: 2, PreparesThrow: 2, HandsOn: 2}[a]
}
