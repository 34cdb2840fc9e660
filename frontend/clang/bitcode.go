package clang

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A tool is a program that can turn bitcode into text.
type tool struct {
	path    string
	isClang bool
	version int // from its name; 0 if that has none
}

var toolName = regexp.MustCompile(`^(llvm-dis|clang)(?:\+\+)?(?:-?(\d+))?(?:\.exe)?$`)

// findTools lists the tools on PATH, the likeliest first. A release reads all older bitcode, and
// llvm-dis changes nothing in it.
func findTools() (tools []tool) {
	seen := map[string]bool{}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(dir) // as in a shell, a folder that cannot be read has no tools
		for _, entry := range entries {
			match := toolName.FindStringSubmatch(entry.Name())
			if match == nil || seen[match[1]+match[2]] {
				continue
			}
			if path, err := exec.LookPath(entry.Name()); err == nil {
				version, _ := strconv.Atoi(match[2])
				seen[match[1]+match[2]], tools = true, append(tools, tool{path, match[1] == "clang", version})
			}
		}
	}
	slices.SortStableFunc(tools, func(a, b tool) int {
		if a.isClang != b.isClang {
			return strings.Compare(strconv.FormatBool(a.isClang), strconv.FormatBool(b.isClang))
		}
		return cmp.Compare(b.version, a.version)
	})
	return tools
}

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
