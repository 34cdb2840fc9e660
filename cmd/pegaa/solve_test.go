package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestSolveScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/solve", RequireExplicitExec: true})
}

func runSolveOn(ctx context.Context, in io.Reader, out io.Writer, args ...string) error {
	cmd := newRootCommand()
	cmd.SetArgs(append([]string{"solve", "--bidirectional", "-"}, args...))
	cmd.SetIn(in)
	cmd.SetOut(out)
	return cmd.ExecuteContext(ctx)
}

func TestSolveStopsWaitingForInputWhenInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	in, typed := io.Pipe()
	t.Cleanup(func() { _ = typed.Close() })
	go func() {
		_, _ = io.WriteString(typed, "p q d\n")
		interrupt()
	}()
	if err := runSolveOn(ctx, in, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

// The graph has ten billion pairs, so this ends only if they are streamed.
func TestSolveStreamsPairsUntilWritingFails(t *testing.T) {
	var graph strings.Builder
	for i := range 100000 {
		fmt.Fprintf(&graph, "p x%d d\n", i)
	}
	for _, args := range [][]string{{"--print-aliases"}, {"--print-aliases", "--json-stats"}} {
		pager, out := io.Pipe()
		go func() {
			_, _ = io.CopyN(io.Discard, pager, 1<<20)
			_ = pager.Close()
		}()
		if err := runSolveOn(t.Context(), strings.NewReader(graph.String()), out, args...); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%v: got %v, want the error of the closed pipe", args, err)
		}
	}
}
