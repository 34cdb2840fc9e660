// Package flat has the helpers for pointer-free storage that the solver's
// packages share: slices that are grown and reused, and lists packed by owner.
package flat
