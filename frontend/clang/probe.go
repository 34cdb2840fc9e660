package clang

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Clang lists the headers that __has_include has found, but not those that it has not. So their
// names are taken from the text, in every branch of #if, and through macros that only pass them on.

var (
	lineSplice  = regexp.MustCompile(`\\[ \t]*(\r\n?|\n)`)
	comment     = regexp.MustCompile(`"[^"]*"|<[^<>\s]*>|/\*.*?\*/|//.*`) // and names, in which none starts
	directive   = regexp.MustCompile(`^\x{feff}?\s*(?:#|%:)\s*(if|elif|define)\b`)
	definition  = regexp.MustCompile(`^\x{feff}?\s*(?:#|%:)\s*define\s+([\w$]+)(\([^)]*\))?\s*(.*?)\s*$`)
	objectMacro = regexp.MustCompile(`^[ \t]*define[ \t]+([\w$]+)[ \t]+[\w$./]`) // that could be part of a name
	headerName  = regexp.MustCompile(`^(?:"([^"]*)"|<([^>]*)>)`)
	loneOperand = regexp.MustCompile(`^([\w$]+)\s*(\)|$)`)
)

var operators = []string{"__has_include", "__has_include_next", "__has_embed"}

// definitions writes the -D flags among some arguments as directives.
func definitions(args []string) (text []byte) {
	for _, f := range splitFlags(splitOptions(args)) {
		if macro, ok := f.value("-D", "--define-macro"); ok {
			text = fmt.Appendf(text, "#define %s\n", strings.Replace(macro, "=", " ", 1))
		}
	}
	return text
}

// A probeScan finds the operands of __has_include in the texts of a translation unit.
type probeScan struct {
	texts            []*header
	probes, operands map[string]bool // the macros that have been followed
	macros           map[string]bool // all that have no parameters, once they are needed
	names            []string
	isComputed       bool // some name is put together by macros
}

// probedHeaders returns the names of the files whose existence some texts may test, if all can be told.
func probedHeaders(texts []*header) (names []string, ok bool) {
	s := probeScan{texts: texts, probes: map[string]bool{}, operands: map[string]bool{}}
	for _, probe := range operators {
		s.followProbe(probe)
	}
	return s.names, !s.isComputed
}

// followProbe goes through the uses of an operator or macro that tests for its operand.
func (s *probeScan) followProbe(probe string) {
	if s.probes[probe] {
		return
	}
	s.probes[probe] = true
	use := regexp.MustCompile(`(\bdefined[\s(]*)?\b` + regexp.QuoteMeta(probe) + `\b\s*(\(\s*)?`)
	for _, line := range s.linesWith(probe) {
		macro, parameters, body := splitDefinition(line)
		for _, at := range use.FindAllStringSubmatchIndex(body, -1) {
			isTest, isCall, rest := at[2] >= 0, at[4] >= 0, body[at[1]:]
			operand := loneOperand.FindStringSubmatch(rest)
			switch {
			case isTest:
			case isCall && s.addName(rest, macro != "" || !slices.Contains(operators, probe), parameters):
			case !directive.MatchString(line): // prose in a comment
			case !isCall && macro != "": // another name for it
				s.followProbe(macro)
			case !isCall || operand == nil:
				s.isComputed = true
			case len(parameters) == 1 && parameters[0] == operand[1]:
				s.followProbe(macro)
			case slices.Contains(parameters, operand[1]):
				s.isComputed = true
			default:
				s.followOperand(operand[1])
			}
		}
	}
}

// followOperand goes through the definitions of a macro that stands for a header's name.
func (s *probeScan) followOperand(operand string) {
	if s.operands[operand] {
		return
	}
	s.operands[operand] = true
	for _, line := range s.linesWith(operand) {
		macro, _, body := splitDefinition(line)
		if macro != operand || s.addName(body, true, nil) {
			continue
		}
		if other := loneOperand.FindStringSubmatch(body); other != nil {
			s.followOperand(other[1])
		} else {
			s.isComputed = true
		}
	}
}

// addName notes the header's name that a text starts with, if it does. On its way through a
// macro, the words between < and > may be replaced.
func (s *probeScan) addName(text string, isExpanded bool, parameters []string) bool {
	name := headerName.FindStringSubmatch(text)
	if name == nil {
		return false
	}
	s.names = append(s.names, name[1]+name[2])
	for _, word := range identifiers(name[2]) {
		s.isComputed = s.isComputed || isExpanded && (slices.Contains(parameters, word) || s.isMacro(word))
	}
	return true
}

func (s *probeScan) isMacro(word string) bool {
	if s.macros == nil {
		s.macros = map[string]bool{}
		for _, text := range s.texts {
			for _, after := range bytes.Split(text.text, []byte("#"))[1:] {
				if name := objectMacro.FindSubmatch(after); name != nil {
					s.macros[string(name[1])] = true
				}
			}
		}
	}
	return s.macros[word]
}

// linesWith returns the logical lines that have a word, without the comments that start in them.
func (s *probeScan) linesWith(word string) (lines []string) {
	for _, h := range s.texts {
		lines = append(lines, h.linesWith(word)...)
	}
	return lines
}

func (h *header) linesWith(word string) (lines []string) {
	if known, ok := h.lines.Load(word); ok {
		return known.([]string)
	}
	if bytes.Contains(h.text, []byte(word)) {
		for _, line := range splitLines(string(lineSplice.ReplaceAll(h.text, nil))) {
			if strings.Contains(line, word) {
				lines = append(lines, comment.ReplaceAllStringFunc(line, blankComment))
			}
		}
	}
	h.lines.Store(word, lines)
	return lines
}

func blankComment(match string) string {
	if match[0] == '/' {
		return " "
	}
	return match
}

// splitDefinition takes a #define apart. Of any other line, all is the body.
func splitDefinition(line string) (macro string, parameters []string, body string) {
	parts := definition.FindStringSubmatch(line)
	if parts == nil {
		return "", nil, line
	}
	if parameters = identifiers(parts[2]); strings.Contains(parts[2], "...") {
		parameters = append(parameters, "__VA_ARGS__")
	}
	return parts[1], parameters, parts[3]
}

var identifier = regexp.MustCompile(`[\w$]+`)

func identifiers(text string) []string { return identifier.FindAllString(text, -1) }
