package llvm

import (
	"strconv"
	"strings"
)

// A cursor pulls tokens from the text of a module. Tokens are slices of that text.
type cursor struct {
	path  string
	text  string
	at    int
	depth int
}

// wordByte holds the bytes that keywords, numbers and unquoted names are made of.
var wordByte = func() (table [256]bool) {
	for _, b := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$-") {
		table[b] = true
	}
	return table
}()

func isDigit(b byte) bool  { return b-'0' < 10 }
func isLetter(b byte) bool { return b|0x20-'a' < 26 }

// byteAt returns the byte at an offset, or 0 past the end.
func (c *cursor) byteAt(at int) byte {
	if at < len(c.text) {
		return c.text[at]
	}
	return 0
}

// blanks skips to the next token on this line, and returns its first byte. At the end of the
// line, or at a comment, it returns '\n'.
func (c *cursor) blanks() byte {
	for ; c.at < len(c.text); c.at++ {
		switch b := c.text[c.at]; b {
		case ' ', '\t', '\r':
		case ';':
			return '\n'
		default:
			return b
		}
	}
	return '\n'
}

// space skips to the next token on any line, and returns its first byte, or 0 at the end.
func (c *cursor) space() byte {
	// Nearly always the token is here, or after one blank.
	if text, at := c.text, c.at; at+1 < len(text) {
		if text[at] == ' ' {
			at++
		}
		if b := text[at]; b > ' ' && b != ';' {
			c.at = at
			return b
		}
	}
	for c.at < len(c.text) {
		switch b := c.text[c.at]; b {
		case ' ', '\t', '\r', '\n':
			c.at++
		case ';':
			c.skipLine()
		default:
			return b
		}
	}
	return 0
}

// skipLine moves to the start of the next line.
func (c *cursor) skipLine() {
	if n := strings.IndexByte(c.text[c.at:], '\n'); n >= 0 {
		c.at += n + 1
	} else {
		c.at = len(c.text)
	}
}

// accept takes the punctuation b if it comes next.
func (c *cursor) accept(b byte) bool {
	if c.space() != b {
		return false
	}
	c.at++
	return true
}

func (c *cursor) expect(b byte) {
	if !c.accept(b) {
		c.expected("'" + string(b) + "'")
	}
}

// more steps through a list: it takes a comma, or else the closing bracket and returns false.
func (c *cursor) more(first bool, closing byte) bool {
	if c.accept(closing) {
		return false
	}
	if !first && !c.accept(',') {
		c.expected("',' or '" + string(closing) + "'")
	}
	return true
}

// peekWord returns the next word, which is empty if punctuation comes first.
func (c *cursor) peekWord() string {
	c.space()
	rest := c.text[c.at:]
	for i := range len(rest) {
		if !wordByte[rest[i]] {
			return rest[:i]
		}
	}
	return rest
}

func (c *cursor) word() string {
	w := c.peekWord()
	c.at += len(w)
	return w
}

// keyword takes the word w if it comes next.
func (c *cursor) keyword(w string) bool {
	if c.space() != w[0] || !strings.HasPrefix(c.text[c.at:], w) || wordByte[c.byteAt(c.at+len(w))] {
		return false
	}
	c.at += len(w)
	return true
}

func (c *cursor) expectKeyword(w string) {
	if !c.keyword(w) {
		c.expected("'" + w + "'")
	}
}

// quoted takes a string, and returns what is between the quotes, still escaped.
func (c *cursor) quoted() string {
	c.expect('"')
	n := strings.IndexByte(c.text[c.at:], '"')
	if n < 0 {
		c.failAt(c.at-1, "this string is never closed; the file may be truncated")
	}
	c.at += n + 1
	return c.text[c.at-n-1 : c.at-1]
}

// name takes a name that starts with the given sigil, and returns it without sigil or quotes.
func (c *cursor) name(sigil byte) string {
	c.expect(sigil)
	if c.byteAt(c.at) == '"' {
		return c.quoted()
	}
	if !wordByte[c.byteAt(c.at)] {
		c.expected("a name")
	}
	return c.word()
}

// number takes a decimal number that is not negative.
func (c *cursor) number() int64 {
	c.space()
	n, size := leadingNumber(c.text[c.at:])
	if size == 0 {
		c.expected("a number")
	}
	if size > 19 || n < 0 {
		c.failAt(c.at, "this number is too large")
	}
	c.at += size
	return n
}

// leadingNumber reads the digits at the start of s, modulo 2⁶⁴.
func leadingNumber(s string) (n int64, size int) {
	for ; size < len(s) && isDigit(s[size]); size++ {
		n = n*10 + int64(s[size]-'0')
	}
	return n, size
}

// skipGroup skips from an opening bracket past the one that closes it.
func (c *cursor) skipGroup() {
	start := c.at
	for depth := 0; c.at < len(c.text); {
		switch c.text[c.at] {
		case '(', '[', '{', '<':
			depth++
		case ')', ']', '}', '>':
			depth--
		case '"':
			c.quoted()
			continue
		}
		if c.at++; depth == 0 {
			return
		}
	}
	c.failAt(start, "this bracket is never closed; the file may be truncated")
}

// skipToken skips a word, a string, a bracketed group or one byte of punctuation.
func (c *cursor) skipToken() {
	switch b := c.space(); {
	case b == '(' || b == '[' || b == '{' || b == '<':
		c.skipGroup()
	case b == '"':
		c.quoted()
	case wordByte[b]:
		c.word()
	case c.at >= len(c.text):
		c.expected("the rest")
	default:
		c.at++
	}
}

// skipArguments skips the parentheses after a keyword, if it has any.
func (c *cursor) skipArguments() {
	if c.blanks() == '(' {
		c.skipGroup()
	}
}

// nest guards a recursive call, which must be followed by depth--.
func (c *cursor) nest() {
	if c.depth++; c.depth > maxNesting {
		c.failAt(c.at, "types or constants are nested more than %d deep", maxNesting)
	}
}

// unescape returns a copy of s with its \\ and \XX sequences decoded.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return strings.Clone(s)
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		b := s[i]
		if b == '\\' {
			if strings.HasPrefix(s[i+1:], `\`) {
				i++
			} else if n, err := strconv.ParseUint(s[i+1:min(i+3, len(s))], 16, 8); err == nil {
				b, i = byte(n), i+2
			}
		}
		out = append(out, b)
	}
	return string(out)
}
