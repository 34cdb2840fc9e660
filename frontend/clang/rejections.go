package clang

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// rejections remembers the flags that a clang has refused. Most refusals depend on the target and on
// other flags, and hold only where those are the same, or else a unit's IR would depend on which
// units were compiled before it.
type rejections struct {
	known sync.Map // a set of rejection
}

type rejection struct {
	flag    string
	setting string // "" for a flag that clang does not know at all
}

// complaint matches an error about the command line. One about the source starts with a position.
func complaint(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(?:[^\s:]+: )?error: (?:` + pattern + `)`)
}

var (
	unknownFlag = complaint(`unknown argument:? '([^']+)'`)
	refusedName = complaint(`(?:unsupported option '|unsupported argument '.*' to option '|option '|` +
		`invalid (?:integral )?value '.*' in '|invalid argument '.*' to |invalid argument '|` +
		`the clang compiler does not support ')-?([\w+-]+)`)
	refusedValue = complaint(`(?:unknown (?:target CPU|target ABI|FP unit)|invalid arch name) '([^']+)'`)
	// Without another flag, such as the standard or the target, the code would not be the user's.
	dispensableFlags = anyOf(`-f* -m* --gcc-* --embed-dir=*`)
	macrosAndPaths   = anyOf(preprocessorFlags + ` -include`)
)

// learn notes which of the flags clang's messages refuse.
func (r *rejections) learn(flags []flag, messages string) {
	unknown, names, values := captures(unknownFlag, messages), captures(refusedName, messages), captures(refusedValue, messages)
	setting := settingOf(flags)
	for _, f := range flags {
		word := f.option[0]
		name, value, _ := strings.Cut(strings.TrimPrefix(word, "-"), "=")
		switch {
		case !dispensableFlags.MatchString(word):
		case slices.Contains(unknown, word) && !hasTwin(flags, f):
			r.known.Store(rejection{f.text(), ""}, true)
		case slices.Contains(unknown, word), slices.Contains(values, value),
			slices.Contains(names, name), slices.Contains(names, strings.TrimPrefix(name, "f")):
			r.known.Store(rejection{f.text(), setting}, true)
		}
	}
}

// without returns the words of the flags that are not known to be refused.
func (r *rejections) without(flags []flag) (args []string) {
	setting := settingOf(flags)
	for _, f := range flags {
		_, isUnknown := r.known.Load(rejection{f.text(), ""})
		_, isRefused := r.known.Load(rejection{f.text(), setting})
		if !isUnknown && !isRefused {
			args = append(args, f.words()...)
		}
	}
	return args
}

// hasTwin reports whether both the driver and the front end get the flag. Then a message does not
// show which of them lacks it.
func hasTwin(flags []flag, f flag) bool {
	return slices.ContainsFunc(flags, func(other flag) bool {
		return other.option[0] == f.option[0] && other.isForwarded != f.isForwarded
	})
}

// settingOf joins the flags that can decide whether another one is accepted.
func settingOf(flags []flag) string {
	var texts []string
	for _, f := range flags {
		if !macrosAndPaths.MatchString(f.option[0]) {
			texts = append(texts, f.text())
		}
	}
	return strings.Join(texts, "\x00")
}

func (f flag) text() string {
	return strings.Join(f.words(), "\x00")
}

func captures(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}
