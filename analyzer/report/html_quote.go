package report

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// contextLines is how many lines a page has on each side of a step.
const contextLines = 5

// A token is a piece of a line: the byte of its style, and then its text.
type token string

// elision stands for what is left out of a long line.
const elision = token(string(elided) + "…")

// A quotation has the lines near some places, each once.
type quotation struct {
	files     []htmlFile
	fileIndex map[string]int
	tokens    map[Location]int
}

func quoteSources(places []Location) *quotation {
	byFile := map[string][]Location{}
	for _, at := range places {
		byFile[at.File] = append(byFile[at.File], at)
	}
	q := &quotation{files: []htmlFile{}, fileIndex: map[string]int{}, tokens: map[Location]int{}}
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		q.fileIndex[name] = len(q.files)
		q.files = append(q.files, htmlFile{Name: Printable(name), Lines: q.quoteFile(name, byFile[name])})
	}
	return q
}

// tokenAt returns the index in its line of the token that starts at a place, or -1.
func (q *quotation) tokenAt(at Location) int {
	if index, ok := q.tokens[at]; ok {
		return index
	}
	return -1
}

func (q *quotation) quoteFile(name string, places []Location) map[int][]token {
	sources := Sources{} // one file at a time is in memory
	count, last := lineCount(sources, name), 0
	columns, isQuoted := map[int][]int{}, map[int]bool{} // by line
	for _, at := range places {
		if at.Line < 1 || at.Line > count {
			continue
		}
		columns[at.Line] = append(columns[at.Line], at.Col)
		for n := max(at.Line-contextLines, 1); n <= min(at.Line+contextLines, count); n++ {
			isQuoted[n], last = true, max(last, n)
		}
	}
	lines, h := map[int][]token{}, highlighterFor(name)
	for n := 1; n <= last; n++ { // from the top, since any line may open a comment
		whole := sources.Line(Location{File: name, Line: n})
		line := strings.TrimPrefix(whole, byteOrderMark)
		styles := h.styles(line)
		if !isQuoted[n] {
			continue
		}
		marks := map[int]int{} // offsets in line, by column
		for _, col := range columns[n] {
			if col >= 1 && col <= len(whole) && line != "" {
				marks[col] = runeStart(line, max(col-1-(len(whole)-len(line)), 0))
			}
		}
		var indices map[int]int
		lines[n], indices = cutLine(line, styles, slices.Compact(slices.Sorted(maps.Values(marks))))
		for col, offset := range marks {
			q.tokens[Location{name, n, col}] = indices[offset]
		}
	}
	return lines
}

// lineCount returns how many lines a file has, or 0 if it cannot be read.
func lineCount(sources Sources, name string) int {
	sources.Line(Location{File: name})
	lines := sources[name]
	if len(lines) > 0 && lines[len(lines)-1] == "" {
		return len(lines) - 1
	}
	return len(lines)
}

// runeStart moves an offset back to the start of the character that it is in.
func runeStart(line string, offset int) int {
	for start := offset; start >= max(offset-utf8.UTFMax+1, 0); start-- {
		if _, size := utf8.DecodeRuneInString(line[start:]); start < offset && start+size > offset {
			return start
		}
	}
	return offset
}

// cutLine cuts a line where its style changes, and around the word at each mark, whose token it returns
// by offset. Of a long line it keeps the start and what is near the marks, which must be sorted.
func cutLine(line string, styles []style, marks []int) (tokens []token, indices map[int]int) {
	tokens, indices = []token{}, map[int]int{}
	limit := 2 * maxQuoted // where the stretch that is being kept ends
	for at := 0; at < len(line); {
		next := len(line)
		if len(marks) > 0 {
			next = marks[0]
			if resume := runeStart(line, max(next-maxQuoted, 0)); resume <= max(limit, at) {
				limit = max(limit, next+maxQuoted)
			} else if at >= limit {
				tokens, at, limit = append(tokens, elision), resume, next+maxQuoted
			}
		} else if at >= limit {
			return append(tokens, elision), indices
		}
		isMarked := at == next
		if isMarked {
			indices[at], marks, next = len(tokens), marks[1:], len(line)
			if len(marks) > 0 {
				next = marks[0]
			}
		}
		end := tokenEnd(line[:next], styles, at, limit, isMarked)
		tokens, at = append(tokens, token(string(styles[at])+printableCode(line[at:end]))), end
	}
	return tokens, indices
}

// tokenEnd takes at least one character, and starts none at the limit or beyond. A marked token is
// one word or one operator.
func tokenEnd(line string, styles []style, start, limit int, isMarked bool) int {
	end := start
	for {
		_, size := utf8.DecodeRuneInString(line[end:])
		if end += size; end >= min(limit, len(line)) || styles[end] != styles[start] {
			return end
		}
		if isMarked && !isAlike(line[start], line[end]) {
			return end
		}
	}
}

// isAlike reports whether two bytes can be in one word or one operator.
func isAlike(a, b byte) bool {
	const operators = "+-<>=!&|:"
	return isWordByte(a) && isWordByte(b) || strings.IndexByte(operators, a) >= 0 && strings.IndexByte(operators, b) >= 0
}

// printableCode is Printable, but for the tabs, which a browser lays out.
func printableCode(text string) string {
	pieces := strings.Split(text, "\t")
	for i, piece := range pieces {
		pieces[i] = Printable(piece)
	}
	return strings.Join(pieces, "\t")
}
