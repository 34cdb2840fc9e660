// Package clang gets the text of LLVM IR out of the files that users have.
//
// [Open] reads IR. Bitcode goes through LLVM's own tools, since its format changes with each release
// and only they read all of it.
//
// C and C++ sources are compiled. [ReadDatabase] and [ForSources] turn what a build says into a
// [Job] for each file and set of flags, and a [Compiler] runs those. [ReadTargets] finds what the build links.
// A build's command line is only read: the
// program that it names never runs, and of its flags only those that give the code its meaning stay,
// so that no plugin is loaded and nothing is written beside the user's files.
//
// [Compiler.CompileAll] precompiles what C++ sources with the same flags start with. A header is always
// the literal start of one of them, and the preprocessor's output shows which others may use it.
package clang
