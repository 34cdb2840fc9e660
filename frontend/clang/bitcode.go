package clang

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

func (t tool) arguments() []string {
	if t.isClang {
		return []string{"-x", "ir", "-S", "-emit-llvm", "-w", "-fno-crash-diagnostics", "-Xclang", "-disable-llvm-passes", "-o", "-", "-"}
	}
	return []string{"-o", "-", "-"}
}

// disassemble tries each tool until one can read the bitcode.
func disassemble(ctx context.Context, bitcode []byte) ([]byte, error) {
	const remedy = "install llvm-dis or clang, at least as new as the compiler that wrote it (Debian: apt install llvm)"
	var failure error
	for _, t := range findTools() {
		var stderr bytes.Buffer
		cmd := exec.CommandContext(ctx, t.path, t.arguments()...)
		cmd.Stdin, cmd.Stderr = bytes.NewReader(bitcode), &stderr
		killChildrenToo(cmd)
		text, err := cmd.Output()
		if err == nil || ctx.Err() != nil {
			return text, ctx.Err()
		}
		if failure == nil {
			line, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
			if _, reason, ok := strings.Cut(line, "error: "); ok {
				line = reason
			}
			failure = fmt.Errorf("no tool on PATH can read this bitcode (%s: %s); unless the file is damaged, %s",
				filepath.Base(t.path), cmp.Or(line, err.Error()), remedy)
		}
	}
	return nil, cmp.Or(failure, fmt.Errorf("this is LLVM bitcode, and no tool to read it is on PATH; %s", remedy))
}
