package graphfile

import (
	"bytes"
	"io"

	"github.com/pegaa/pegaa/solver/internal/flat"
)

// A lineReader cuts the input into pieces that end at line ends.
type lineReader struct {
	from  io.Reader
	rest  []byte // read, and not yet handed out
	atEnd bool
}

// fill appends up to n bytes to buf.
func (l *lineReader) fill(buf []byte, n int) ([]byte, error) {
	buf = flat.Reserve(buf, n)
	for end := len(buf) + n; len(buf) < end && !l.atEnd; {
		got, err := l.from.Read(buf[len(buf):end])
		buf = buf[:len(buf)+got]
		if l.atEnd = err == io.EOF; err != nil && !l.atEnd {
			return nil, err
		}
	}
	return buf, nil
}

// next returns about n bytes of whole lines, in the memory of buf. A line over
// the limit is returned unfinished, for the caller to reject.
func (l *lineReader) next(buf []byte, n int) (text []byte, err error) {
	buf = append(buf[:0], l.rest...)
	for {
		if buf, err = l.fill(buf, n); err != nil {
			return nil, err
		}
		// A CR that comes last does not finish a line, since its LF may follow.
		end := bytes.LastIndexAny(bytes.TrimSuffix(buf, []byte("\r")), "\r\n") + 1
		if l.atEnd || end == 0 && len(buf) > maxLine {
			end = len(buf)
		} else if end == 0 {
			continue
		}
		l.rest = append(l.rest[:0], buf[end:]...)
		return buf[:end], nil
	}
}

// firstContent returns the start of the first line that is neither blank nor a
// comment, or nothing if there is none near the start. It consumes nothing.
func (l *lineReader) firstContent() (line []byte, err error) {
	for !l.atEnd && len(l.rest) <= maxLine {
		if l.rest, err = l.fill(l.rest, max(len(l.rest), 512)); err != nil {
			return nil, err
		}
		var r row
		for start, end := 0, 0; start < len(l.rest); start = end {
			// Four fields are enough to tell that a line is not an edge.
			end = r.scan(l.rest, start)
			if r.count > 0 && (end < len(l.rest) || l.atEnd || r.count > 3 || len(l.rest) > maxLine) {
				return l.rest[start:end], nil
			}
		}
	}
	return nil, nil
}

// A row is a line of text, split into fields.
type row struct {
	hashes [2]uint64   // of the two names
	bounds [3][2]int32 // of the first fields
	count  int32       // of fields; 0 for a blank line or a comment
	line   int32       // counted from the start of its chunk
}

func (r *row) field(text []byte, i int) []byte { return text[r.bounds[i][0]:r.bounds[i][1]] }

// delimiters has a bit for each byte that ends a field.
const delimiters uint64 = 1<<' ' | 1<<'\t' | 1<<',' | 1<<'\r' | 1<<'\n' | 1<<'\v' | 1<<'\f'

func isDelimiter(c byte) bool { return c <= ',' && delimiters>>(c&63)&1 != 0 }

// scan splits the line at text[at:], and returns where the next one starts.
func (r *row) scan(text []byte, at int) int {
	count, isComment := 0, false
	for at < len(text) {
		c, start := text[at], at
		at++
		if !isDelimiter(c) {
			for at < len(text) && !isDelimiter(text[at]) {
				at++
			}
			if isComment = isComment || count == 0 && c == '#'; !isComment {
				if count < len(r.bounds) {
					r.bounds[count] = [2]int32{int32(start), int32(at)}
				}
				count++
			}
		} else if c == '\n' || c == '\r' && (at == len(text) || text[at] != '\n') {
			break
		}
	}
	if r.count = int32(count); count == 3 && text[r.bounds[2][0]] == '"' {
		r.unquote(text)
	}
	return at
}

// unquote reads a line whose label is in quotes, as CSV writers put it. On any
// other line a quote is part of a name.
func (r *row) unquote(text []byte) {
	for i := range r.bounds {
		if f := r.field(text, i); len(f) >= 2 && f[0] == '"' && f[len(f)-1] == '"' {
			r.bounds[i][0]++
			r.bounds[i][1]--
		}
	}
}
