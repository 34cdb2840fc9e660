package clang

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// A Compiler is an installed clang.
type Compiler struct {
	path     string // absolute
	rejected rejections
}

// compilerVariables are the environment variables that change what clang makes of a source.
var compilerVariables = []string{
	"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "CLANG_NO_DEFAULT_CONFIG",
	"SDKROOT", "DEVELOPER_DIR", "TOOLCHAINS", "MACOSX_DEPLOYMENT_TARGET", "IPHONEOS_DEPLOYMENT_TARGET",
	"INCLUDE", "EXTERNAL_INCLUDE", "VCINSTALLDIR", "VCToolsInstallDir",
	"NIX_CFLAGS_COMPILE",
}

var gccName = anyOf(`gcc gcc-* *-gcc *-gcc-* g++ g++-* *-g++ *-g++-*`)

// FindCompiler returns the clang with the given name or path, or for "" the newest on PATH. It runs
// no process.
func FindCompiler(name string) (*Compiler, error) {
	const remedy = "install clang 14 or newer (Debian: apt install clang; macOS: xcode-select --install; Windows: winget install LLVM.LLVM)"
	if name == "" {
		for _, t := range findTools() {
			if t.isClang {
				return &Compiler{path: t.path}, nil
			}
		}
		return nil, errors.New("compiling C and C++ needs clang, and none is on PATH; " + remedy)
	}
	if gccName.MatchString(programName(name)) {
		return nil, fmt.Errorf("%s: GCC cannot write LLVM IR, though a project built with it can be analysed; %s", name, remedy)
	}
	path, err := exec.LookPath(name)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if execErr, ok := errors.AsType[*exec.Error](err); ok {
		err = execErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%w; %s", describe(name, err), remedy)
	}
	return &Compiler{path: path}, nil
}

// Identity returns a text that changes when the binary does, or the flags that it always gets, or an
// environment variable that affects it. It runs no process.
func (c *Compiler) Identity() string {
	// The name counts too: clang takes a target from it.
	parts := []string{c.path, followLinks(c.path)}
	if info, err := os.Stat(c.path); err == nil { // otherwise Compile says what is wrong
		parts = append(parts, fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
	}
	for _, name := range compilerVariables {
		if value, ok := os.LookupEnv(name); ok {
			parts = append(parts, name+"="+value)
		}
	}
	return fmt.Sprintf("%q %q", parts, fixedFlags)
}
