// Package vet runs pegaa on one Go package at a time, as a golang.org/x/tools/go/analysis pass.
//
// Such a pass sees no code of other packages. So each package of the user's own modules leaves a
// fact with its lowered functions and those that they reach, up to a bound, and its importers
// follow them as they would a library's. A fault inside them stands at the call into them.
package vet
