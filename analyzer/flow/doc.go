// Package flow explains the candidates that the witness search could neither confirm nor refute, and
// picks out the few that are worth showing.
//
// It walks backwards from a value through the instructions that it comes from, matching calls
// with returns, and keeps to the values that the alias facts allow. A walk ends where a branch may
// have tested the value. It goes on through a load only where memory is managed, since the alias
// facts are then exact enough to say which stores the load may read.
package flow
