// Package model applies what ir.Model says of a function that has no body to follow: where its data comes from, what it writes,
// and the effects that all languages have. The packages below it add what is particular to one library.
//
// A model knows no rule. It tells the hooks of its run what is done to an object, and the checkers decide if that is a fault.
package model
