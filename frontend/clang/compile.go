package clang

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	maxErrorLines = 5
	// Windows takes 32,767 characters, with quotes. Longer commands go through a response file.
	maxCommandBytes = 16_000
)

// fixedFlags follow those of the command, and so override them.
var fixedFlags = []string{
	"-w", "-Wno-everything", // the second for the warnings that are errors by default, but not to GCC
	"--driver-mode=gcc", // -x gives the language, whichever name clang was found under
	"-S", "-emit-llvm", "-o", "-", "-g", "-O0", "-fno-discard-value-names",
	"-fno-crash-diagnostics", "-fno-color-diagnostics", "-fno-caret-diagnostics",
	// The text must not depend on the clock.
	`-D__DATE__="Jan  1 1970"`, `-D__TIME__="00:00:00"`, `-D__TIMESTAMP__="Thu Jan  1 00:00:00 1970"`,
}

// withoutPasses keeps even those functions whole that must always be inlined. A unit with coroutines cannot have it, since a pass gives them their frames.
var withoutPasses = []string{"-Xclang", "-disable-llvm-passes"}

// driverVariables make clang rewrite its flags or write logs.
var driverVariables = anyOf(`CCC_* CC_PRINT_* CC_LOG_* RC_DEBUG_* FORCE_CLANG_DIAGNOSTICS_CRASH=*`)

// Compile returns the textual IR of a source, and what was read for it. It is safe for concurrent use.
func (c *Compiler) Compile(ctx context.Context, command Command) (text []byte, read *Read, err error) {
	text, read, err = c.compile(ctx, command, "-MD")
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", command.File, err)
	}
	return text, read, nil
}

// Trace returns the [Read.Trace] that compiling a source would give now. It only preprocesses it.
func (c *Compiler) Trace(ctx context.Context, command Command) (string, error) {
	_, read, err := c.compile(ctx, command, "-M")
	if err != nil {
		return "", err
	}
	return read.Trace(), nil
}

func temporaryFolder() (string, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err == nil {
		temp, err = os.MkdirTemp(temp, "pegaa-")
	}
	if err != nil {
		return "", fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	return temp, nil
}

// compile takes the flag that asks for a depfile, beside the output or in its place, and any that have the last word.
func (c *Compiler) compile(ctx context.Context, command Command, listFlag string, last ...string) (text []byte, read *Read, err error) {
	if command.Fault != "" {
		return nil, nil, errors.New(command.Fault)
	}
	if _, err := os.Stat(command.Dir); err != nil { // exec would blame the compiler
		return nil, nil, fmt.Errorf("cannot compile it in %w", describe(command.Dir, err))
	}
	if _, err := os.Stat(command.File); errors.Is(err, fs.ErrNotExist) {
		return nil, nil, errors.New("no such file; if it is generated, build it first")
	}
	temp, err := temporaryFolder()
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(temp)) }()

	depfile := filepath.Join(temp, "inputs.d")
	ending := slices.Concat(fixedFlags, last, []string{"-v", listFlag, "-MT", depfileTarget, "-MF", depfile, command.File})
	flags := splitFlags(splitOptions(command.Args))
	var messages string
	for args, passes := c.rejected.without(flags), withoutPasses; ; {
		text, messages, err = c.run(ctx, command, slices.Concat(args, passes, ending), temp)
		if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
		if err == nil && passes != nil && bytes.Contains(text, []byte("\ndeclare token @llvm.coro.id(")) {
			passes = nil
			continue
		} else if err == nil {
			break
		}
		c.rejected.learn(flags, messages)
		fewer := c.rejected.without(flags)
		if len(fewer) == len(args) {
			return nil, nil, c.failure(messages, err)
		}
		args = fewer
	}
	rule, err := os.ReadFile(depfile)
	if err != nil {
		return nil, nil, fmt.Errorf("%s did not list the files that it read; is it clang?", c.path)
	}
	return text, newRead(command, parseDepfile(string(rule)), messages), nil
}

// run runs clang once. It may write in the folder temp.
func (c *Compiler) run(ctx context.Context, command Command, args []string, temp string) (text []byte, messages string, err error) {
	if response := responseText(args); len(response) > maxCommandBytes {
		path := filepath.Join(temp, "flags.rsp")
		if err := os.WriteFile(path, response, 0o600); err != nil {
			return nil, "", err
		}
		args = []string{"--rsp-quoting=posix", "@" + path}
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, c.path, args...)
	cmd.Dir, cmd.Stderr = command.Dir, &stderr
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), driverVariables.MatchString), command.Env...)
	cmd.WaitDelay = 5 * time.Second // if clang is a script, its children hold the pipes
	killChildrenToo(cmd)
	text, err = cmd.Output()
	return text, stderr.String(), err
}

// failure quotes clang's first errors, or whatever it said if it named none.
func (c *Compiler) failure(messages string, err error) error {
	if _, rest, ok := strings.Cut(messages, searchListEnd); ok {
		messages = rest
	}
	lines := splitLines(messages)
	if errorLines := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.Contains(line, "error: ") }); len(errorLines) > 0 {
		lines = errorLines
	}
	quote := strings.Join(lines[:min(len(lines), maxErrorLines)], "\n  ")
	return fmt.Errorf("%s cannot compile it:\n  %s", filepath.Base(c.path), cmp.Or(quote, err.Error()))
}

func splitLines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}
