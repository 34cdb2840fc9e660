package report

import (
	"cmp"
	"slices"
	"strings"
)

// An outline divides a source into statements, whatever its layout. The heading of a block, such as that of a
// function or an if, is a statement without its body. One with a lambda in it goes on after that.
type outline struct {
	lexemes     []lexeme
	statements  []statement
	definitions map[definition]bool
	called      map[string]bool
}

// A lexeme is a word, a literal or a sign of the code.
type lexeme struct {
	text      string
	line, col int
	statement int // the innermost that it is part of, or noStatement
}

const noStatement = -1

// A statement runs from one lexeme to another, with those of the lambdas in it.
type statement struct {
	first, last int
	governs     bool // it is a heading whose body is the next statement, without braces
}

// A definition is that of a function in the class, namespace or package that is its owner, if it has one.
type definition struct{ owner, name string }

// outlines holds those of the files that have been asked for. A file that cannot be read has an empty one.
type outlines map[string]*outline

func (all outlines) of(file string) *outline {
	if all[file] == nil {
		all[file] = outlineOf(file, readSource(file))
	}
	return all[file]
}

func outlineOf(file, text string) *outline {
	o, h := &outline{definitions: map[definition]bool{}, called: map[string]bool{}}, highlighterFor(file)
	if h.syntax == noSyntax {
		return o
	}
	if rest, ok := strings.CutPrefix(text, byteOrderMark); ok { // columns count its bytes
		text = strings.Repeat(" ", len(byteOrderMark)) + rest
	}
	lines, isDirective := splitLines(file, text), false
	for i, line := range lines {
		styles := h.styles(line)
		if isDirective = isDirective || slices.Contains(styles, directive); !isDirective {
			o.lex(line, i+1, styles)
		}
		isDirective = isDirective && strings.HasSuffix(line, `\`)
	}
	for i, l := range o.lexemes {
		if o.isName(i) {
			o.called[l.text] = true
		}
	}
	if h.syntax == goSyntax {
		o.divideGo(strings.Join(lines, "\n"))
	} else {
		o.divideC()
	}
	return o
}

func (o *outline) lex(line string, number int, styles []style) {
	for at, end := 0, 0; at < len(line); at = end {
		switch end = at + 1; {
		case styles[at] == comment || line[at] <= ' ' || line[at:] == `\`:
			continue
		case styles[at] == quoted || styles[at] == literal:
			for end < len(line) && styles[end] == styles[at] {
				end++
			}
		case isWordByte(line[at]):
			end = at + wordSize(line[at:])
		case strings.HasPrefix(line[at:], "::"):
			end++
		}
		o.lexemes = append(o.lexemes, lexeme{line[at:end], number, at + 1, noStatement})
	}
}

// text returns that of a lexeme, or "" beyond the ends of the file.
func (o *outline) text(i int) string {
	if i < 0 || i >= len(o.lexemes) {
		return ""
	}
	return o.lexemes[i].text
}

func (o *outline) isWord(i int) bool { return o.text(i) != "" && wordSize(o.text(i)) == len(o.text(i)) }

// isName reports whether a lexeme is placed as the name of a function or a class is.
func (o *outline) isName(i int) bool {
	next := o.text(o.afterTemplateArguments(i + 1))
	return o.isWord(i) && (next == "(" || next == "::")
}

// maxTemplateLexemes is how far the end of a template's arguments is looked for.
const maxTemplateLexemes = 32

// afterTemplateArguments skips those that start at a lexeme, if any. Spaces cannot tell them from a comparison, since formatters change those.
func (o *outline) afterTemplateArguments(start int) int {
	for i, depth := start, 0; o.text(start) == "<" && i < start+maxTemplateLexemes && !strings.Contains(";{}", o.text(i)); i++ {
		if o.text(i) == "<" {
			depth++
		} else if o.text(i) == ">" {
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return start
}

func (o *outline) isLastComma(i int) bool {
	return o.text(i) == "," && strings.Contains(")]}", o.text(i+1))
}

// from returns the first lexeme that starts at a position or after it.
func (o *outline) from(line, col int) int {
	i, _ := slices.BinarySearchFunc(o.lexemes, line, func(l lexeme, line int) int { return cmp.Or(cmp.Compare(l.line, line), cmp.Compare(l.col, col)) })
	return i
}

// find returns the lexeme at a location, or else the nearest on its line.
func (o *outline) find(at Location) (int, bool) {
	after := o.from(at.Line, max(at.Col, 0)+1)
	for _, i := range []int{after - 1, after} {
		if o.text(i) != "" && o.lexemes[i].line == at.Line {
			return i, true
		}
	}
	return 0, false
}

// own returns the lexemes of the statement that one is part of, without those of the lambdas in it.
func (o *outline) own(i int) (lexemes []int) {
	id := o.lexemes[i].statement
	if id == noStatement {
		return []int{i}
	}
	for j := o.statements[id].first; j <= o.statements[id].last; j++ {
		if o.lexemes[j].statement == id {
			lexemes = append(lexemes, j)
		}
	}
	return lexemes
}

// start returns the first lexeme of the statement that one is part of.
func (o *outline) start(i int) int {
	if id := o.lexemes[i].statement; id != noStatement {
		return o.statements[id].first
	}
	return i
}

// reach returns the first and the last lexeme of the statements that a line has a part of, with the bodies
// that they govern. The last is before the first if there are none.
func (o *outline) reach(line int) (first, last int) {
	start, end := o.from(line, 0), o.from(line+1, 0)
	first, last = start, end-1
	for i := start; i < end; i++ {
		if id := o.lexemes[i].statement; id != noStatement && (i == start || id != o.lexemes[i-1].statement) {
			first, last = min(first, o.statements[id].first), max(last, o.endOfGoverned(id))
		}
	}
	return first, last
}

func (o *outline) endOfGoverned(id int) int {
	s, ifs := o.statements[id], 0
	for {
		if o.text(s.first) == "if" {
			ifs++
		}
		if !s.governs && (ifs == 0 || o.text(s.last+1) != "else") || o.text(s.last+1) == "" || o.lexemes[s.last+1].statement == noStatement {
			return s.last
		} else if !s.governs {
			ifs--
		}
		s = o.statements[o.lexemes[s.last+1].statement]
	}
}
