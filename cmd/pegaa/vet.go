package main

import "strings"

// isVetCall reports whether some arguments are those of go vet, which names no command.
func isVetCall(args []string) bool {
	if len(args) == 1 && (args[0] == "-flags" || args[0] == "-V=full") {
		return true
	}
	last := len(args) - 1
	return last >= 0 && strings.HasSuffix(args[last], ".cfg") && (last == 0 || strings.HasPrefix(args[0], "-"))
}
