package clang

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// directives are what the preprocessor's output does not show of a file.
type directives struct {
	guard string // the macro that keeps it from being read twice, if one does
	// isSealed says that including it again does nothing, and that it leaves no pragma in force which a precompiled header would lose.
	isSealed bool
	tests    []macroTest
}

// A macroTest is a name that a condition depends on from some line on.
type macroTest struct {
	name string
	line int
}

var (
	// Raw strings are not told apart. What looks like a directive in one only makes a file seem less plain than it is.
	commentOrLiteral = regexp.MustCompile(`(?s)/\*.*?\*/|//(?:\\\r?\n|[^\n])*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'`)
	anyDirective     = regexp.MustCompile(`^\x{feff}?\s*(?:#|%:)\s*(\w*)(.*)`)
	isUndefined      = regexp.MustCompile(`^(?:ifndef|if ! ?defined)[ (]+([\w$]+)[ )]*$`)
	pragmaStack      = regexp.MustCompile(`(?:pragma|_Pragma)[^\n]*?\b(push|pop)(?:_macro)?\b`)
)

// A logicalLine is one that is not blank, with single spaces between its words. It is empty for code.
type logicalLine struct {
	directive string
	number    int
}

func logicalLines(text []byte) (lines []logicalLine) {
	text = commentOrLiteral.ReplaceAllFunc(text, func(match []byte) []byte {
		return append([]byte{" \""[len(bytes.Trim(match[:1], "/"))]}, bytes.Repeat([]byte("\\\n"), bytes.Count(match, []byte("\n")))...)
	})
	pending, number := "", 0
	for line := range strings.Lines(string(text)) {
		line, number = pending+strings.TrimRight(line, " \t\r\n"), number+1
		if pending = ""; strings.HasSuffix(line, `\`) {
			pending = line[:len(line)-1]
		} else if match := anyDirective.FindStringSubmatch(line); match != nil {
			lines = append(lines, logicalLine{strings.Join(strings.Fields(match[1]+" "+match[2]), " "), number})
		} else if strings.Trim(line, " \t\f\ufeff") != "" && (len(lines) == 0 || lines[len(lines)-1].directive != "") {
			lines = append(lines, logicalLine{"", number})
		}
	}
	return lines
}

func readDirectives(text []byte) (d directives) {
	lines, depth, firstClose := logicalLines(text), 0, -1
	for i, line := range lines {
		switch word, rest, _ := strings.Cut(line.directive, " "); word {
		case "pragma":
			d.isSealed = d.isSealed || rest == "once" && depth == 0
		case "endif", "else":
			if depth == 1 && firstClose < 0 {
				firstClose = i
			}
			depth -= strings.Count(word, "endif")
		case "if", "ifdef", "ifndef", "elif", "elifdef", "elifndef":
			if depth += strings.Count(word[:2], "if"); word[:2] != "if" && depth == 1 && firstClose < 0 {
				firstClose = i
			}
			// A default for one macro may be given twice.
			if i+2 < len(lines) && definedIfMissing(lines[i:]) != "" && lines[i+2].directive == "endif" {
				line = lines[i+2]
			}
			for _, name := range identifiers(rest) {
				d.tests = append(d.tests, macroTest{name, line.number})
			}
		}
	}
	if guard := definedIfMissing(lines); guard != "" && firstClose == len(lines)-1 && !slices.ContainsFunc(lines, func(l logicalLine) bool { return l.directive == "undef "+guard }) {
		d.guard, d.isSealed = guard, true
		d.tests = slices.DeleteFunc(d.tests, func(t macroTest) bool { return t.name == guard })
	}
	pushed := 0
	for _, match := range pragmaStack.FindAllSubmatch(text, -1) {
		pushed += 2*len(match[1]) - len("push") - len("pop")
	}
	d.isSealed = d.isSealed && pushed == 0
	return d
}

// definedIfMissing returns the macro that some lines start by defining unless it is there, or "".
func definedIfMissing(lines []logicalLine) string {
	if len(lines) < 2 {
		return ""
	}
	if match := isUndefined.FindStringSubmatch(lines[0].directive); match != nil && strings.HasPrefix(lines[1].directive+" ", "define "+match[1]+" ") {
		return match[1]
	}
	return ""
}
