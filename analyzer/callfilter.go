package analyzer

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/diagnostic"
	"github.com/pegaa/pegaa/analyzer/report"
)

// A CallFilter selects the calls that are in one of its files and in one of its functions. An empty
// list selects all.
type CallFilter struct {
	Files     []string // sources or folders, or the ends of their paths
	Functions []string // with any of their scopes, or scopes alone; or symbols
}

// SelectCalls lists the calls that pass a filter, and those that read alike once. It is an error if
// a file or a function has none.
func (p *Program) SelectCalls(filter CallFilter) (report.Calls, error) {
	t := p.namer()
	calls, err := keepCalls(p.Calls(), filter.Files, "no dynamic call or cast is in a file or folder %s", func(file string) func(report.Call) bool {
		isWanted := t.fileMatcher(file)
		return func(c report.Call) bool {
			at := c.Location.File
			for !isWanted(at) && at != path.Dir(at) {
				at = path.Dir(at)
			}
			return file != "" && isWanted(at)
		}
	})
	if err != nil {
		return nil, err
	}
	complaint := "no dynamic call or cast is in a function %s"
	if len(filter.Files) > 0 {
		complaint += " in those files"
	}
	calls, err = keepCalls(calls, filter.Functions, complaint, functionMatcher)
	return calls.Distinct(), err
}

// keepCalls returns the calls that match any of some names, each of which must match one.
func keepCalls(calls report.Calls, names []string, complaint string, matcher func(name string) func(report.Call) bool) (report.Calls, error) {
	if len(names) == 0 {
		return calls, nil
	}
	var tests []func(report.Call) bool
	var errs []error
	for _, name := range names {
		if tests = append(tests, matcher(name)); !slices.ContainsFunc(calls, tests[len(tests)-1]) {
			errs = append(errs, fmt.Errorf(complaint, diagnostic.Quote(name)))
		}
	}
	return slices.DeleteFunc(calls, func(c report.Call) bool {
		return !slices.ContainsFunc(tests, func(matches func(report.Call) bool) bool { return matches(c) })
	}), errors.Join(errs...)
}

// innermostArguments matches template arguments that have none of their own.
var innermostArguments = regexp.MustCompile(`(\w)<[^<>]*>`)

// functionMatcher returns a test for the calls in a function whose qualified name has a name as whole
// parts. So a function takes in its closures, and a template its instances.
func functionMatcher(name string) func(report.Call) bool {
	parts := func(name string) string {
		return "." + strings.NewReplacer("::", ".", "()", "").Replace(name) + "."
	}
	wanted := parts(name)
	return func(c report.Call) bool {
		function := c.Function
		for !strings.Contains(name, "<") && innermostArguments.MatchString(function) {
			function = innermostArguments.ReplaceAllString(function, "$1")
		}
		return c.Symbol == name || strings.Contains(parts(function), wanted)
	}
}
