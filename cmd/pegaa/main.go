package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pegaa/pegaa/analyzer/report"
)

// Exit codes.
const (
	exitClean       = 0
	exitFailure     = 1
	exitFindings    = 3
	exitInterrupted = 130
)

// errFindings ends a command that has reported errors in the analysed program.
var errFindings = errors.New("errors were found")

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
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
	fmt.Fprintln(os.Stderr, "pegaa:", report.Printable(strings.Join(strings.Fields(err.Error()), " ")))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "pegaa",
		Short:         "Find bugs in C and C++, each with the path that proves it",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newAnalyzeCommand())
	root.AddCommand(newSolveCommand())
	return root
}
