package config

import (
	"fmt"
	"strings"
	"testing"
)

var mistakes = map[string]string{
	"# no leak\n[rules]\nleak = 'x'":                       "3: the rule leak must be",
	"\n\nrules = {leaks = 'off'}":                          `3: unknown rule "leaks"`,
	"[budgets]\nroot = 1\nmain = -1":                       "3: a budget must be",
	"[functions]\nff = {exits = true}\n[functions.f]":      "3: f needs just one",
	"[budgets]\nmain = '5'":                                "2: this string must be a whole number",
	"[rules]\nleak = false":                                "2: this boolean must be a text in quotes",
	"exclude = 'a'":                                        "1: this string must be a list",
	"functions = 3":                                        "1: this integer must be a table",
	"# exclude\nexclude = ['src\\gen']":                    `2: the pattern 'src\gen' must have / between folders`,
	"exclude = ['[a']":                                     "1: the pattern '[a' is not valid",
	"exclude = ['" + strings.Repeat("{,}", 40) + "']":      "more than 1000 alternatives",
	"exclude = " + strings.Repeat("[", 10_001):             "nested more than",
	"exclude = ['**/*.{c,h}', 'a\\[1\\]']\n[budgets]\nx=1": `3: unknown key "budgets.x"`,
}

func TestMistakes(t *testing.T) {
	for text, want := range mistakes {
		line, problem := new(Config).decode([]byte(text))
		if got := fmt.Sprintf("%d: %s", line, problem); !strings.Contains(got, want) {
			t.Errorf("%.80q gives %q, want %q", text, got, want)
		}
	}
}

func FuzzConfig(f *testing.F) {
	f.Add("exclude = ['**/*.{c,h}', 'a\\[1\\]']\n[rules]\nleak = 'off'\n[functions]\nf = {allocates = true, size = 1}")
	for text := range mistakes {
		f.Add(text[:min(len(text), 200)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		c := &Config{dir: "/"}
		line, problem := c.decode([]byte(text))
		if line < 1 || line > 1+strings.Count(text, "\n") {
			t.Errorf("line %d: %s", line, problem)
		}
		if problem == "" && c.Excludes("/a/b") && !c.Excludes("/a/b/c.h") {
			t.Errorf("%q excludes a folder, but not a file in it", c.Exclude)
		}
	})
}
