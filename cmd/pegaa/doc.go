// Pegaa is a static analyser for C and C++. It reads LLVM IR, and reports each bug with the path
// that proves it.
//
// Usage:
//
//	pegaa analyze [flags] FILE...
//	pegaa calls [flags] FILE...
//	pegaa alias FILE... --at SOURCE:LINE NAME [NAME]
//	pegaa graph FILE...
//	pegaa solve [flags] GRAPH
//
// The exit code is 0 if no error was found, 3 if one was, and 1 if the input could not be read.
package main
