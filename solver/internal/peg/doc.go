// Package peg is what the solver's two engines have in common: the part of a
// pointer expression graph that they are given, and the form of their answer.
package peg
