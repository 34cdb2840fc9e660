package clang

import (
	"regexp"
	"slices"
	"strings"
)

// An invocation is a command line without the wrappers that start the compiler.
type invocation struct {
	compiler string // its name, in lower case, without folder or .exe
	dir      string
	env      []string
	args     []string
}

var (
	compilerName = regexp.MustCompile(`^(?:(.+)-)?(?:gcc|g\+\+|cc|c\+\+|clang|clang\+\+|cl)(?:-?[\d.]+)?(?:-posix|-win32)?$`)
	cxxName      = regexp.MustCompile(`\+\+|cxx|icpc|icpx`)
	// architectures tells a target before a compiler's name from other prefixes, as in musl-gcc.
	architectures = anyOf(`x86_64* amd64* i386* i486* i586* i686* aarch64* arm-* armv* armeb* arm64* thumb*
		riscv* mips* powerpc* ppc* s390x* sparc* loongarch* wasm* avr msp430* m68k* hexagon* xtensa* bpf*`)
	shellOperators = anyOf(`&& || ; |`)
)

func programName(word string) string {
	return strings.TrimSuffix(strings.ToLower(baseName(word)), ".exe")
}

// unwrap finds the compiler in a command line that starts in dir. Wrappers such as ccache and distcc
// need no list: the compiler is the first word before the flags that is named like one.
func unwrap(words []string, dir string) invocation {
	call := invocation{dir: dir}
	inWrapper := false // in one that has flags of its own
	for ; len(words) > 0; words = words[1:] {
		word, name := words[0], programName(words[0])
		isFlag := strings.HasPrefix(word, "-") || strings.HasPrefix(word, "@")
		variable, _, isAssignment := strings.Cut(word, "=")
		switch {
		case isFlag && !inWrapper:
			call.args = firstCommand(words)
			return call
		case len(words) > 1 && (word == "cd" || inWrapper && (word == "chdir" || word == "-C")):
			words = words[1:]
			call.dir = absolute(call.dir, words[0])
		case len(words) > 1 && inWrapper && (word == "-u" || word == "--unset" || word == "-sdk" || word == "--sdk"):
			words = words[1:]
		case isFlag:
		case isAssignment && variable == baseName(variable):
			if slices.Contains(compilerVariables, variable) {
				call.env = append(call.env, word)
			}
		case name == "env" || name == "cmake" || name == "xcrun" || name == "libtool" || name == "time":
			inWrapper = true
		case compilerName.MatchString(name) || cxxName.MatchString(name) && !IsSource(name):
			call.compiler, call.args = name, firstCommand(words[1:])
			return call
		default:
			inWrapper = inWrapper && name == "__run_co_compile"
		}
	}
	return call
}

// firstCommand leaves out what a shell would run after the compiler.
func firstCommand(words []string) []string {
	if end := slices.IndexFunc(words, shellOperators.MatchString); end >= 0 {
		return words[:end]
	}
	return words
}

// isMSVC reports whether the flags are in the syntax of Microsoft's compiler.
func (call invocation) isMSVC() bool {
	return call.compiler == "cl" || strings.HasPrefix(call.compiler, "clang-cl") || call.compiler == "icx-cl" ||
		slices.Contains(call.args, "--driver-mode=cl")
}

// target returns the target in a cross compiler's name, or "".
func (call invocation) target() string {
	if match := compilerName.FindStringSubmatch(call.compiler); match != nil && architectures.MatchString(match[1]) {
		return match[1]
	}
	return ""
}
