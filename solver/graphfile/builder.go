package graphfile

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/pegaa/pegaa/solver"
	"github.com/pegaa/pegaa/solver/internal/flat"
)

type label uint8

const (
	labelA label = iota
	labelABar
	labelD
	labelDBar
	noLabel
)

func labelOf(text []byte) label {
	switch string(text) {
	case "a":
		return labelA
	case "abar":
		return labelABar
	case "d":
		return labelD
	case "dbar":
		return labelDBar
	}
	return noLabel
}

func (l label) String() string  { return [...]string{"a", "abar", "d", "dbar"}[l] }
func (l label) reverse() label  { return l ^ 1 }
func (l label) isReverse() bool { return l&1 != 0 }

// quote shows part of a file in a message, safely and not at any length.
func quote(text []byte) string {
	const most = 120
	if len(text) > most {
		return strconv.Quote(string(text[:most])) + "..."
	}
	return strconv.Quote(string(text))
}

// An edgeList has the edges of one label. Those of abar and dbar are turned
// round, so that each equals its forward edge.
type edgeList struct {
	edges []solver.Edge
	lines []byte // for each edge, a varint: its line less that of the edge before
	last  int    // the line of the last edge
}

func (l *edgeList) add(e solver.Edge, line int) {
	l.edges = flat.Push(l.edges, e)
	l.lines = binary.AppendVarint(flat.Reserve(l.lines, binary.MaxVarintLen64), int64(line-l.last))
	l.last = line
}

// line returns the line of edge i. It is slow, and meant for errors.
func (l *edgeList) line(i int) (line int) {
	for rest := l.lines; i >= 0; i-- {
		step, n := binary.Varint(rest)
		line, rest = line+int(step), rest[n:]
	}
	return line
}

// A builder takes vertices and edges from a parser, and checks the graph.
type builder struct {
	Options
	file    *File
	lists   [noLabel]edgeList
	edges   int
	hasRoom bool // anticipate has done its work
}

func newBuilder(opts Options) *builder {
	return &builder{Options: opts, file: &File{names: newNameTable()}}
}

// anticipate makes room for the whole graph, once enough of the input has been
// seen to guess its size. Growing step by step takes twice the time and memory.
func (b *builder) anticipate(progress float64) {
	if b.hasRoom || progress < 1.0/8 || progress >= 1 {
		return
	}
	b.hasRoom = true
	more := func(sofar int) int { return int(float64(sofar) * (1.25/progress - 1)) }
	names := &b.file.names
	names.reserve(more(names.len()), 2*more(len(names.text)))
	for i := range b.lists {
		list := &b.lists[i]
		list.edges = flat.Reserve(list.edges, more(len(list.edges)))
		list.lines = flat.Reserve(list.lines, more(len(list.lines)))
	}
}

func (b *builder) vertex(name []byte, line int) (solver.Vertex, error) {
	if !utf8.Valid(name) {
		return 0, errorAt(line, "the name %s is not UTF-8; save the file as UTF-8", quote(name))
	}
	return b.hashedVertex(name, b.file.names.hash(name), line)
}

// hashedVertex is vertex for a name that is known to be UTF-8.
func (b *builder) hashedVertex(name []byte, hash uint64, line int) (solver.Vertex, error) {
	names := &b.file.names
	switch v, known := names.find(name, hash); {
	case known:
		return v, nil
	case len(name) == 0:
		return 0, errorAt(line, "a vertex has an empty name")
	case names.len() == solver.MaxSize || uint64(len(names.text)+len(name)) > math.MaxUint32:
		return 0, errorAt(line, "a graph may have %d vertices and 4 GiB of names at most", solver.MaxSize)
	}
	return names.add(name, hash), nil
}

func (b *builder) name(v solver.Vertex) string { return quote(b.file.names.name(v)) }

func (b *builder) edge(from, to solver.Vertex, text []byte, line int) error {
	l := labelOf(text)
	switch {
	case len(text) == 0:
		return errorAt(line, "the edge from %s to %s has no label; give it a, abar, d or dbar", b.name(from), b.name(to))
	case l == noLabel:
		return errorAt(line, "the edge from %s to %s has the unknown label %s; use a, abar, d or dbar",
			b.name(from), b.name(to), quote(text))
	case b.edges == solver.MaxSize:
		return b.roomFor(1, line)
	case l.isReverse():
		from, to = to, from
	}
	b.edges++
	b.lists[l].add(solver.Edge{From: from, To: to}, line)
	return nil
}

func (b *builder) roomFor(edges int64, line int) error {
	if int64(b.edges)+edges > solver.MaxSize {
		return errorAt(line, "a graph may have %d edges at most", solver.MaxSize)
	}
	return nil
}

func (b *builder) finish() error {
	written := len(b.lists[labelA].edges) // as a, and not as abar
	for _, l := range []label{labelA, labelD} {
		forward, backward := &b.lists[l], &b.lists[l.reverse()]
		if b.Bidirectional {
			forward.edges = append(forward.edges, backward.edges...)
		} else if err := cmp.Or(b.checkReverses(l), b.checkReverses(l.reverse())); err != nil {
			return err
		}
	}
	b.file.Graph = solver.Graph{
		Vertices:     b.file.names.len(),
		Assignments:  b.lists[labelA].edges,
		Dereferences: b.lists[labelD].edges,
	}
	err := b.file.Graph.Validate()
	if fault, ok := errors.AsType[*solver.TargetError](err); ok {
		target := b.file.names.name(fault.Edge.To)
		list, i := &b.lists[labelA], fault.Index
		if i >= written {
			list, i = &b.lists[labelABar], i-written
		}
		return errorAt(list.line(i),
			"%s is assigned to %s, which has no incoming d edge; add one from its address, such as from %s",
			b.name(fault.Edge.From), quote(target), quote(append([]byte("&"), target...)))
	}
	return err
}

// checkReverses finds the first edge with label l whose reverse is not listed.
func (b *builder) checkReverses(l label) error {
	list, reverses := b.lists[l], b.lists[l.reverse()].edges
	if slices.Equal(list.edges, reverses) {
		return nil // the usual case: both are written in the same order
	}
	key := func(e solver.Edge) uint64 { return uint64(e.From)<<32 | uint64(e.To) }
	keys := make([]uint64, len(reverses))
	for i, e := range reverses {
		keys[i] = key(e)
	}
	slices.Sort(keys)
	for i, e := range list.edges {
		if _, ok := slices.BinarySearch(keys, key(e)); !ok {
			from, to := b.name(e.From), b.name(e.To)
			if l.isReverse() {
				from, to = to, from
			}
			return errorAt(list.line(i),
				"the %v edge from %s to %s has no reverse; add the %v edge from %s to %s, or use --bidirectional",
				l, from, to, l.reverse(), to, from)
		}
	}
	return nil
}
