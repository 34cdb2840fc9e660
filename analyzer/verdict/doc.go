// Package verdict is the one place where a fault becomes an error, a warning or nothing.
//
// Of weighs a fault by what its path has assumed, and by its evidence. It reads no code. What it says may
// hang on the runs from other functions, which a Ledger brings together: a fault that needs something of its
// function's callers falls if every one of them was seen to rule it out.
package verdict
