// Package diagnostic puts faults into words: their places in the user's code, the steps of their traces, and the
// phrases that a rule makes its message of.
package diagnostic
