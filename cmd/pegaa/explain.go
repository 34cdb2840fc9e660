package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pegaa/pegaa/analyzer/rule"
)

// helpWidth is the column at which the description of a rule is wrapped.
const helpWidth = 80

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [RULE]",
		Short: "Describe a rule, with an example and its fix",
		Long:  "Describe a rule, with a faulty example and its fix. Without a rule, list them all.",
		Example: `  pegaa explain
  pegaa explain null-deref-after-cast`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRule,
		RunE:              runExplain,
	}
}

func runExplain(cmd *cobra.Command, args []string) (err error) {
	var text string
	if len(args) == 0 {
		text = listRules()
	} else if text, err = explainRule(args[0]); err != nil {
		return err
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}

func completeRule(_ *cobra.Command, args []string, prefix string) (completions []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, r := range rule.All() {
		if len(args) == 0 && strings.HasPrefix(r.ID, prefix) {
			completions = append(completions, cobra.CompletionWithDesc(r.ID, r.Summary))
		}
	}
	return completions, cobra.ShellCompDirectiveNoFileComp
}

func listRules() (text string) {
	widest := 0
	for _, r := range rule.All() {
		widest = max(widest, len(r.ID))
	}
	for _, r := range rule.All() {
		text += fmt.Sprintf("%-*s  %s\n", widest, r.ID, r.Summary)
	}
	return text
}

func explainRule(id string) (string, error) {
	var ids []string
	for _, r := range rule.All() {
		ids = append(ids, r.ID)
	}
	i := slices.Index(ids, id)
	if i < 0 {
		return "", fmt.Errorf("unknown rule %q: use one of %s", id, strings.Join(ids, ", "))
	}
	r := rule.All()[i]
	text := wrapHelp(r.ID+": "+r.Summary) + "\n" + wrapHelp(r.Help)
	for _, e := range r.Examples() {
		text += fmt.Sprintf("\nFaulty, in %s:\n\n%s\nFixed:\n\n%s", e.Language, indentExample(e.Faulty), indentExample(e.Fixed))
	}
	return text, nil
}

func wrapHelp(paragraph string) string {
	var lines []string
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= helpWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// indentExample also expands tabs, whose stops the indent would shift.
func indentExample(source string) (text string) {
	for line := range strings.Lines(source) {
		if line != "\n" {
			text += "    "
		}
		text += strings.ReplaceAll(line, "\t", "    ")
	}
	return text
}
