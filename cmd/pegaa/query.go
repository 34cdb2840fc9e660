package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pegaa/pegaa/analyzer"
)

func newCallsCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "calls FILE...",
		Short: "List dynamic calls and casts, with their targets and why",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if format != "text" && format != "dot" {
				return fmt.Errorf("unknown format %q: use text or dot", format)
			}
			p, err := load(cmd, paths, analyzer.Options{})
			if err != nil {
				return err
			}
			if format == "dot" {
				return p.Calls().WriteDOT(cmd.OutOrStdout())
			}
			return p.Calls().WriteText(cmd.OutOrStdout(), wantsColour())
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "write the list as text, or as dot for Graphviz")
	return cmd
}

func newAliasCommand() *cobra.Command {
	var at string
	cmd := &cobra.Command{
		Use:     "alias FILE... --at SOURCE:LINE NAME [NAME]",
		Short:   "Say what a variable may point to, or whether two alias, and why",
		Example: "  pegaa alias prog.ll --at prog.cpp:24 shape circle",
		RunE: func(cmd *cobra.Command, args []string) error {
			colon := strings.LastIndexByte(at, ':')
			line, err := strconv.Atoi(at[colon+1:])
			if colon < 1 || err != nil {
				return errors.New("say where the variable is, as in --at prog.cpp:24")
			}
			// A file has a dot or a slash in its name, and a variable has neither.
			files := len(args)
			for files > 1 && !strings.ContainsAny(args[files-1], `./\`) {
				files--
			}
			if n := len(args) - files; n < 1 || n > 2 {
				return errors.New("name one variable or two, after the files")
			}
			p, err := load(cmd, args[:files], analyzer.Options{KeepVariables: true})
			if err != nil {
				return err
			}
			answer, err := p.Alias(at[:colon], line, args[files:])
			if err != nil {
				return err
			}
			return answer.WriteText(cmd.OutOrStdout(), wantsColour())
		},
	}
	cmd.Flags().StringVar(&at, "at", "", "the `SOURCE:LINE` at which the variables are meant")
	return cmd
}

func newGraphCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "graph FILE...",
		Short:   "Write the program's pointer expression graph, in a form that solve reads",
		Example: "  pegaa graph prog.ll | pegaa solve --bidirectional -",
		RunE: func(cmd *cobra.Command, paths []string) error {
			p, err := load(cmd, paths, analyzer.Options{KeepGraph: true})
			if err != nil {
				return err
			}
			return p.WriteGraph(cmd.OutOrStdout())
		},
	}
}
