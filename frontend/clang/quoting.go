package clang

import (
	"runtime"
	"strings"

	"github.com/kballard/go-shellquote"
)

// A quoting is a way to write a list of words as one text.
type quoting int

const (
	posixQuoting quoting = iota
	windowsQuoting
)

func hostQuoting() quoting {
	if runtime.GOOS == "windows" {
		return windowsQuoting
	}
	return posixQuoting
}

// split undoes the quoting, and expands nothing.
func (q quoting) split(text string) ([]string, error) {
	if q == windowsQuoting {
		return splitWindows(text), nil
	}
	return shellquote.Split(strings.ReplaceAll(text, "\r\n", "\n"))
}

// escapeApostrophes makes those outside double quotes stand for themselves.
func escapeApostrophes(text string) string {
	var escaped []byte
	inQuotes, isEscaped := false, false
	for _, c := range []byte(text) {
		if c == '\'' && !inQuotes && !isEscaped {
			escaped = append(escaped, '\\')
		}
		escaped = append(escaped, c)
		inQuotes, isEscaped = inQuotes != (c == '"' && !isEscaped), c == '\\' && !isEscaped
	}
	return string(escaped)
}

// splitWindows follows Microsoft's C runtime, where backslashes are special only before a quote.
func splitWindows(text string) (words []string) {
	var word []byte
	inWord, inQuotes, backslashes := false, false, 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		isSpace := !inQuotes && strings.IndexByte(" \t\r\n", c) >= 0
		switch {
		case isSpace:
			if inWord {
				words, word = append(words, string(word)), word[:0]
			}
		case c != '"':
			word = append(word, c)
		case backslashes%2 == 1:
			word = append(word[:len(word)-backslashes/2-1], c)
		case inQuotes && strings.HasPrefix(text[i+1:], `"`):
			word = append(word[:len(word)-backslashes/2], c)
			i++
		default:
			word, inQuotes = word[:len(word)-backslashes/2], !inQuotes
		}
		inWord = !isSpace
		if backslashes++; c != '\\' {
			backslashes = 0
		}
	}
	if inWord {
		words = append(words, string(word))
	}
	return words
}
