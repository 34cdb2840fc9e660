// Package link works out which units make a program, as a linker would, from their symbols alone.
//
// A build's units are libraries, tools and tests. [Form] makes a program of each executable that the
// build is known to link, and of each other main by resolving its symbols. What is in none of them
// becomes libraries. A symbol that several units could supply is chosen by their build folder, their
// flags and their place in the tree, and is otherwise left undefined and listed as an [Ambiguity].
//
// Programs that have units in common are put in one [Group], so that those are analysed once, but only
// if each symbol of a common unit resolves alike in all of them. Within a group a name may still stand
// for several things. Each [Member] says which one it means, and which programs it is in.
//
// Tests must not hide what the rest would show. So the programs are formed once as if the tests were not
// there, and those that have tests make further groups, in which the rest is only a dependency.
//
// # Imprecision
//
// An archive is searched again until nothing more is needed, as between --start-group and --end-group.
// A shared library binds to its own strong definitions, even where ELF lets the executable replace them.
// Without link information, the only unit that defines a symbol is taken to supply it, although an
// installed library may be the one that does.
package link
