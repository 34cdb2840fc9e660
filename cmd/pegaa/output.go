package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// An outputFile is the file that -o names. It is empty for standard output.
type outputFile string

// check refuses, before the work is done, a file that has no folder or would replace an input.
func (o *outputFile) check(inputs []string) error {
	if *o == "-" || isStandardOutput(string(*o)) {
		*o = ""
	}
	if _, err := os.Stat(filepath.Dir(string(*o))); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: cannot write the output: there is no such folder", *o)
	}
	if file, err := os.Stat(string(*o)); err == nil && file.IsDir() {
		return fmt.Errorf("%s: cannot write the output: it is a folder", *o)
	} else if err == nil {
		for _, path := range inputs {
			for _, path := range []string{path, filepath.Join(path, "compile_commands.json")} {
				if input, err := os.Stat(path); err == nil && os.SameFile(input, file) {
					return fmt.Errorf("%s: the output would replace this input", path)
				}
			}
		}
	}
	return nil
}

func (o outputFile) write(cmd *cobra.Command, data []byte) (err error) {
	if o == "" {
		_, err = cmd.OutOrStdout().Write(data)
	} else if err = replaceFile(string(o), data); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // its path may be that of a temporary file
		}
		err = fmt.Errorf("%s: cannot write the output: %w", o, err)
	}
	return err
}

// isStandardOutput reports whether a path such as /dev/stdout leads to the file that is already
// being written, and perhaps appended to.
func isStandardOutput(path string) bool {
	file, err := os.Stat(path)
	stdout, stdoutErr := os.Stdout.Stat()
	return err == nil && stdoutErr == nil && os.SameFile(file, stdout)
}

func wantsColour() bool {
	return term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// replaceFile writes a file whole or not at all. A link stays a link, and a device or a pipe is
// written to.
func replaceFile(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return err
		}
		_, err = file.Write(data)
		return errors.Join(err, file.Close())
	}
	return maybe.WriteFile(path, data, 0o666)
}
