package graphfile

import (
	"bytes"
	"strings"
)

type tokenKind uint8

const (
	tokenEnd    tokenKind = iota
	tokenWord             // a name, keyword or number, without quotes
	tokenString           // a name in quotes or angle brackets
	tokenSymbol
)

type token struct {
	kind tokenKind
	text []byte
	line int
}

func (t token) isID() bool { return t.kind == tokenWord || t.kind == tokenString }

// is reports whether t is the given symbol or keyword.
func (t token) is(text string) bool {
	return t.kind != tokenString && strings.EqualFold(string(t.text), text)
}

// A dotLexer splits DOT into tokens. After a fault it yields only tokenEnd.
type dotLexer struct {
	rest []byte
	line int
	err  error
}

func (l *dotLexer) stop(err error) {
	if l.err == nil {
		l.rest, l.err = nil, err
	}
}

func (l *dotLexer) fail(line int, message string) { l.stop(errorAt(line, "invalid DOT: %s", message)) }

func (l *dotLexer) take(n int) []byte {
	text := l.rest[:n]
	l.rest = l.rest[n:]
	l.line += bytes.Count(text, []byte("\n"))
	return text
}

func (l *dotLexer) startsWith(prefix string) bool { return bytes.HasPrefix(l.rest, []byte(prefix)) }

func (l *dotLexer) skipSpace() {
	for {
		l.take(len(l.rest) - len(bytes.TrimLeft(l.rest, " \t\r\n\v\f")))
		switch {
		case l.startsWith("#"), l.startsWith("//"):
			end := bytes.IndexAny(l.rest, "\r\n")
			if end < 0 {
				end = len(l.rest)
			}
			l.take(end)
		case l.startsWith("/*"):
			end := bytes.Index(l.rest[2:], []byte("*/"))
			if end < 0 {
				l.fail(l.line, "the comment is never closed")
				return
			}
			l.take(end + 4)
		default:
			return
		}
	}
}

func isWordByte(c byte) bool {
	return c >= 0x80 || c == '_' || c == '.' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func (l *dotLexer) next() token {
	l.skipSpace()
	line := l.line
	switch {
	case len(l.rest) == 0:
		return token{tokenEnd, nil, line}
	case l.startsWith("->"), l.startsWith("--"):
		return token{tokenSymbol, l.take(2), line}
	case l.startsWith(`"`):
		return token{tokenString, l.quoted(), line}
	case l.startsWith("<"):
		return token{tokenString, l.bracketed(), line}
	case isWordByte(l.rest[0]), l.startsWith("-") && len(l.rest) > 1 && isWordByte(l.rest[1]):
		n := 1
		for n < len(l.rest) && isWordByte(l.rest[n]) {
			n++
		}
		return token{tokenWord, l.take(n), line}
	}
	return token{tokenSymbol, l.take(1), line}
}

// quoted reads strings joined by +. DOT's only escapes are for a quote and a
// line break; any other backslash stays.
func (l *dotLexer) quoted() []byte {
	text := []byte{}
	for line := l.line; ; {
		l.take(1)
		for !l.startsWith(`"`) {
			switch {
			case len(l.rest) == 0:
				l.fail(line, "the string is never closed")
				return nil
			case l.startsWith(`\"`):
				text = append(text, l.take(2)[1])
			case l.startsWith(`\\`):
				text = append(text, l.take(2)...)
			case l.startsWith("\\\n"):
				l.take(2)
			case l.startsWith("\\\r\n"):
				l.take(3)
			default:
				text = append(text, l.take(1)...)
			}
		}
		l.take(1)
		if l.skipSpace(); !l.startsWith("+") {
			return text
		}
		l.take(1)
		if l.skipSpace(); !l.startsWith(`"`) {
			l.fail(l.line, "a string in quotes must follow +")
			return nil
		}
	}
}

// bracketed reads an HTML string.
func (l *dotLexer) bracketed() []byte {
	depth := 0
	for i, c := range l.rest {
		switch c {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				return l.take(i + 1)[1:i]
			}
		}
	}
	l.fail(l.line, "the string in angle brackets is never closed")
	return nil
}
