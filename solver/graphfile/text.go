package graphfile

import (
	"bytes"
	"io"

	"github.com/pegaa/pegaa/solver"
	"github.com/pegaa/pegaa/solver/internal/flat"
)

// A lineReader holds a window of the input.
type lineReader struct {
	from  io.Reader
	buf   []byte
	atEnd bool
}

// fill reads until the buffer is full, after making room if it already is.
func (l *lineReader) fill() error {
	l.buf = flat.Reserve(l.buf, bufferSize/2)
	for len(l.buf) < cap(l.buf) && !l.atEnd {
		n, err := l.from.Read(l.buf[len(l.buf):cap(l.buf)])
		l.buf = l.buf[:len(l.buf)+n]
		if l.atEnd = err == io.EOF; err != nil && !l.atEnd {
			return err
		}
	}
	return nil
}

// wholeLines returns the buffer without the unfinished line at its end. A CR
// that comes last does not finish a line, since its LF may follow.
func (l *lineReader) wholeLines() []byte {
	if l.atEnd {
		return l.buf
	}
	return l.buf[:bytes.LastIndexAny(bytes.TrimSuffix(l.buf, []byte("\r")), "\r\n")+1]
}

// firstContent returns the start of the first line that is neither blank nor a
// comment, or nothing if there is none near the start. It consumes nothing.
func (l *lineReader) firstContent() ([]byte, error) {
	for !l.atEnd && len(l.buf) <= maxLine {
		if err := l.fill(); err != nil {
			return nil, err
		}
		var r row
		for start, end := 0, 0; start < len(l.buf); start = end {
			// Four fields are enough to tell that a line is not an edge.
			end = r.scan(l.buf, start)
			if r.count > 0 && (end < len(l.buf) || l.atEnd || r.count > 3 || len(l.buf) > maxLine) {
				return l.buf[start:end], nil
			}
		}
	}
	return nil, nil
}

// A row is a line of text, split into fields.
type row struct {
	bounds [3][2]int32 // of the first fields
	count  int32       // 0 for a blank line or a comment
	line   int
	hashes [2]uint64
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
	r.count = int32(count)
	return at
}

// parseText takes the lines in batches, so that the cache misses of looking up
// their names overlap.
func parseText(in *lineReader, b *builder) error {
	var batch [64]row
	for line := 1; ; {
		text := in.wholeLines()
		for at := 0; at < len(text); {
			n := 0
			for ; n < len(batch) && at < len(text); line++ {
				r, start := &batch[n], at
				at, r.line = r.scan(text, at), line
				if at-start > maxLine {
					r.count = tooLong
				}
				if r.count != 0 {
					n++
				}
			}
			if err := addRows(b, text, batch[:n]); err != nil {
				return err
			}
		}
		if in.atEnd {
			return nil
		}
		in.buf = in.buf[:copy(in.buf, in.buf[len(text):])]
		if len(in.buf) > maxLine {
			return rowError(nil, &row{count: tooLong, line: line})
		}
		if err := in.fill(); err != nil {
			return err
		}
	}
}

// tooLong is the field count of a line over the limit.
const tooLong = -1

func addRows(b *builder, text []byte, rows []row) error {
	names := &b.file.names
	for i := range rows {
		if r := &rows[i]; r.count >= 2 {
			r.hashes = [2]uint64{names.hash(r.field(text, 0)), names.hash(r.field(text, 1))}
		}
	}
	for i := range rows {
		names.prefetch(rows[i].hashes[0])
		names.prefetch(rows[i].hashes[1])
	}
	for i := range rows {
		r := &rows[i]
		if r.count != 2 && r.count != 3 {
			return rowError(text, r)
		}
		var ends [2]solver.Vertex
		for j, hash := range r.hashes {
			var err error
			if ends[j], err = b.hashedVertex(r.field(text, j), hash, r.line); err != nil {
				return err
			}
		}
		var label []byte
		if r.count == 3 {
			label = r.field(text, 2)
		}
		if err := b.edge(ends[0], ends[1], label, r.line); err != nil {
			return err
		}
	}
	return nil
}

func rowError(text []byte, r *row) error {
	const want = `want "source target label", separated by blanks or commas`
	switch r.count {
	case tooLong:
		return errorAt(r.line, "the line is longer than %d bytes", maxLine)
	case 1:
		return errorAt(r.line, "the line has only the field %s; %s", quote(r.field(text, 0)), want)
	}
	return errorAt(r.line, "the line that starts with %s has %d fields; %s, or a comment line that starts with #",
		quote(text[r.bounds[0][0]:r.bounds[2][1]]), r.count, want)
}
