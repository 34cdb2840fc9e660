// Package irtest checks that a program has the form that package ir promises. It is for the tests of
// whatever makes or rewrites one, and shares no logic with the Builder.
package irtest
