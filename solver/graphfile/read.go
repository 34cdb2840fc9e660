package graphfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/klauspost/compress/gzip"

	"github.com/pegaa/pegaa/frontend/textfile"
	"github.com/pegaa/pegaa/solver"
)

const (
	maxLine     = 1 << 20 // bytes in a line of text
	maxDocument = 1 << 30 // bytes of DOT or JSON, which are read whole
	maxNesting  = 100     // DOT subgraphs
	bufferSize  = 1 << 15
)

// Options choose how to read a graph.
type Options struct {
	// Bidirectional supplies the reverse of each edge. Without it, the file
	// must list every edge in both directions.
	Bidirectional bool
}

// A File is a valid graph and the names of its vertices, which are numbered in
// order of first mention.
type File struct {
	Graph solver.Graph
	names nameTable
}

// Name returns the name of a vertex of the graph.
func (f *File) Name(v solver.Vertex) string { return string(f.names.name(v)) }

// Lookup returns the vertex with exactly this name.
func (f *File) Lookup(name string) (solver.Vertex, bool) {
	return f.names.find([]byte(name), f.names.hash([]byte(name)))
}

// An Error is a fault in the content of a graph file.
type Error struct {
	File    string
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message) }

func errorAt(line int, format string, args ...any) error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// Read reads a graph. The name stands for the input in errors.
func Read(r io.Reader, name string, opts Options) (*File, error) {
	b := newBuilder(opts)
	err := parse(r, b)
	if err == nil {
		err = b.finish()
	}
	if fault, ok := errors.AsType[*Error](err); ok {
		fault.File = name
		return nil, fault
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return b.file, nil
}

func parse(r io.Reader, b *builder) error {
	source := newMeteredReader(r)
	raw := bufio.NewReaderSize(source, bufferSize)
	r = raw
	magic, err := raw.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if string(magic) == "\x1f\x8b" {
		if r, err = gzip.NewReader(raw); err != nil {
			return err
		}
	}
	text := lineReader{from: textfile.Decode(r)}
	start, err := text.firstContent()
	if err != nil {
		return err
	}
	parseDocument := documentParser(start)
	if parseDocument == nil {
		return parseText(&text, func() float64 { return source.progress(raw.Buffered()) }, b)
	}
	document, err := textfile.ReadAll(io.MultiReader(bytes.NewReader(text.rest), text.from), source.size, maxDocument)
	if errors.Is(err, textfile.TooLargeError(maxDocument)) {
		return fmt.Errorf("%w for DOT and JSON; use the text format", err)
	} else if err != nil {
		return err
	}
	return parseDocument(document, b)
}

// A meteredReader knows how much of a file has been read.
type meteredReader struct {
	io.Reader
	read, size int64 // size is 0 unless this is a regular file
}

func newMeteredReader(r io.Reader) *meteredReader {
	m := &meteredReader{Reader: r}
	if file, ok := r.(fs.File); ok {
		m.size = textfile.Size(file)
	}
	return m
}

func (m *meteredReader) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	m.read += int64(n)
	return n, err
}

// progress returns the share that has been read and used, or 0 if unknown.
func (m *meteredReader) progress(unused int) float64 {
	if m.size == 0 {
		return 0
	}
	return float64(m.read-int64(unused)) / float64(m.size)
}

// documentParser tells the format by the first line that is neither blank nor a
// # comment. It returns nil for text.
func documentParser(line []byte) func([]byte, *builder) error {
	var r row
	if r.scan(line, 0); r.count == 0 || r.count == 3 && labelOf(r.field(line, 2)) != noLabel {
		return nil
	}
	first := bytes.ToLower(r.field(line, 0))
	if bytes.IndexAny(first, "[{") == 0 {
		return parseJSON
	}
	for _, prefix := range []string{"digraph", "strict", "graph", "//", "/*"} {
		if bytes.HasPrefix(first, []byte(prefix)) {
			return parseDOT
		}
	}
	return nil
}
