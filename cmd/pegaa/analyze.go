package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pegaa/pegaa/analyzer"
)

type analyzeFlags struct {
	reportFlags
	possible, stats bool
	shard           string
}

func newAnalyzeCommand() *cobra.Command {
	var flags analyzeFlags
	cmd := &cobra.Command{
		Use:   "analyze INPUT... [-- FLAGS]",
		Short: "Find bugs in C, C++ or Go",
		Long: `Find bugs. The inputs are patterns of Go packages or any of these:

  compile_commands.json, or the folder that has it
  C and C++ sources, with the compiler's flags after --
  LLVM IR, as text (.ll) or bitcode (.bc), best compiled with -g and without -O
  archives of bitcode, and units from 'pegaa lift'

They are linked into programs as the build would link them. A source that is named with its database is all
that is checked, and flags after -- are added to those of a database.

The exit code is 0 if no new error was found, 3 if one was, and 1 if an input could not be read or compiled.`,
		Example: `  pegaa analyze build/
  pegaa analyze build/ --target server
  pegaa analyze src/*.cpp -- -std=c++20 -Iinclude
  pegaa analyze ./... --baseline pegaa.sarif`,
		RunE: flags.run,
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&flags.possible, "possible", false, "also list what could be neither proved nor refuted")
	cmd.Flags().BoolVar(&flags.stats, "stats", false, "print the time per stage, and what was unknown or cut short")
	cmd.Flags().StringVar(&flags.shard, "shard", "", "do only part `I/N` of the search, for 'pegaa merge'")
	return cmd
}

// maxShards is far more than there is work for.
const maxShards = 1000

func (flags *analyzeFlags) search(cmd *cobra.Command) (s analyzer.Search, err error) {
	if s.Possible = flags.possible; flags.shard == "" {
		return s, nil
	}
	_, _ = fmt.Sscanf(flags.shard, "%d/%d", &s.Shard, &s.Shards)
	if fmt.Sprintf("%d/%d", s.Shard, s.Shards) != flags.shard || s.Shard < 1 || s.Shard > s.Shards || s.Shards > maxShards {
		return s, fmt.Errorf("--shard %s: write I/N, with I from 1 to N and N at most %d", flags.shard, maxShards)
	}
	if !cmd.Flags().Changed("format") {
		flags.format = "json"
	} else if flags.format != "json" && flags.format != "sarif" {
		return s, errors.New("a shard is written as json or sarif; 'pegaa merge' writes the other formats")
	}
	return s, nil
}

func (flags *analyzeFlags) run(cmd *cobra.Command, args []string) error {
	search, err := flags.search(cmd)
	if err != nil {
		return err
	}
	j, err := newJob(cmd, args)
	if err != nil {
		return err
	}
	defer j.close()
	if err := flags.prepare(cmd, j.inputs, j.config); err != nil {
		return err
	}
	outcome, err := analyzer.Check(cmd.Context(), j.inputs, j.options, search, !flags.stats)
	if j.progress.clear(); err != nil {
		return err
	}
	if outcome.Problems != nil {
		printErrors(outcome.Problems)
	}
	if flags.stats {
		if err := outcome.Stats.Write(cmd.ErrOrStderr()); err != nil {
			return err
		}
	}
	return flags.deliver(cmd, outcome.Report, j.config)
}
