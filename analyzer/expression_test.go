package analyzer

import (
	"strings"
	"testing"
)

// spell writes an expression with its operators in the order in which they apply.
func spell(e Expression) string {
	words := []string{e.variable}
	for _, s := range e.selectors {
		words = append(words, s.operator+s.member)
	}
	return strings.Join(words, " ")
}

var expressions = map[string]string{
	"p":                  "p",
	"größe":              "größe",
	"::shop::Box<T>::of": "shop::Box<T>::of",
	"*p->next":           "p ->next *",
	" ( * p ) . next ":   "p * .next",
	"**(*a[i].b)[0]":     "a [ .b * [ * *",
	"":                   "'' is not a variable or a member: expected a name at its end",
	"&p":                 "'&p' is not a variable or a member: expected a name at '&p'",
	"p->":                "'p->' is not a variable or a member: expected '.NAME', '->NAME' or '[INDEX]' at '->'",
	"p.get()":            "'p.get()' is not a variable or a member: expected '.NAME', '->NAME' or '[INDEX]' at '()'",
	"(*p":                "'(*p' is not a variable or a member: expected ')' at its end",
}

func TestParseExpression(t *testing.T) {
	for text, want := range expressions {
		e, err := ParseExpression(text)
		got := spell(e)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

// Parentheses around an expression change nothing.
func FuzzParseExpression(f *testing.F) {
	for text := range expressions {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if e, err := ParseExpression(text); err == nil {
			if wrapped, err := ParseExpression("(" + text + ")"); err != nil || spell(wrapped) != spell(e) {
				t.Errorf("%q gives %q, but in parentheses %q, %v", text, spell(e), spell(wrapped), err)
			}
		}
	})
}
