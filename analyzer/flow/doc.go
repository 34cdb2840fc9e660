// Package flow explains the candidates that the witness search could neither confirm nor refute.
//
// It walks backwards from a value through the instructions that it comes from, matching calls
// with returns, and keeps to the values that the alias facts allow. It stops at a load: how a
// pointer got into memory is taken from the alias facts as it is.
package flow
