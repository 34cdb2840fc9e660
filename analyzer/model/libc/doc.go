// Package libc models the C library: the heap, files, C strings and the command line.
package libc
