package golang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var noMatch = regexp.MustCompile(`(?m)^go: warning: (".*") matched no packages`)

// unmatched returns the patterns that the go command warns of. go/packages drops those warnings.
func unmatched(ctx context.Context, patterns []string, config Config) (idle []string, err error) {
	_, messages, err := runGo(ctx, config.Dir, slices.Concat([]string{"list", "-e", "-find"}, config.buildFlags(), []string{"--"}, patterns)...)
	for _, warning := range noMatch.FindAllStringSubmatch(messages, -1) {
		if pattern, err := strconv.Unquote(warning[1]); err == nil {
			idle = append(idle, pattern)
		}
	}
	return idle, err
}

// judgeUnmatched words a note for each pattern whose folder has no package in this build, which go vet
// lets pass too. One without a folder is an error, or else a slip of the pen would let code through a gate.
func (w *workspace) judgeUnmatched(patterns []string) (notes []string, err error) {
	for _, pattern := range patterns {
		if slices.ContainsFunc(w.foldersOf(pattern), isFolder) || !hasWildcard(pattern) {
			notes = append(notes, fmt.Sprintf("The pattern %s matches no Go package.", pattern))
		} else {
			err = errors.Join(err, noPackageError(pattern))
		}
	}
	return notes, err
}

func noPackageError(pattern string) error { return fmt.Errorf("%s: no Go package matches", pattern) }

func hasWildcard(pattern string) bool { return strings.Contains(pattern, "...") }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
