package config

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/rule"
	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/internal/textfile"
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
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(c)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return nil, fmt.Errorf("%s:%d: unknown key %q", path, line, strings.Join(unknown.Errors[0].Key(), "."))
	} else if wrong, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := wrong.Position()
		return nil, fmt.Errorf("%s:%d: %s", path, line, strings.TrimPrefix(wrong.Error(), "toml: "))
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if word, problem := c.check(); problem != "" {
		before, _, _ := bytes.Cut(text, []byte(word))
		return nil, fmt.Errorf("%s:%d: %s", path, 1+bytes.Count(before, []byte("\n")), problem)
	}
	return c, nil
}

// maxBudget keeps the sums of budgets within 32 bits.
const maxBudget = 100_000_000

// check returns the first thing that is wrong, and a word on its line.
func (c *Config) check() (word, problem string) {
	for _, pattern := range c.Exclude {
		if !doublestar.ValidatePattern(pattern) {
			return "exclude", fmt.Sprintf("%q is not a valid pattern", pattern)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.Rules)) {
		if !slices.ContainsFunc(rule.All(), func(r *rule.Rule) bool { return r.ID == id }) {
			return id, fmt.Sprintf("unknown rule %q; 'pegaa explain' lists them", id)
		} else if !slices.Contains([]string{"error", "warning", "off"}, c.Rules[id]) {
			return id, fmt.Sprintf(`the rule %s must be "error", "warning" or "off"`, id)
		}
	}
	if b := c.Budgets; min(b.Main, b.Entry, b.Root, b.Inner) < 0 || max(b.Main, b.Entry, b.Root, b.Inner) > maxBudget {
		return "budgets", fmt.Sprintf("a budget must be from 1 to %d steps", maxBudget)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Functions)) {
		f := c.Functions[name]
		roles := slices.DeleteFunc([]bool{f.Allocates, f.Frees > 0, f.Asserts > 0, f.Exits}, func(has bool) bool { return !has })
		if len(roles) != 1 || min(f.Size, f.Frees, f.Asserts) < 0 || f.Size > 0 && !f.Allocates {
			return name, fmt.Sprintf("%s needs just one of: allocates = true (with size = N, if you like), frees = N, asserts = N, exits = true", name)
		}
	}
	return "", ""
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
	before := len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, func(f report.Finding) bool { return c.Rules[f.Rule] == "off" || c.Excludes(f.Location.File) })
	r.Excluded = before - len(r.Findings)
	for i, f := range r.Findings {
		if c.Rules[f.Rule] == "warning" {
			r.Findings[i].Level = report.Warning
		}
	}
}
