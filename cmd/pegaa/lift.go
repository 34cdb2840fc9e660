package main

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pegaa/pegaa/analyzer"
)

type liftFlags struct {
	output, depfile outputFile
	root            string
}

func newLiftCommand() *cobra.Command {
	var flags liftFlags
	cmd := &cobra.Command{
		Use:   "lift SOURCE -o UNIT [-- FLAGS]",
		Short: "Turn one C or C++ source into a unit for 'pegaa analyze', as a step of a build",
		Long: `Turn one C or C++ source into a unit for 'pegaa analyze', as a step of a build.

It uses no cache and no configuration, and the same input gives the same bytes, wherever the checkout is.`,
		Example: "  pegaa lift src/a.cpp -o a.lifted -- -Iinclude",
		RunE:    flags.run,
	}
	cmd.Flags().StringVarP((*string)(&flags.output), "output", "o", "", "write the unit to `FILE`")
	cmd.Flags().StringVar((*string)(&flags.depfile), "depfile", "", "write what the unit depends on to `FILE`, as a rule for Make or Ninja")
	cmd.Flags().StringVar(&flags.root, "root", ".", "record paths as relative to this `FOLDER`, in which 'pegaa analyze' is to run")
	addClangFlag(cmd)
	return cmd
}

// makeEscapes are those of a path in a rule.
var makeEscapes = strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$")

func (flags *liftFlags) run(cmd *cobra.Command, args []string) error {
	inputs, options, err := splitArguments(cmd, args)
	if err != nil {
		return err
	} else if len(inputs) != 1 || flags.output == "" {
		return errors.New("name one source, and the unit with -o")
	}
	root, err := filepath.Abs(flags.root)
	if err = errors.Join(err, flags.output.check(inputs), flags.depfile.check(inputs)); err != nil {
		return err
	}
	unit, read, err := analyzer.Lift(cmd.Context(), inputs[0], root, options)
	if err != nil {
		return err
	}
	if flags.depfile != "" {
		rule := makeEscapes.Replace(string(flags.output)) + ":"
		for _, path := range read {
			rule += " \\\n  " + makeEscapes.Replace(path)
		}
		if err := flags.depfile.write(cmd, []byte(rule+"\n")); err != nil {
			return err
		}
	}
	return flags.output.write(cmd, unit)
}
