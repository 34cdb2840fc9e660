package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/pegaa/pegaa/analyzer"
	"github.com/pegaa/pegaa/analyzer/report"
)

type analyzeFlags struct {
	format, output  string
	possible, stats bool
}

func newAnalyzeCommand() *cobra.Command {
	var flags analyzeFlags
	cmd := &cobra.Command{
		Use:   "analyze FILE...",
		Short: "Find bugs in LLVM IR",
		Long: `Find bugs in LLVM IR. The files, text (.ll) or bitcode (.bc), are linked as one program.

Compile with -g to get positions in the source, and without optimisation, which
deletes the very bugs that are looked for.

The exit code is 0 if no error was found, 3 if one was, and 1 if a file could not be read.`,
		Example: `  clang++ -g -S -emit-llvm prog.cpp
  pegaa analyze prog.ll`,
		RunE: flags.run,
	}
	cmd.Flags().StringVar(&flags.format, "format", "text", "write the report as text or sarif")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write the report to `FILE`")
	cmd.Flags().BoolVar(&flags.possible, "possible", false, "also list what could be neither proved nor refuted")
	cmd.Flags().BoolVar(&flags.stats, "stats", false, "print the time per stage, and what was unknown or cut short")
	return cmd
}

func (flags *analyzeFlags) run(cmd *cobra.Command, paths []string) error {
	if flags.format != "text" && flags.format != "html" && flags.format != "sarif" {
		return fmt.Errorf("unknown format %q: use text or sarif", flags.format)
	}
	if flags.output == "-" || isStandardOutput(flags.output) {
		flags.output = ""
	}
	if err := flags.checkOutput(paths); err != nil {
		return err
	}
	p, err := load(cmd, paths, analyzer.Options{})
	if err != nil {
		return err
	}
	r, stats, err := p.Analyze(cmd.Context(), flags.possible)
	if err != nil {
		return err
	}
	if err := flags.write(cmd, r); err != nil {
		return err
	}
	if flags.stats {
		if err := stats.Write(cmd.ErrOrStderr()); err != nil {
			return err
		}
	}
	if r.Count(report.Error) > 0 {
		return errFindings
	}
	return nil
}

func load(cmd *cobra.Command, paths []string, options analyzer.Options) (p *analyzer.Program, err error) {
	if len(paths) == 0 {
		return nil, errors.New("no input: name Go packages, as ./... does, or the .ll or .bc files of the program")
	}
	options.Tags, _ = cmd.Flags().GetString("tags")
	options.Tests, _ = cmd.Flags().GetBool("tests")
	if options.Dir, err = os.Getwd(); err != nil {
		return nil, err
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(150) // most of the heap lives to the end, so each collection gains little
	}
	return analyzer.Load(cmd.Context(), paths, options)
}

// isStandardOutput reports whether a path such as /dev/stdout leads to the file that is already
// being written, and perhaps appended to.
func isStandardOutput(path string) bool {
	file, err := os.Stat(path)
	stdout, stdoutErr := os.Stdout.Stat()
	return err == nil && stdoutErr == nil && os.SameFile(file, stdout)
}

// checkOutput refuses, before the work is done, a report that has no folder or would replace an input.
func (flags *analyzeFlags) checkOutput(paths []string) error {
	if _, err := os.Stat(filepath.Dir(flags.output)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: cannot write the report: there is no such folder", flags.output)
	}
	if output, err := os.Stat(flags.output); err == nil {
		for _, path := range paths {
			if input, err := os.Stat(path); err == nil && os.SameFile(input, output) {
				return fmt.Errorf("%s: the report would replace this input", path)
			}
		}
	}
	return nil
}

func (flags *analyzeFlags) write(cmd *cobra.Command, r *report.Report) (err error) {
	var out bytes.Buffer
	if flags.format == "html" {
		err = r.WriteHTML(&out)
	} else if flags.format == "sarif" {
		err = r.WriteSARIF(&out)
	} else {
		err = r.WriteText(&out, flags.output == "" && wantsColour())
	}
	switch {
	case err != nil:
	case flags.output == "":
		_, err = out.WriteTo(cmd.OutOrStdout())
	default:
		if err = replaceFile(flags.output, out.Bytes()); err != nil {
			err = fmt.Errorf("%s: cannot write the report: %w", flags.output, err)
		}
	}
	return err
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
