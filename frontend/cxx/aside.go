package cxx

import (
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Aside says what a library function does with pointers besides what its model says.
func (a *abi) Aside(function ir.Sym) ir.Aside {
	switch name := a.prog.Symbols[function].Name; {
	case strings.HasPrefix(name, "llvm.va_start"):
		return ir.StartsArguments
	case strings.HasPrefix(name, "llvm.va_copy"):
		return ir.CopiesArguments
	case name == "__cxa_init_primary_exception":
		return ir.PreparesThrow
	case name == "pthread_setspecific":
		return ir.HandsOn
	}
	return ir.NoAside
}
