// Package evidence says what the whole program can produce, and what its own code counts on.
// It knows no message, and decides no verdict.
//
// A Census counts the tests and the untested uses of each source of pointers, and so finds the uses to suspect.
//
// A Finder is for the uses that no run could confirm or refute.
// It walks backwards from a value through the instructions that it comes from, matching calls
// with returns, and keeps to the values that the alias facts allow. A walk ends where a branch may
// have tested the value. It goes on through a load only where memory is managed, since the alias
// facts are then exact enough to say which stores the load may read.
package evidence
