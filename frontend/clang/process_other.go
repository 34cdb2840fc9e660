//go:build !unix

package clang

import "os/exec"

// killChildrenToo has nothing to do where Ctrl-C goes to every process of the console.
func killChildrenToo(*exec.Cmd) {}
