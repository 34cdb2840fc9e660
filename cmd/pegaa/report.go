package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pegaa/pegaa/analyzer"
	"github.com/pegaa/pegaa/analyzer/changes"
	"github.com/pegaa/pegaa/analyzer/config"
	"github.com/pegaa/pegaa/analyzer/report"
)

// reportFlags say what becomes of the findings, of one run or of merged shards.
type reportFlags struct {
	format, baselinePath, failOn, since string
	output                              outputFile
	baseline                            *report.Baseline
	changed                             *changes.Set
}

var (
	formats    = []string{"text", "json", "sarif", "github", "gitlab", "html"}
	thresholds = []string{"error", "warning", "never"}
)

func either(words []string) string {
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

func (flags *reportFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&flags.format, "format", "text", "write the report as "+either(formats))
	cmd.Flags().StringVarP((*string)(&flags.output), "output", "o", "", "write the report to `FILE`")
	cmd.Flags().StringVar(&flags.baselinePath, "baseline", "", "accept the findings in `FILE`, the SARIF of an earlier run")
	cmd.Flags().StringVar(&flags.since, "since", "", "report only findings with a step on or beside a line changed since the git revision `REV`")
	cmd.Flags().StringVar(&flags.failOn, "fail-on", "error", "the least new finding that gives exit code 3: "+either(thresholds))
	for name, words := range map[string][]string{"format": formats, "fail-on": thresholds} {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)) // the flags exist
	}
}

// prepare finds what is wrong with the flags before the work is done.
func (flags *reportFlags) prepare(cmd *cobra.Command, inputs []string, c *config.Config) (err error) {
	inputs = append(slices.Clip(inputs), c.Path())
	if !slices.Contains(formats, flags.format) {
		return fmt.Errorf("unknown format %q: use %s", flags.format, either(formats))
	} else if !slices.Contains(thresholds, flags.failOn) {
		return fmt.Errorf("--fail-on %s: use %s", flags.failOn, either(thresholds))
	}
	if flags.baselinePath != "" {
		if flags.baseline, err = report.ReadBaseline(flags.baselinePath); err != nil {
			return err
		}
		if flags.format != "sarif" { // which would be the next baseline
			inputs = append(inputs, flags.baselinePath)
		}
	}
	if cmd.Flags().Changed("since") { // an empty one is a variable that was not set
		dir, err := os.Getwd()
		if err == nil {
			flags.changed, err = changes.Since(cmd.Context(), dir, flags.since)
		}
		if err != nil {
			return fmt.Errorf("--since %q: %w", flags.since, err)
		}
	}
	return flags.output.check(inputs)
}

// leaveOutUnchanged takes out the findings that no change has to do with.
func (flags *reportFlags) leaveOutUnchanged(r *report.Report) {
	r.Unchanged = r.Narrow(func(at report.Location) bool { return flags.changed.Has(at.File, at.Line) })
	if flags.changed.Note != "" {
		r.Notes = append(r.Notes, flags.changed.Note)
	}
}

// deliver applies what the team has said about findings, writes the report, and returns the error for the exit code.
func (flags *reportFlags) deliver(cmd *cobra.Command, r *report.Report, c *config.Config) error {
	if err := flags.output.check(r.Files); err != nil { // a database names sources too
		return err
	}
	r.SetAside(c.Excludes)
	if r.Suppress(); r.Shard != nil { // a comment may be for a finding of another shard
		r.Notes = slices.DeleteFunc(r.Notes, func(note string) bool { return strings.Contains(note, "is unused") })
	}
	c.Apply(r)
	if flags.baseline != nil {
		r.Compare(flags.baseline)
	} else if flags.format == "sarif" {
		r.Identify()
	}
	if flags.changed != nil {
		flags.leaveOutUnchanged(r)
	}
	r.Group()
	r.SetFingerprints()
	var out bytes.Buffer
	err := map[string]func(io.Writer) error{
		"text": func(w io.Writer) error { return r.WriteText(w, flags.output == "" && wantsColour()) },
		"json": r.WriteJSON, "sarif": r.WriteSARIF, "github": r.WriteGitHub, "gitlab": r.WriteGitLab, "html": r.WriteHTML,
	}[flags.format](&out)
	if err == nil {
		err = flags.output.write(cmd, out.Bytes())
	}
	switch {
	case err != nil:
		return err
	case len(r.Failed) > 0:
		return fmt.Errorf("not every source compiled: %s", strings.Join(r.Failed, ", "))
	case flags.failOn != "never" && r.Count(report.Error) > 0 || flags.failOn == "warning" && r.Count(report.Warning) > 0:
		return errFindings
	}
	return nil
}

func newMergeCommand() *cobra.Command {
	var flags reportFlags
	cmd := &cobra.Command{
		Use:     "merge SHARD...",
		Short:   "Join the reports of shards into that of a single run",
		Example: "  pegaa analyze build/ --shard 1/2 -o 1.json\n  pegaa analyze build/ --shard 2/2 -o 2.json\n  pegaa merge 1.json 2.json",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			c, err := readConfig(cmd)
			if err == nil {
				err = flags.prepare(cmd, paths, c)
			}
			if err != nil {
				return err
			}
			r, err := analyzer.Merge(paths)
			if err != nil {
				return err
			}
			return flags.deliver(cmd, r, c)
		},
	}
	flags.addTo(cmd)
	addConfigFlag(cmd)
	return cmd
}
