//go:build unix

package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
)

// The compiler is a script whose child holds a pipe open. It says that it has finished only if it outlives pegaa's signal.
const slowClang = "#!/bin/sh\n(echo started; sleep 20; echo finished) >pipe\ntrue\n"

func TestSignalsLeaveNothingBehind(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(sig.String(), func(t *testing.T) {
			check := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			if sig == syscall.SIGHUP && signal.Ignored(sig) {
				t.Skip("skipped: this runs under nohup")
			}
			dir, temp := t.TempDir(), t.TempDir()
			check(os.WriteFile(filepath.Join(dir, "clang"), []byte(slowClang), 0o755))
			check(os.WriteFile(filepath.Join(dir, "a.c"), nil, 0o666))
			check(syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o666))
			cmd := exec.CommandContext(t.Context(), "pegaa", "analyze", "a.c", "--clang", "./clang")
			cmd.Dir, cmd.Env = dir, append(os.Environ(), "TMPDIR="+temp)
			check(cmd.Start())
			pipe, err := os.Open(filepath.Join(dir, "pipe"))
			check(err)
			_, err = io.ReadFull(pipe, make([]byte, len("started\n")))
			check(err)
			check(cmd.Process.Signal(sig))
			_ = cmd.Wait()
			rest, err := io.ReadAll(pipe)
			check(errors.Join(err, pipe.Close()))
			if left, _ := os.ReadDir(temp); cmd.ProcessState.ExitCode() != exitInterrupted || len(rest) > 0 || len(left) > 0 {
				t.Errorf("%v; the compiler said %q; the temporary files are %v", cmd.ProcessState, rest, left)
			}
		})
	}
}
