package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pegaa/pegaa/analyzer"
)

func newCallsCommand() *cobra.Command {
	var format string
	var filter analyzer.CallFilter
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
				calls, err := p.SelectCalls(filter)
				if err != nil {
					return err
				} else if format == "dot" {
					return calls.WriteDOT(cmd.OutOrStdout())
				}
				return calls.WriteText(cmd.OutOrStdout(), wantsColour())
			})
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "write the list as text, or as dot for Graphviz")
	cmd.Flags().StringArrayVar(&filter.Files, "file", nil, "list only those in this `SOURCE` or folder; may be repeated")
	cmd.Flags().StringArrayVar(&filter.Functions, "function", nil, "list only those in the function, class or namespace with this `NAME`; may be repeated")
	return cmd
}

func newAliasCommand() *cobra.Command {
	var at string
	cmd := &cobra.Command{
		Use:     "alias INPUT... --at SOURCE:LINE POINTER [POINTER]",
		Short:   "Say what a variable or a member may point to, or whether two alias, and why",
		Example: "  pegaa alias prog.ll --at prog.cpp:24 shape circle\n  pegaa alias build --at list.c:80 'node->next' list.head",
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
			expressions, err := takeExpressions(j)
			if err != nil {
				return err
			}
			j.options.KeepVariables = true
			return j.ask(cmd, func(p *analyzer.Program) error {
				answer, err := p.Alias(cmd.Context(), at[:colon], line, expressions)
				if missing, ok := errors.AsType[analyzer.NoVariableError](err); ok && fileLike.MatchString(missing.Text) {
					return fmt.Errorf("%w, nor a file '%s'", err, missing.Text)
				} else if err != nil {
					return err
				}
				return answer.WriteText(cmd.OutOrStdout(), wantsColour())
			})
		},
	}
	cmd.Flags().StringVar(&at, "at", "", "the `SOURCE:LINE` at which the variables are meant")
	return cmd
}

// fileLike matches an expression that may have been meant as the name of a file.
var fileLike = regexp.MustCompile(`^\w+(\.\w+)+$`)

// takeExpressions takes what alias is asked about from the end of the inputs.
func takeExpressions(j *job) (expressions []analyzer.Expression, err error) {
	files := len(j.inputs)
	for files > 1 && !isInput(j.inputs[files-1]) {
		files--
	}
	texts := j.inputs[files:]
	if j.inputs = j.inputs[:files]; len(texts) == 0 {
		return nil, errors.New("name one variable or two, after the files; put one in parentheses if a file has its name")
	} else if len(texts) > 2 {
		return nil, fmt.Errorf("name one variable or two, after the files; these are not files: %s", strings.Join(texts, ", "))
	}
	for _, text := range texts {
		e, err := analyzer.ParseExpression(text)
		if err != nil {
			return nil, err
		}
		expressions = append(expressions, e)
	}
	return expressions, nil
}

// isInput tells an input from an expression. A plain name is a variable even if a folder has it, and
// one with a dot is a member unless a file has it.
func isInput(arg string) bool {
	_, err := os.Stat(arg)
	return strings.ContainsAny(arg, `/\`) || arg == "-" || strings.HasSuffix(arg, "...") || strings.Contains(arg, ".") && err == nil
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
