package cxx

import (
	_ "embed"
	"strings"
)

// StandInPath is the name under which the stand-ins must be read.
const StandInPath = "<stand-ins>"

var (
	//go:embed containers.ll
	containers string
	//go:embed libc.ll
	libc string
	//go:embed runtime.ll
	runtimes string
)

// narrowing rewrites the stand-ins for a target whose pointers and sizes have 32 bits.
var narrowing = strings.NewReplacer("i64", "i32", "need_rehashEmmm", "need_rehashEjjj", "next_primeEm", "next_primeEj")

// StandIns returns LLVM IR for the library functions that are better run than described: one module for each size of pointer.
func StandIns() []string {
	wide := containers + libc + runtimes
	return []string{wide, "target datalayout = \"p:32:32\"\n" + narrowing.Replace(wide)}
}
