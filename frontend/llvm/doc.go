// Package llvm reads the text form of LLVM IR, links modules and lowers them to [ir].
//
// One grammar covers LLVM 14 to 22, typed and opaque pointers alike, and is tolerant of what
// later versions may add: an unknown attribute or metadata node is skipped, an unknown constant
// is an unknown value, and an unknown instruction is an unknown effect that is counted in
// ir.Program.Unread. It checks syntax and names, but does not verify types.
//
// There is no syntax tree. A module is first indexed line by line. Its symbols are then linked,
// one module at a time so that the result does not depend on timing, and only the definitions
// that won are parsed, straight into ir. A metadata node is parsed when an instruction needs it.
// Nothing in the result refers to the text, so only the modules being read are in memory.
//
// Not modelled: arithmetic on vectors and on numbers wider than 64 bits, whose results are
// unknown; the byte order of big-endian targets; and the funclets of Windows exceptions, whose
// handlers are never entered.
package llvm
