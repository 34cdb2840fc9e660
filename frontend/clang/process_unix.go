//go:build unix

package clang

import (
	"os/exec"
	"syscall"
)

// killChildrenToo makes a cancelled command take its children with it: a clang may be a script.
func killChildrenToo(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
