package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pegaa/pegaa/analyzer"
	"github.com/pegaa/pegaa/analyzer/cache"
	"github.com/pegaa/pegaa/analyzer/config"
)

// addLoadFlags adds the flags of a command that loads a program.
func addLoadFlags(cmd *cobra.Command) {
	addClangFlag(cmd)
	addConfigFlag(cmd)
	cmd.Flags().StringArray("target", nil, "take only the program or library of a build that has this `NAME`; may be repeated")
	cmd.Flags().String("tags", "", "the build `TAGS` of Go packages, separated by commas")
	cmd.Flags().Bool("tests", false, "take in the test files of Go packages")
}

func addClangFlag(cmd *cobra.Command) {
	cmd.Flags().String("clang", "", "compile with this `PROGRAM` instead of the newest clang on PATH")
}

func addConfigFlag(cmd *cobra.Command) {
	cmd.Flags().String("config", "", "read this `FILE` instead of the nearest "+config.Name)
}

func readConfig(cmd *cobra.Command) (*config.Config, error) {
	if path, _ := cmd.Flags().GetString("config"); path != "" {
		return config.Read(path)
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return config.Find(dir)
}

// A job holds what a command needs to load a program.
type job struct {
	inputs   []string
	options  analyzer.Options
	config   *config.Config
	progress *progress
}

// splitArguments returns the inputs, and the options that the command line gives for compiling them.
func splitArguments(cmd *cobra.Command, args []string) (inputs []string, options analyzer.Options, err error) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args, options.Flags = args[:dash], args[dash:]
	}
	for _, word := range options.Flags {
		if isOwnFlag(cmd, word) {
			return nil, options, fmt.Errorf("%s: pegaa's own flags come before --; only the compiler's come after it", word)
		}
	}
	options.Clang, _ = cmd.Flags().GetString("clang")
	options.Dir, err = os.Getwd()
	return args, options, err
}

// isOwnFlag reports whether a word is a flag of a command, and none of clang's.
func isOwnFlag(cmd *cobra.Command, word string) bool {
	name, isLong := strings.CutPrefix(word, "--")
	name, _, hasValue := strings.Cut(name, "=")
	isClangs := name == "config" || name == "output" || name == "target" && hasValue
	return isLong && !isClangs && cmd.Flags().Lookup(name) != nil
}

func newJob(cmd *cobra.Command, args []string) (j *job, err error) {
	j = &job{progress: newProgress()}
	if j.inputs, j.options, err = splitArguments(cmd, args); err != nil {
		return nil, err
	} else if len(j.inputs) == 0 {
		return nil, errors.New("no input: name Go packages, as ./... does, or a build folder, sources or LLVM IR")
	}
	if j.config, err = readConfig(cmd); err != nil {
		return nil, err
	}
	j.options.Targets = cmd.Flags().Lookup("target").Value.(interface{ GetSlice() []string }).GetSlice() // GetStringArray loses an empty name
	j.options.Tags, _ = cmd.Flags().GetString("tags")
	j.options.Tests, _ = cmd.Flags().GetBool("tests")
	j.options.Budgets, j.options.Functions, j.options.Progress = j.config.Budgets, j.config.Functions, j.progress.show
	j.options.NoPrecompiling = os.Getenv("PEGAA_PRECOMPILE") == "off"
	paceCollector()
	j.options.Cache, err = openCache()
	return j, err
}

func openCache() (*cache.Cache, error) {
	megabytes, err := strconv.ParseUint(cmp.Or(os.Getenv("PEGAA_CACHE_MB"), "2048"), 10, 32)
	if err != nil {
		return nil, errors.New("PEGAA_CACHE_MB must be a number of megabytes")
	}
	dir := os.Getenv("PEGAA_CACHE")
	if home, err := os.UserCacheDir(); dir == "" && err == nil {
		dir = filepath.Join(home, "pegaa")
	}
	if dir == "" || dir == "off" {
		return nil, nil
	}
	return cache.Open(dir, analyzer.Build(), int64(megabytes)<<20), nil
}

func (j *job) close() {
	j.progress.clear()
	if err := j.options.Cache.Close(); err != nil {
		printErrors(fmt.Errorf("the cache was not written, so the next run will be no faster: %w", err))
	}
}

// ask loads the program, and lets a query write its answer. Sources that did not compile make it fail afterwards.
func (j *job) ask(cmd *cobra.Command, query func(*analyzer.Program) error) error {
	p, err := analyzer.Load(cmd.Context(), j.inputs, j.options)
	if j.close(); err != nil {
		return err
	}
	return errors.Join(p.Problems(), query(p))
}
