// Package check says what a rule consists of, and has the parts that several rules share.
//
// Each rule is a package below this one, with its text, its checker, its messages and its example. It knows no other
// rule and no budget. A checker only reports what it sees; package verdict decides what comes of that.
package check
