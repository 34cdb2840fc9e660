package config

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/textfile"
)

// Name is that of the file.
const Name = ".pegaa.toml"

// maxSize has room for thousands of functions. The time to decode a table grows with the square of its size.
const maxSize = 256 << 10

// A Config is what a team has said about its code. The zero one has the defaults.
type Config struct {
	Exclude   []string            `toml:"exclude"`
	Rules     map[string]string   `toml:"rules"`
	Budgets   symex.Budgets       `toml:"budgets"`
	Functions map[string]Function `toml:"functions"`

	path string
	dir  string // that Exclude starts from
}

// Path returns that of the file that was read, or "".
func (c *Config) Path() string { return c.path }

// Find reads the nearest file in a folder or above it, if there is one.
func Find(dir string) (*Config, error) {
	for at := dir; ; at = filepath.Dir(at) {
		path := filepath.Join(at, Name)
		if _, err := os.Stat(path); err == nil {
			path, _ = filepath.Rel(dir, path)
			return Read(path)
		}
		if _, err := os.Stat(filepath.Join(at, ".git")); err == nil || filepath.Dir(at) == at {
			return &Config{}, nil
		}
	}
}

// Read reads a file, and refuses whatever it does not know.
func Read(path string) (*Config, error) {
	text, err := textfile.Read(path, maxSize)
	if err != nil {
		return nil, err
	}
	c := &Config{path: path}
	if c.dir, err = filepath.Abs(filepath.Dir(path)); err != nil {
		return nil, err
	}
	if line, problem := c.decode(text); problem != "" {
		return nil, fmt.Errorf("%s:%d: %s", path, line, problem)
	}
	return c, nil
}

// Excludes reports whether a pattern matches a file, or a folder that it is in.
func (c *Config) Excludes(file string) bool {
	if len(c.Exclude) == 0 {
		return false
	}
	path := c.pathOf(file)
	return slices.ContainsFunc(c.Exclude, func(pattern string) bool { return matches(pattern, path) })
}

// pathOf returns the path that patterns are matched with.
func (c *Config) pathOf(file string) string {
	path, _ := filepath.Abs(file)
	path, _ = filepath.Rel(c.dir, path)
	return filepath.ToSlash(path)
}

func matches(pattern, path string) bool {
	return doublestar.MatchUnvalidated(trim(pattern), path) || doublestar.MatchUnvalidated(trim(pattern)+"/**", path)
}

func trim(pattern string) string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/"), "/")
}

// isIdle reports whether a pattern matches nothing. A run may be of a part of the code, so the disk has a say too.
func (c *Config) isIdle(pattern string, excluded []string) bool {
	if slices.ContainsFunc(excluded, func(file string) bool { return matches(pattern, c.pathOf(file)) }) {
		return false
	}
	dir, rest := c.dir, trim(pattern)
	for strings.HasPrefix(rest, "../") {
		dir, rest = filepath.Dir(dir), rest[len("../"):]
	}
	stop := func(string, fs.DirEntry) error { return fs.ErrExist }
	return doublestar.GlobWalk(os.DirFS(dir), rest, stop, doublestar.WithNoFollow()) == nil
}

// Apply leaves out of a report, or turns into warnings, what the configuration says. It names the patterns that
// match nothing, and so comes after the report has set the excluded files aside.
func (c *Config) Apply(r *report.Report) {
	r.Excluded = r.Remove(func(f report.Finding) bool { return c.Rules[f.Rule] == "off" || c.Excludes(f.Location.File) })
	for i, f := range r.Findings {
		if c.Rules[f.Rule] == "warning" {
			r.Findings[i].Level = report.Warning
		}
	}
	for _, pattern := range c.Exclude {
		if c.isIdle(pattern, r.ExcludedFiles) {
			r.Notes = append(r.Notes, fmt.Sprintf("%s: the pattern '%s' of exclude matches no file or folder.", filepath.ToSlash(c.path), pattern))
		}
	}
}
