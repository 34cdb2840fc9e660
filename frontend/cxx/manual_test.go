package cxx

import (
	_ "embed"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
	"github.com/pegaa/pegaa/frontend/ir"
)

func TestManualHasOnlyKnownWords(t *testing.T) {
	described := map[string]bool{}
	for _, fam := range families() {
		for name := range strings.FieldsSeq(fam.names) {
			described[name] = true
		}
	}
	for _, p := range manual() {
		for _, word := range p.params {
			if _, ok := roles[word]; !ok {
				t.Errorf("%s: unknown parameter %q", p.names, word)
			}
		}
		for _, word := range p.traits {
			_, isSource := sources[word]
			if _, isResult := results[word]; !isSource && !isResult && effects[word] == 0 && !strings.Contains(word, "..") && word != "stdio" && word != "rewinds" {
				t.Errorf("%s: unknown word %q", p.names, word)
			}
		}
		for _, name := range p.names {
			if described[name] || regexp.MustCompile(`define \S+ @`+name+`\(`).MatchString(StandIns()[0]) {
				t.Errorf("%s is described twice", name)
			}
			described[name] = true
		}
	}
}

//go:embed testdata/probe.c
var prober string

// validArguments holds a C expression for each word for a parameter. What a function must not write is in read-only memory.
var validArguments = map[string]string{
	"n": "0L", "real": "1.0", "base": "10L", "count": "1L", "room": "4096L", "family": "2L", "size": "2L", "limit": "64L", "limit+size": "2L",
	"fd": "descriptor()", "list": "buffer()", "...": "0L", "outs...": "buffer()", "kept": "0L", "dir": `opendir(".")`, "file": "stream()", "file?": "stream()",
	"str": `"1"`, "str?": `"1"`, "src": `"1"`, "fmt": `"1"`, "vfmt": `"1"`, "dir?": `opendir(".")`, "mode": `"r"`, "path": "path()", "wstr": `L"1"`, "wsrc": `L"1"`, "wfmt": `L"1"`, "in": "zeros", "in?": "zeros",
	"dst": "buffer()", "bytes": "buffer()", "bytes?": "buffer()", "text": "buffer()", "wtext": "buffer()", "out": "buffer()", "out?": "buffer()", "end": "buffer()",
	"template": `strdup("madeXXXXXX")`,
}

// probesOf returns C statements that call a function: once as it should be, and once with each null that its model says is a fault.
func probesOf(name string, p page) (probes []string) {
	m, args := p.model(false), make([]string, len(p.params))
	for i, word := range p.params {
		args[i] = validArguments[word]
	}
	if name == "putenv" {
		args[0] = `strdup("A=1")`
	}
	call := func(args []string) string {
		types := make([]string, len(args))
		for i, arg := range args {
			types[i] = "__typeof__(0 ? " + arg + " : " + arg + ")"
		}
		result := [...]string{"long", "int"}[ir.Bool(m.Max != 0 && m.Max <= math.MaxInt32 || m.Min < 0 && m.Max == 0)]
		return fmt.Sprintf("((%s (*)(%s))function)(%s)", result, strings.Join(append(types, "..."), ", "), strings.Join(args, ", "))
	}
	holds, first := "1", append(slices.Clone(args), "0")[0]
	valid := slices.Clone(args)
	switch {
	case m.Min != 0 || m.Max != 0:
		holds = fmt.Sprintf("result >= %d && result <= %d", m.Min, m.Max)
	case m.Returns == ir.NotNull:
		holds = "result != 0"
	case m.Returns == ir.First:
		holds, valid[0] = "result == (long)first", "first"
	case m.ReturnsArgument():
		holds, valid[0] = fmt.Sprintf("result ? result - (long)first < 64 && result >= (long)first : %d", ir.Bool(m.Returns != ir.Within)), "first"
	}
	if valid0 := append(valid, "")[0]; valid0 != "first" {
		first = "0"
	}
	probes = append(probes, fmt.Sprintf(`PROBE("%s", "a valid call", 0, { const void *first = %s; long result = %s; _exit(!(%s)); })`, name, first, call(valid), holds))
	for i := range args {
		if with := slices.Clone(args); (m.Needs | m.Sized).Has(i) && !strings.HasSuffix(p.params[i], "fmt") { // glibc forgives a null format, and the standard does not
			with[i] = "0L"
			probes = append(probes, fmt.Sprintf(`PROBE("%s", "a null as argument %d", 1, { %s; _exit(0); })`, name, i+1, call(with)))
		}
	}
	return probes
}

// Each function runs in a process of its own, in a temporary folder.
func TestManualAgainstTheLibrary(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: the probes are written for Linux")
	}
	clang, dir := clangtest.Need(t, "clang-22"), t.TempDir()
	var probes []string
	for _, p := range manual() {
		for _, name := range p.names {
			probes = append(probes, probesOf(name, p)...)
		}
	}
	source := filepath.Join(dir, "probe.c")
	if err := os.WriteFile(source, []byte(strings.Replace(prober, "PROBES", strings.Join(probes, "\n"), 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, argv := range [][]string{{clang, "-w", "-std=gnu23", source, "-o", source + ".out", "-Wl,--no-as-needed", "-lm", "-ldl"}, {source + ".out"}} {
		command := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
		command.Dir = dir
		out, err := command.CombinedOutput()
		if t.Logf("%s", out); err != nil {
			t.Fatal(err)
		}
	}
}
