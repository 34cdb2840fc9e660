package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/rule"
	"github.com/pegaa/pegaa/frontend/textfile"
)

const (
	maxBudget       = 100_000_000 // keeps the sums of budgets within 32 bits
	maxAlternatives = 1000        // of one pattern, each of which is tried in turn
)

// decode returns the first thing that is wrong with a text, if any, and its line.
func (c *Config) decode(text []byte) (line int, problem string) {
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(c)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ = unknown.Errors[0].Position()
		return line, fmt.Sprintf("unknown key %.100q", strings.Join(unknown.Errors[0].Key(), "."))
	} else if wrong, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = wrong.Position()
		return line, reword(wrong)
	} else if err != nil {
		return 1, reword(err)
	}
	key, problem := c.check()
	return lineOf(text, key), problem
}

var (
	mismatch  = regexp.MustCompile(`^cannot decode TOML (.+?) into (?:struct field \S+ of type )?(\S+)$`)
	typeNames = map[string]string{"string": "a text in quotes", "[]string": `a list, as in ["a", "b"]`, "int": "a whole number", "bool": "true or false"}
)

// reword leaves Go's names for types out of the decoder's message.
func reword(err error) string {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	if match := mismatch.FindStringSubmatch(message); match != nil {
		return fmt.Sprintf("this %s must be %s", match[1], cmp.Or(typeNames[match[2]], "a table"))
	}
	return message
}

// check returns the first thing that is wrong, and its key.
func (c *Config) check() (key []string, problem string) {
	for _, pattern := range c.Exclude {
		if problem := checkPattern(pattern); problem != "" {
			return []string{"exclude"}, fmt.Sprintf("the pattern '%.100s' %s", pattern, problem)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.Rules)) {
		if !slices.ContainsFunc(rule.All(), func(r *check.Rule) bool { return r.ID == id }) {
			return []string{"rules", id}, fmt.Sprintf("unknown rule %q; 'pegaa explain' lists them", id)
		} else if !slices.Contains([]string{"error", "warning", "off"}, c.Rules[id]) {
			return []string{"rules", id}, fmt.Sprintf(`the rule %s must be "error", "warning" or "off"`, id)
		}
	}
	budgets := map[string]int{"main": c.Budgets.Main, "entry": c.Budgets.Entry, "root": c.Budgets.Root, "inner": c.Budgets.Inner}
	for _, name := range slices.Sorted(maps.Keys(budgets)) {
		if budgets[name] < 0 || budgets[name] > maxBudget {
			return []string{"budgets", name}, fmt.Sprintf("a budget must be from 1 to %d steps, or 0 for the default", maxBudget)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Functions)) {
		if !c.Functions[name].isValid() {
			return []string{"functions", name}, name + " needs just one of: " + functionForms
		}
	}
	return nil, ""
}

// windowsSeparator matches a backslash that has nothing to escape.
var windowsSeparator = regexp.MustCompile(`\\[\pL\pN._]`)

func checkPattern(pattern string) (problem string) {
	if windowsSeparator.MatchString(pattern) {
		return "must have / between folders"
	} else if !doublestar.ValidatePattern(pattern) {
		return "is not valid"
	}
	alternatives, open := 1, []int{} // how many each unclosed brace has so far
	for _, r := range pattern {
		switch last := len(open) - 1; {
		case r == '{':
			open = append(open, 1)
		case r == ',' && last >= 0:
			open[last]++
		case r == '}' && last >= 0:
			alternatives, open = alternatives*open[last], open[:last]
		}
		if alternatives > maxAlternatives {
			return fmt.Sprintf("has more than %d alternatives; write it as several", maxAlternatives)
		}
	}
	return ""
}

// lineOf returns the first line that names the most of a key.
func lineOf(text []byte, key []string) (line int) {
	var parser unstable.Parser
	var table []string
	offset, best := 0, 0
	for parser.Reset(text); best < len(key) && parser.NextExpression(); {
		expression := parser.Expression()
		var path []string
		at := 0
		for parts := expression.Key(); parts.Next(); {
			path, at = append(path, string(parts.Node().Data)), int(parts.Node().Raw.Offset)
		}
		if expression.Kind == unstable.KeyValue {
			path = slices.Concat(table, path)
		} else {
			table = path
		}
		for best < min(len(key), len(path)) && slices.Equal(path[:best+1], key[:best+1]) {
			offset, best = at, best+1
		}
	}
	return textfile.LineAt(text, offset)
}
