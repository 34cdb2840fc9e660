package changes

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
)

// maxHeading is longer than any line that names a file. No more is kept of any line.
const maxHeading = 1 << 16

// A patchReader is written a patch without context, and adds the lines of its new side to a set.
type patchReader struct {
	set  *Set
	line []byte // so far

	file        string
	isInHeading bool // after it, what looks like a file's name is its text
	isSubmodule bool
}

func (p *patchReader) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		text, isEnd := bytes.CutSuffix(piece, []byte("\n"))
		if p.line = append(p.line, text[:min(len(text), maxHeading-len(p.line))]...); isEnd {
			p.read(string(p.line))
			p.line = p.line[:0]
		}
	}
	return len(data), nil
}

var hunk = regexp.MustCompile(`^@@ -\S+ \+(\d{1,9})(?:,(\d{1,9}))? @@`)

func (p *patchReader) read(line string) {
	switch {
	case strings.HasPrefix(line, "diff --git "):
		p.isInHeading, p.isSubmodule = true, false
	case p.isInHeading && strings.HasPrefix(line, "+++ "):
		name := strings.TrimSuffix(line[len("+++ "):], "\t") // which follows a name with a space
		if unquoted, err := strconv.Unquote(name); err == nil {
			name = unquoted
		}
		if p.file, p.isInHeading = strings.TrimPrefix(name, "b/"), false; p.isSubmodule {
			p.set.whole[p.file] = true
		}
	case p.isInHeading && (strings.HasPrefix(line, "index ") || strings.HasPrefix(line, "new file mode ")):
		p.isSubmodule = p.isSubmodule || strings.HasSuffix(line, " 160000")
	case strings.HasPrefix(line, "@@ "):
		if match := hunk.FindStringSubmatch(line); match != nil {
			p.set.lines[p.file] = append(p.set.lines[p.file], around(match[1], match[2]))
		}
	}
}

// around returns the lines of a hunk and those beside it. One that only deletes gives the line before it as its start.
func around(start, count string) span {
	first, _ := strconv.Atoi(start)
	n, _ := strconv.Atoi(count)
	switch count {
	case "":
		n = 1
	case "0":
		return span{first, first + 1}
	}
	return span{first - 1, first + n}
}
