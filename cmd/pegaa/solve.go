package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pegaa/pegaa/solver"
	"github.com/pegaa/pegaa/solver/graphfile"
)

// solveFlags are the flags of pegaa solve as they were typed.
type solveFlags struct {
	graphs, queries  []string
	engine, relation string
	job              solveJob
}

// A solveJob is a checked command line.
type solveJob struct {
	path         string
	reading      graphfile.Options
	solving      solver.Options
	relation     solver.Relation
	query        string
	printAliases bool
	asJSON       bool
}

func newSolveCommand() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve [flags] GRAPH",
		Short: "Compute the memory and value aliases of a graph file",
		Long: `Compute all memory and value aliases of a pointer expression graph.

GRAPH is a text, DOT or JSON file, gzipped or not, or - for standard input.
As text it has one "source target label" edge a line. An a edge goes from y to
x for x = y, and a d edge from e to *e; abar and dbar are their reverses.

The flags and the output are those of lotus-cfl-subcubic-aa.`,
		Example: `  pegaa solve program.peg.gz --bidirectional
  pegaa solve figure4.graph --query 'a,*d' --json-stats
  pegaa solve figure4.graph --memory-only --print-aliases`,
		RunE: func(cmd *cobra.Command, args []string) error {
			job, err := f.check(args)
			if err != nil {
				return err
			}
			postponeFirstCollection()
			// Waiting for a pipe or a terminal must not outlast an interrupt.
			ctx, done := cmd.Context(), make(chan error, 1)
			go func() { done <- job.run(ctx, cmd.InOrStdin(), cmd.OutOrStdout()) }()
			select {
			case err := <-done:
				return err
			case <-ctx.Done():
				return ctx.Err()
			}
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.graphs, "graph", nil, "read the graph from `FILE`, instead of an argument")
	flags.BoolVar(&f.job.reading.Bidirectional, "bidirectional", false, "supply the reverse of every edge")
	flags.StringVar(&f.engine, "engine", "", "solve with `ENGINE`: origins (the default) or subcubic")
	flags.BoolVar(&f.job.solving.MemoryOnly, "memory-only", false, "leave out value aliases")
	flags.BoolVar(&f.job.solving.NoFastSets, "no-fast-sets", false, "use the subcubic engine, and test candidates one by one")
	flags.BoolVar(&f.job.solving.NoComponents, "no-components", false, "solve the graph in one piece")
	flags.StringVar(&f.relation, "relation", "", "query and print `RELATION`: value (the default) or memory")
	flags.StringArrayVar(&f.queries, "query", nil, "say whether the vertices `LHS,RHS` are aliases")
	flags.BoolVar(&f.job.printAliases, "print-aliases", false, "list all pairs of the relation, sorted by name")
	flags.BoolVar(&f.job.asJSON, "json-stats", false, "write everything as one JSON object")
	return cmd
}

func (f *solveFlags) check(args []string) (solveJob, error) {
	job := f.job
	switch paths := append(f.graphs, args...); {
	case len(paths) == 0 || paths[0] == "":
		return job, errors.New("no graph given: name a file, or - for standard input")
	case len(paths) > 1:
		return job, fmt.Errorf("more than one graph given: %q", paths)
	default:
		job.path = paths[0]
	}

	switch {
	case len(f.queries) > 1:
		return job, errors.New("--query may be given only once; use --print-aliases for many pairs")
	case len(f.queries) == 0:
	case !strings.Contains(f.queries[0], ","):
		return job, fmt.Errorf("--query %q: want two vertex names, as LHS,RHS", f.queries[0])
	default:
		job.query = f.queries[0]
	}

	switch {
	case f.engine == solver.Subcubic.String(), f.engine == "" && job.solving.NoFastSets:
		job.solving.Engine = solver.Subcubic
	case f.engine != "" && f.engine != solver.Origins.String():
		return job, fmt.Errorf("unknown engine %q: want origins or subcubic", f.engine)
	case job.solving.NoFastSets:
		return job, errors.New("--no-fast-sets is a mode of the subcubic engine; leave out --engine origins")
	}

	switch {
	case f.relation == solver.Memory.String(), f.relation == "" && job.solving.MemoryOnly:
		job.relation = solver.Memory
	case f.relation != "" && f.relation != solver.Value.String():
		return job, fmt.Errorf("unknown relation %q: want memory or value", f.relation)
	case job.solving.MemoryOnly:
		return job, errors.New("--relation value needs value aliases; leave out --memory-only")
	}
	return job, nil
}

func (job solveJob) run(ctx context.Context, stdin io.Reader, stdout io.Writer) error {
	file, err := job.read(stdin)
	if err != nil {
		return err
	}
	out := solveReport{solveJob: job, file: file}
	if job.query != "" {
		// Before solving, so that a mistyped name costs no time.
		if out.lhs, out.rhs, err = findQueryVertices(file, job.query); err != nil {
			return err
		}
	}
	if out.result, err = solver.Solve(ctx, &file.Graph, job.solving); err != nil {
		return err
	}
	return out.write(ctx, stdout)
}

func (job solveJob) read(stdin io.Reader) (*graphfile.File, error) {
	if job.path == "-" {
		return graphfile.Read(stdin, "<stdin>", job.reading)
	}
	in, err := os.Open(job.path)
	if err != nil {
		return nil, err
	}
	file, err := graphfile.Read(in, job.path, job.reading)
	return file, errors.Join(err, in.Close())
}

// findQueryVertices tries each comma, since names in DOT and JSON may have some.
func findQueryVertices(file *graphfile.File, query string) (lhs, rhs solver.Vertex, err error) {
	readings, unknown := 0, ""
	for i, c := range query {
		if c != ',' {
			continue
		}
		u, hasLeft := file.Lookup(query[:i])
		v, hasRight := file.Lookup(query[i+1:])
		switch {
		case hasLeft && hasRight:
			lhs, rhs = u, v
			readings++
		case hasLeft:
			unknown = query[i+1:]
		case hasRight || unknown == "":
			unknown = query[:i]
		}
	}
	switch readings {
	case 0:
		return 0, 0, fmt.Errorf("--query %q: the graph has no vertex named %q", query, unknown)
	case 1:
		return lhs, rhs, nil
	}
	return 0, 0, fmt.Errorf("--query %q: more than one comma splits it into two vertex names", query)
}
