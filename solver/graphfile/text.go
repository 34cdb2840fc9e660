package graphfile

import (
	"hash/maphash"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/pegaa/pegaa/solver"
	"github.com/pegaa/pegaa/solver/internal/flat"
)

const (
	// The first bytes are read in chunks that fit the processor's cache. After
	// those, it pays to split one large chunk while the last is being added.
	smallChunk    = 1 << 14
	largeChunk    = 1 << 19
	pipelineAfter = 1 << 22

	// tooLong is the field count of a line over the limit.
	tooLong = -1
)

// A chunk is a run of lines that is ready for the builder.
type chunk struct {
	text     []byte
	rows     []row
	lines    int
	isUTF8   bool    // if not, the fault may be in a comment, and harmless
	progress float64 // the share of the input up to its end; 0 if unknown
	err      error
}

// A splitter does the part of reading that needs no look at the names so far.
type splitter struct {
	in       *lineReader
	progress func() float64
	seed     maphash.Seed
}

func (s splitter) next(c *chunk, size int) {
	c.text, c.err = s.in.next(c.text, size)
	c.rows, c.lines, c.progress = c.rows[:0], 0, s.progress()
	c.isUTF8 = utf8.Valid(c.text)
	for at := 0; at < len(c.text); c.lines++ {
		c.rows = flat.Push(c.rows, row{line: int32(c.lines)})
		r, start := &c.rows[len(c.rows)-1], at
		switch at = r.scan(c.text, at); {
		case at-start > maxLine:
			r.count = tooLong
		case r.count == 0:
			c.rows = c.rows[:len(c.rows)-1]
		case r.count >= 2:
			r.hashes[0] = maphash.Bytes(s.seed, r.field(c.text, 0))
			r.hashes[1] = maphash.Bytes(s.seed, r.field(c.text, 1))
		}
	}
}

func parseText(in *lineReader, progress func() float64, b *builder) error {
	s := splitter{in, progress, b.file.names.seed}
	current, ahead := &chunk{}, &chunk{}
	s.next(current, smallChunk)
	for line, read := 1, 0; len(current.text) > 0; {
		isLarge := read > pipelineAfter
		var splitting sync.WaitGroup
		if isLarge {
			splitting.Go(func() { s.next(ahead, largeChunk) })
		}
		err := current.addTo(b, line)
		if splitting.Wait(); err != nil {
			return err
		}
		line, read = line+current.lines, read+len(current.text)
		if isLarge {
			current, ahead = ahead, current
		} else {
			s.next(current, smallChunk)
		}
	}
	return current.err
}

// addTo takes the rows in batches, so that the cache misses of their names overlap.
func (c *chunk) addTo(b *builder, firstLine int) error {
	for batch := range slices.Chunk(c.rows, 32) {
		for i := range batch {
			b.file.names.prefetch(batch[i].hashes[0])
			b.file.names.prefetch(batch[i].hashes[1])
		}
		for i := range batch {
			if err := c.addRow(b, &batch[i], firstLine+int(batch[i].line)); err != nil {
				return err
			}
		}
	}
	b.anticipate(c.progress)
	return nil
}

func (c *chunk) addRow(b *builder, r *row, line int) (err error) {
	var label []byte
	switch r.count {
	case 2:
	case 3:
		label = r.field(c.text, 2)
	default:
		return r.fault(c.text, line)
	}
	var ends [2]solver.Vertex
	for i := range ends {
		if name := r.field(c.text, i); c.isUTF8 {
			ends[i], err = b.hashedVertex(name, r.hashes[i], line)
		} else {
			ends[i], err = b.vertex(name, line)
		}
		if err != nil {
			return err
		}
	}
	return b.edge(ends[0], ends[1], label, line)
}

func (r *row) fault(text []byte, line int) error {
	const want = `want "source target label", separated by blanks or commas`
	switch r.count {
	case tooLong:
		return errorAt(line, "the line is longer than %d bytes", maxLine)
	case 1:
		return errorAt(line, "the line has only the field %s; %s", quote(r.field(text, 0)), want)
	}
	return errorAt(line, "the line that starts with %s has %d fields; %s, or a comment line that starts with #",
		quote(text[r.bounds[0][0]:r.bounds[2][1]]), r.count, want)
}
