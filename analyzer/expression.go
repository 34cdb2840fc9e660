package analyzer

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/pegaa/pegaa/analyzer/diagnostic"
)

// An Expression names a pointer: a variable, and what is selected from there.
type Expression struct {
	Text      string
	variable  string
	selectors []selector
}

// A selector is one operator of an expression.
type selector struct {
	operator string // "*", "[", "." or "->"
	member   string
	operand  string // the text that it applies to
}

var (
	variableName = regexp.MustCompile(`^(::)?[\pL_$][\pL\pN_$]*((<[^.]*?>)?::[\pL_$][\pL\pN_$]*)*`)
	postfix      = regexp.MustCompile(`^(?:(\.|->)\s*([\pL_$][\pL\pN_$]*)|(\[)[\pL\pN_\s]*\])`)
)

// ParseExpression reads a variable with any of *, ->, ., an index and parentheses, as C has them.
func ParseExpression(text string) (Expression, error) {
	e, at := Expression{Text: text}, 0
	skipBlanks := func() { at = len(text) - len(strings.TrimLeft(text[at:], " \t")) }
	fail := func(wanted string) (Expression, error) {
		found := "its end"
		if at < len(text) {
			found = diagnostic.Quote(text[at:])
		}
		return Expression{}, fmt.Errorf("%s is not a variable or a member: expected %s at %s", diagnostic.Quote(text), wanted, found)
	}
	var open []int // where each * and ( is that has yet to be applied
	for skipBlanks(); at < len(text) && (text[at] == '*' || text[at] == '('); skipBlanks() {
		open, at = append(open, at), at+1
	}
	name, start := variableName.FindString(text[at:]), at
	if name == "" {
		return fail("a name")
	}
	e.variable, at = strings.TrimPrefix(name, "::"), at+len(name)
	for {
		operand := text[start:at]
		skipBlanks()
		switch parts := postfix.FindStringSubmatch(text[at:]); {
		case parts != nil:
			e.selectors, at = append(e.selectors, selector{parts[1] + parts[3], parts[2], operand}), at+len(parts[0])
			continue
		case len(open) == 0 && at == len(text):
			return e, nil
		case len(open) == 0:
			return fail("'.NAME', '->NAME' or '[INDEX]'")
		}
		if start, open = open[len(open)-1], open[:len(open)-1]; text[start] == '*' {
			e.selectors = append(e.selectors, selector{"*", "", operand})
		} else if !strings.HasPrefix(text[at:], ")") {
			return fail("')'")
		} else {
			at++
		}
	}
}
