// Package clang gets the text of LLVM IR out of the files that users have. Bitcode goes through
// LLVM's own tools, since its format changes with each release and only they read all of it.
package clang
