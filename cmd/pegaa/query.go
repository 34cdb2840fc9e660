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
		Use:   "calls INPUT...",
		Short: "List dynamic calls and casts, with their targets and why",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if format != "text" && format != "dot" {
				return fmt.Errorf("unknown format %q: use text or dot", format)
			}
			j, err := newJob(cmd, paths)
			if err != nil {
				return err
			}
			return j.ask(cmd, func(p *analyzer.Program) error {
				if format == "dot" {
					return p.Calls().WriteDOT(cmd.OutOrStdout())
				}
				return p.Calls().WriteText(cmd.OutOrStdout(), wantsColour())
			})
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "write the list as text, or as dot for Graphviz")
	return cmd
}

func newAliasCommand() *cobra.Command {
	var at string
	cmd := &cobra.Command{
		Use:     "alias INPUT... --at SOURCE:LINE NAME [NAME]",
		Short:   "Say what a variable may point to, or whether two alias, and why",
		Example: "  pegaa alias prog.ll --at prog.cpp:24 shape circle",
		RunE: func(cmd *cobra.Command, args []string) error {
			colon := strings.LastIndexByte(at, ':')
			line, err := strconv.Atoi(at[colon+1:])
			if colon < 1 || err != nil {
				return errors.New("say where the variable is, as in --at prog.cpp:24")
			}
			j, err := newJob(cmd, args)
			if err != nil {
				return err
			}
			// An input has a dot or a slash in its name, and a variable has neither.
			files := len(j.inputs)
			for files > 1 && !strings.ContainsAny(j.inputs[files-1], `./\`) {
				files--
			}
			names := j.inputs[files:]
			if j.inputs, j.options.KeepVariables = j.inputs[:files], true; len(names) < 1 || len(names) > 2 {
				return errors.New("name one variable or two, after the files")
			}
			return j.ask(cmd, func(p *analyzer.Program) error {
				answer, err := p.Alias(at[:colon], line, names)
				if err != nil {
					return err
				}
				return answer.WriteText(cmd.OutOrStdout(), wantsColour())
			})
		},
	}
	cmd.Flags().StringVar(&at, "at", "", "the `SOURCE:LINE` at which the variables are meant")
	return cmd
}

func newGraphCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "graph INPUT...",
		Short:   "Write the program's pointer expression graph, in a form that solve reads",
		Example: "  pegaa graph prog.ll | pegaa solve --bidirectional -",
		RunE: func(cmd *cobra.Command, paths []string) error {
			j, err := newJob(cmd, paths)
			if err != nil {
				return err
			}
			j.options.KeepGraph = true
			return j.ask(cmd, func(p *analyzer.Program) error { return p.WriteGraph(cmd.OutOrStdout()) })
		},
	}
}
