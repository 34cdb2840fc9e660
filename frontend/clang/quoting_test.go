package clang

import (
	"regexp"
	"strings"
	"testing"
)

func TestQuoting(t *testing.T) {
	for _, test := range []struct {
		quoting quoting
		text    string
		want    []string
	}{
		{posixQuoting, `a\ b 'c d' -DA=\"x\" ""`, []string{"a b", "c d", `-DA="x"`, ""}},
		{posixQuoting, "$HOME `id` $(id) -DF(x)=x", []string{"$HOME", "`id`", "$(id)", "-DF(x)=x"}},
		{posixQuoting, `"-DA=\"\n\"" "a\temp"`, []string{`-DA="\n"`, `a\temp`}},
		{posixQuoting, "a\r\nb\r\n", []string{"a", "b"}},
		{windowsQuoting, `C:\a\b "C:\c d\\" \\host\e`, []string{`C:\a\b`, `C:\c d\`, `\\host\e`}},
		{windowsQuoting, `-DA=\"x\" a\\\"b "c""d" "" it's`, []string{`-DA="x"`, `a\"b`, `c"d`, "", "it's"}},
	} {
		got, err := test.quoting.split(test.text)
		check(t, err)
		equal(t, test.want, got)
	}
}

func FuzzSplitWindows(f *testing.F) {
	f.Add(`a\\"b c\`, `""`)
	beforeQuote := regexp.MustCompile(`\\*"`)
	quote := func(word string) string {
		escaped := beforeQuote.ReplaceAllStringFunc(word+`"`, func(run string) string { return run[:len(run)-1] + `\` + run })
		return `"` + strings.TrimSuffix(escaped, `\"`) + `"`
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		splitWindows(a)
		equal(t, []string{a, b}, splitWindows(quote(a)+" "+quote(b)))
	})
}
