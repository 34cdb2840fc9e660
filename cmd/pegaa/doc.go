// Pegaa is a static analyser for C, C++ and Go. It solves aliases across the whole program, and
// searches for paths that end in a fault.
//
// Usage:
//
//	pegaa analyze [flags] INPUT...
//	pegaa calls [flags] INPUT...
//	pegaa alias INPUT... --at SOURCE:LINE POINTER [POINTER]
//	pegaa graph INPUT...
//	pegaa solve [flags] GRAPH
//
// The exit code is 0 if no error was found, 3 if one was, and 1 if the input could not be read.
package main
