//go:build linux

package main

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

// traceDepth is how many frames a record keeps. pegaa lists a call in a small library function
// where that function is called, so the innermost frame is not enough.
const traceDepth = 12

// A record is an indirect call that was seen to run.
type record struct {
	Target uint64
	Stack  [traceDepth]uint64 // return addresses from the call outwards, then zeros
}

// A trace is what a program has been seen to call.
type trace struct {
	records []record
	names   map[uint64][]string // of the functions that the program defines, by address
	frames  map[uint64]frame    // by return address
}

// A frame is a call in the source.
type frame struct {
	FileName, StartAddress string
	Line, Column           int
}

func (f frame) start() uint64 {
	address, _ := strconv.ParseUint(f.StartAddress, 0, 64)
	return address
}

// traceCalls builds some units of IR in a folder, unless it has the program already, and runs a
// shell command in which $PROGRAM names that. Records of earlier runs there are kept.
func traceCalls(t *testing.T, dir string, units []string, workload string) *trace {
	program, log := filepath.Join(dir, "program"), filepath.Join(dir, "trace")
	if _, err := os.Stat(program); err != nil {
		buildTraced(t, program, log, units)
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", workload)
	cmd.Env = append(os.Environ(), "PROGRAM="+program)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", workload, err, out)
	}
	data, err := os.ReadFile(log)
	if err != nil {
		t.Fatal(err)
	}
	records := make([]record, len(data)/binary.Size(record{}))
	if _, err := binary.Decode(data, binary.NativeEndian, records); err != nil {
		t.Fatal(err)
	}
	return &trace{records, functionNames(t, program), symbolise(t, program, records)}
}

func buildTraced(t *testing.T, program, log string, units []string) {
	clang, dir := clangtest.Need(t, "clang++-22"), t.TempDir()
	objects := []string{filepath.Join(dir, "tracer.o")}
	output(t, clang, "-c", "-O2", "-fno-omit-frame-pointer", fmt.Sprintf("-DTRACE=%q", log), fmt.Sprint("-DDEPTH=", traceDepth),
		"-o", objects[0], "-x", "c", "testdata/tracer.c")
	for i, unit := range units {
		objects = append(objects, filepath.Join(dir, fmt.Sprint(i, ".o")))
		output(t, clang, "-c", "-w", "-fsanitize-coverage=func,trace-pc,indirect-calls", "-o", objects[i+1], unit)
	}
	output(t, clang, append(objects, "-no-pie", "-pthread", "-o", program)...)
}

func functionNames(t *testing.T, program string) map[uint64][]string {
	file, err := elf.Open(program)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }() // it was only read
	symbols, err := file.Symbols()
	if err != nil {
		t.Fatal(err)
	}
	names := map[uint64][]string{}
	for _, s := range symbols {
		if elf.ST_TYPE(s.Info) == elf.STT_FUNC && s.Section != elf.SHN_UNDEF {
			names[s.Value] = append(names[s.Value], s.Name)
		}
	}
	return names
}

func symbolise(t *testing.T, program string, records []record) map[uint64]frame {
	var addresses []uint64
	var questions bytes.Buffer
	frames := map[uint64]frame{}
	for _, r := range records {
		for _, address := range r.Stack {
			if _, ok := frames[address]; !ok && address != 0 {
				frames[address], addresses = frame{}, append(addresses, address)
				fmt.Fprintf(&questions, "%#x\n", address-1) // still in the call
			}
		}
	}
	cmd := exec.CommandContext(t.Context(), clangtest.Need(t, "llvm-symbolizer-22"), "--output-style=JSON", "--no-inlines", "--obj", program)
	cmd.Stdin = &questions
	out, err := cmd.Output()
	answers := slices.Collect(bytes.Lines(out))
	if err != nil || len(answers) != len(addresses) {
		t.Fatalf("%d of %d addresses were symbolised: %v", len(answers), len(addresses), err)
	}
	for i, line := range answers {
		var answer struct{ Symbol [1]frame }
		if err := json.Unmarshal(line, &answer); err != nil {
			t.Fatal(err)
		}
		frames[addresses[i]] = answer.Symbol[0]
	}
	return frames
}
