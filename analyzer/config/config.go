package config

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/witness"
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
	Budgets   witness.Budgets     `toml:"budgets"`
	Functions map[string]Function `toml:"functions"`

	path string
	dir  string // that Exclude starts from
}

// Path returns that of the file that was read, or "".
func (c *Config) Path() string { return c.path }

// A Function says what a call does, whatever its callee's code. Numbers count arguments from 1.
type Function struct {
	Allocates bool `toml:"allocates"`
	Size      int  `toml:"size"`
	Frees     int  `toml:"frees"`
	Asserts   int  `toml:"asserts"`
	Exits     bool `toml:"exits"`
}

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
	path, _ := filepath.Abs(file)
	path, _ = filepath.Rel(c.dir, path)
	return slices.ContainsFunc(c.Exclude, func(pattern string) bool {
		pattern = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/"), "/")
		return doublestar.MatchUnvalidated(pattern, filepath.ToSlash(path)) || doublestar.MatchUnvalidated(pattern+"/**", filepath.ToSlash(path))
	})
}

// Apply leaves out of a report, or turns into warnings, what the configuration says.
func (c *Config) Apply(r *report.Report) {
	r.Excluded = r.Remove(func(f report.Finding) bool { return c.Rules[f.Rule] == "off" || c.Excludes(f.Location.File) })
	for i, f := range r.Findings {
		if c.Rules[f.Rule] == "warning" {
			r.Findings[i].Level = report.Warning
		}
	}
}
