package changes

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/textfile"
)

// A Set holds the lines that are changed, or beside a change.
type Set struct {
	Note string // what the user should know of how it was made, if anything

	top, dir string            // of the working tree, and the working directory; without links
	lines    map[string][]span // sorted, by path from the top
	whole    map[string]bool   // files and folders
	paths    map[string]string // from the top, by the names that were asked about
}

// A span is some lines, with both of its ends.
type span struct{ first, last int }

// Since compares the working tree around a folder with the commit at which its history parted from a revision.
func Since(ctx context.Context, dir, revision string) (*Set, error) {
	s := &Set{top: dir, lines: map[string][]span{}, whole: map[string]bool{}, paths: map[string]string{}}
	top, err := s.ask(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	s.top, s.dir = textfile.RealPath(top), textfile.RealPath(dir)
	base, err := s.base(ctx, revision)
	if err != nil {
		return nil, err
	}
	patch := &patchReader{set: s}
	err = s.git(ctx, patch, "-c", "core.quotePath=true", "diff-index", "--patch", "--unified=0", "--inter-hunk-context=0", "--text", "--find-renames", "-l0",
		"--diff-filter=d", "--no-ext-diff", "--no-textconv", "--no-color", "--src-prefix=a/", "--dst-prefix=b/", "--submodule=short", "--ignore-submodules=none", base, "--")
	if err != nil {
		return nil, err
	}
	untracked, err := s.ask(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	for name := range strings.SplitSeq(untracked, "\x00") {
		s.whole[path.Clean(name)] = true
	}
	return s, err
}

// base returns what the working tree is compared with.
func (s *Set) base(ctx context.Context, revision string) (string, error) {
	if strings.HasPrefix(revision, "-") {
		return "", errors.New("a revision cannot start with a dash")
	}
	commit, err := s.ask(ctx, "rev-parse", "--quiet", "--verify", revision)
	if err == nil { // apart, since a revision such as :/text would take in the suffix
		commit, err = s.ask(ctx, "rev-parse", "--quiet", "--verify", commit+"^{commit}")
	}
	if err != nil && revision == "HEAD" { // there is no commit yet, so all is new
		return s.ask(ctx, "hash-object", "-t", "tree", "--stdin")
	} else if err != nil || strings.HasPrefix(commit, "^") {
		return "", errors.New("git knows no such commit; a shallow clone must fetch it first")
	}
	if parting, err := s.ask(ctx, "merge-base", commit, "HEAD"); err == nil {
		return parting, nil
	}
	s.Note = fmt.Sprintf("This clone has no history that HEAD shares with %s, so every line that differs from it counts as changed.", revision)
	return commit, nil
}

// ask returns what a git command prints, without the end of its last line.
func (s *Set) ask(ctx context.Context, args ...string) (string, error) {
	var out strings.Builder
	err := s.git(ctx, &out, args...)
	return strings.TrimSuffix(out.String(), "\n"), err
}

func (s *Set) git(ctx context.Context, out io.Writer, args ...string) error {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.top, out, &complaint
	cmd.Env = append(os.Environ(), "GIT_DIFF_OPTS=", "GIT_OPTIONAL_LOCKS=0") // the first would overrule --unified
	// A hook in a linked working tree gets GIT_DIR alone, with which git takes any folder for the top.
	if os.Getenv("GIT_WORK_TREE") == "" {
		cmd.Env = slices.DeleteFunc(cmd.Env, func(setting string) bool { return strings.HasPrefix(setting, "GIT_DIR=") })
	}
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("git: %s", cmp.Or(strings.TrimPrefix(strings.TrimSpace(complaint.String()), "fatal: "), err.Error()))
	}
	return nil
}

// Has reports whether a line is changed or beside a change. Its file is named from the folder that Since was given.
func (s *Set) Has(file string, line int) bool {
	name, ok := s.paths[file]
	if !ok {
		if name = file; !filepath.IsAbs(name) {
			name = filepath.Join(s.dir, name)
		}
		name, _ = filepath.Rel(s.top, textfile.RealPath(name))
		name = filepath.ToSlash(name)
		s.paths[file] = name
	}
	for at := name; at != "." && at != "/"; at = path.Dir(at) {
		if s.whole[at] {
			return true
		}
	}
	spans := s.lines[name]
	i, _ := slices.BinarySearchFunc(spans, line, func(s span, line int) int { return cmp.Compare(s.last, line) })
	return i < len(spans) && spans[i].first <= line
}
