package report

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// A style says how a byte of source is shown. html.css has a class for each.
type style byte

const (
	plain     style = 'p'
	keyword   style = 'k'
	basicType style = 't'
	called    style = 'f'
	literal   style = 'n'
	quoted    style = 's'
	comment   style = 'c'
	directive style = 'd'
	elided    style = 'e'
)

// A syntax is the little that highlighting needs to know of a language.
type syntax uint8

const (
	noSyntax syntax = iota
	cSyntax
	goSyntax
)

var reservedWords = [...]map[style]string{
	cSyntax: {
		keyword: `alignas alignof asm auto break case catch class co_await co_return co_yield concept const const_cast consteval
			constexpr constinit continue decltype default delete do dynamic_cast else enum explicit export extern final for friend
			goto if inline mutable namespace new noexcept operator override private protected public register reinterpret_cast
			requires restrict return sizeof static static_assert static_cast struct switch template this thread_local throw try
			typedef typeid typename union using virtual volatile while`,
		basicType: "bool char char8_t char16_t char32_t double float int long short signed size_t unsigned void wchar_t",
		literal:   "NULL false nullptr true",
	},
	goSyntax: {
		keyword: `break case chan const continue default defer else fallthrough for func go goto if import interface map package
			range return select struct switch type var`,
		basicType: `any bool byte comparable complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune string
			uint uint8 uint16 uint32 uint64 uintptr`,
		literal: "false iota nil true",
	},
}

// A highlighter styles the lines of one file, which it must be given in order.
type highlighter struct {
	syntax syntax
	words  map[string]style
	buffer []style

	open   style  // of the comment or the string that the last line left open, or 0
	closer string // what ends that; "" for the end of the line
	isRaw  bool   // a backslash means nothing in it
}

// highlighterFor takes any file for C or C++, whose headers have all kinds of names, unless it is Go or IR.
func highlighterFor(file string) *highlighter {
	h := &highlighter{syntax: cSyntax, words: map[string]style{}}
	switch path.Ext(file) {
	case ".go":
		h.syntax = goSyntax
	case ".ll":
		h.syntax = noSyntax
	}
	for s, words := range reservedWords[h.syntax] {
		for word := range strings.FieldsSeq(words) {
			h.words[word] = s
		}
	}
	return h
}

// styles returns the style of each byte of the next line. The result is valid until the next call.
func (h *highlighter) styles(line string) []style {
	h.buffer = slices.Grow(h.buffer[:0], len(line))
	isFirst := true
	for rest := line; rest != ""; {
		s, size := h.next(rest, isFirst)
		for range size {
			h.buffer = append(h.buffer, s)
		}
		isFirst, rest = isFirst && strings.TrimSpace(rest[:size]) == "", rest[size:]
	}
	isSpliced := h.syntax == cSyntax && strings.HasSuffix(line, `\`)
	if endsWithLine := h.closer == "" || !h.isRaw; endsWithLine && !isSpliced {
		h.open = 0
	}
	return h.buffer
}

// next returns the style and the size of what a text starts with. isFirst says that only space precedes it.
func (h *highlighter) next(text string, isFirst bool) (style, int) {
	switch c := text[0]; {
	case h.syntax == noSyntax:
		return plain, len(text)
	case h.open != 0:
		return h.resume(text)
	case strings.HasPrefix(text, "//"):
		return h.begin(comment, 2, "", true)
	case strings.HasPrefix(text, "/*"):
		return h.begin(comment, 2, "*/", true)
	case c == '"' || c == '\'' || c == '`' && h.syntax == goSyntax:
		return h.begin(quoted, 1, text[:1], c == '`')
	case c == '#' && isFirst && h.syntax == cSyntax:
		name := strings.TrimLeft(text[1:], " \t")
		return directive, len(text) - len(name) + wordSize(name)
	case c >= '0' && c <= '9':
		return literal, numberSize(text)
	case isWordByte(c):
		return h.word(text)
	}
	return plain, 1
}

func (h *highlighter) begin(s style, size int, closer string, isRaw bool) (style, int) {
	h.open, h.closer, h.isRaw = s, closer, isRaw
	return s, size
}

// resume goes on to the end of the open comment or string, or of the line.
func (h *highlighter) resume(text string) (style, int) {
	s := h.open
	for i := 0; i < len(text) && h.closer != ""; i++ {
		if text[i] == '\\' && !h.isRaw {
			i++
		} else if strings.HasPrefix(text[i:], h.closer) {
			h.open = 0
			return s, i + len(h.closer)
		}
	}
	return s, len(text)
}

// maxDelimiter is the longest delimiter of a raw string that C++ allows.
const maxDelimiter = 16

func (h *highlighter) word(text string) (style, int) {
	size := wordSize(text)
	word, rest := text[:size], text[size:]
	if h.syntax == cSyntax && strings.HasPrefix(rest, `"`) && slices.Contains([]string{"R", "LR", "uR", "UR", "u8R"}, word) {
		if delimiter, _, ok := strings.Cut(rest[1:min(len(rest), maxDelimiter+2)], "("); ok {
			return h.begin(quoted, size+len(delimiter)+2, ")"+delimiter+`"`, true)
		}
	}
	if s, ok := h.words[word]; ok {
		return s, size
	}
	if strings.HasPrefix(rest, "(") {
		return called, size
	}
	return plain, size
}

func isWordByte(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= utf8.RuneSelf
}

func wordSize(text string) (size int) {
	for size < len(text) && isWordByte(text[size]) {
		size++
	}
	return size
}

// numberSize takes in the separators of 1'000, which would otherwise open a character.
func numberSize(text string) int {
	size := wordSize(text)
	for size+1 < len(text) && (text[size] == '.' || text[size] == '\'') && isWordByte(text[size+1]) {
		size += 1 + wordSize(text[size+1:])
	}
	return size
}
