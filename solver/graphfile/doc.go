// Package graphfile reads pointer expression graphs with named vertices.
//
// A file is text with one "source target label" edge a line, DOT or JSON, and
// may be gzipped; the content tells which. The labels are a and d, and abar and
// dbar for their reverses. docs/solver-formats.md describes each format.
//
// Nothing that could be an edge is skipped: what the reader does not understand
// is an Error with its line.
package graphfile
