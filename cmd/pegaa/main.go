package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/pegaa/pegaa/analyzer"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/vet"
)

// Exit codes.
const (
	exitClean       = 0
	exitFailure     = 1
	exitFindings    = 3
	exitInterrupted = 130
)

// interruptGrace is how long a command has to end by itself after Ctrl-C.
const interruptGrace = 300 * time.Millisecond

// errFindings ends a command that has reported errors in the analysed program.
var errFindings = errors.New("errors were found")

func main() { os.Exit(run()) }

func run() int {
	if isVetCall(os.Args[1:]) {
		unitchecker.Main(vet.Analyzer)
	}
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // listening would undo nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	// A command that waits for input, or is in the middle of a long step, does not see Ctrl-C.
	defer context.AfterFunc(ctx, func() {
		time.Sleep(interruptGrace)
		os.Exit(exitInterrupted)
	})()
	switch err := newRootCommand().ExecuteContext(ctx); {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	case ctx.Err() != nil:
		return exitInterrupted
	default:
		printErrors(err)
		return exitFailure
	}
}

// printErrors gives each of several joined errors its own line.
func printErrors(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			printErrors(err)
		}
		return
	}
	// What a compiler has said is quoted on indented lines, which stay apart.
	for i, line := range strings.Split(strings.TrimSpace(err.Error()), "\n  ") {
		line = strings.NewReplacer("\n\n", " ", "\n\t", " ", "\n", " ").Replace(line)
		fmt.Fprintln(os.Stderr, "pegaa:", strings.Repeat("  ", min(i, 1))+report.Printable(line))
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "pegaa",
		Short:         "Find bugs in C, C++ and Go, by following pointers across the whole program",
		Version:       analyzer.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, cmd := range []*cobra.Command{newAnalyzeCommand(), newCallsCommand(), newAliasCommand(), newGraphCommand()} {
		addLoadFlags(cmd)
		root.AddCommand(cmd)
	}
	root.AddCommand(newExplainCommand(), newLiftCommand(), newMergeCommand(), newSolveCommand(), &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "pegaa version", root.Version)
			return err
		},
	})
	return root
}
