package report

import (
	"bytes"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxSourceSize bounds the files that lines are quoted from.
const maxSourceSize = 64 << 20

// Sources reads lines of the analysed program. A report does without those that it cannot read.
type Sources map[string][]string

// Line returns the line at a location, without its ending, or "".
func (s Sources) Line(at Location) string {
	lines, ok := s[at.File]
	if !ok {
		lines = splitLines(at.File, readSource(at.File))
		s[at.File] = lines
	}
	if at.Line < 1 || at.Line > len(lines) {
		return ""
	}
	return lines[at.Line-1]
}

// readSource returns the bytes of a file, which columns count, or "" if it is no text that can be read.
func readSource(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxSourceSize {
		return ""
	}
	data, err := os.ReadFile(path)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return ""
	}
	return string(data)
}

// splitLines counts lines as the file's compiler does: to clang, a CR alone ends one too.
func splitLines(file, text string) []string {
	if text = strings.ReplaceAll(text, "\r\n", "\n"); !strings.HasSuffix(file, ".go") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return strings.Split(text, "\n")
}

// Word returns the identifier that starts at a location, or "".
func (s Sources) Word(at Location) string {
	line := s.Line(at)
	if at.Col < 1 || at.Col > len(line) {
		return ""
	}
	rest := line[at.Col-1:]
	end := strings.IndexFunc(rest+" ", func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return rest[:end]
}

// before returns the text in front of a location on its line, as an editor shows it.
func (s Sources) before(at Location) (string, bool) {
	line := s.Line(at)
	if at.Col < 1 || at.Col > len(line) {
		return "", false
	}
	return strings.TrimPrefix(line[:at.Col-1], byteOrderMark), true
}

const byteOrderMark = "\ufeff"

// Printable replaces whatever a terminal would act on, or could not show, by U+FFFD.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return utf8.RuneError
		}
		return r
	}, text)
}
