package clang

import "testing"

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
