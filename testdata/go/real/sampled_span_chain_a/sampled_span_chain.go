// Package sampled_span_chain_a records spans. One that is not sampled is nil, and its methods do nothing.
package sampled_span_chain_a

import (
	"fmt"
	"io"
)

// Tracer starts spans.
type Tracer struct {
	out   io.Writer
	every int
	seen  int
}

// New makes a tracer that keeps one span in every few.
func New(out io.Writer, every int) *Tracer { return &Tracer{out: out, every: max(every, 1)} }

// Span is a piece of work.
type Span struct {
	out    io.Writer
	name   string
	notes  []string
	weight int
	failed bool
}

// Start begins a span.
func (t *Tracer) Start(name string) *Span {
	t.seen++
	if t.seen%t.every != 0 {
		return nil
	}
	return &Span{out: t.out, name: name}
}

// Note adds a remark.
func (s *Span) Note(text string) *Span {
	if s == nil {
		return nil
	}
	s.notes = append(s.notes, text)
	return s
}

// Failed marks the span.
func (s *Span) Failed() *Span {
	if s != nil {
		s.failed = true
	}
	return s
}

// Rename changes the name.
func (s *Span) Rename(name string) *Span {
	if s == nil {
		return nil
	}
	s.name = name
	return s
}

// Weigh makes the span count for more.
func (s *Span) Weigh(n int) *Span {
	s.weight += n // warn: null-deref
	return s
}

// End writes the span.
func (s *Span) End() {
	if s == nil {
		return
	}
	fmt.Fprintln(s.out, s.name, s.notes, s.weight, s.failed)
}

// Count records a span that has only a weight.
func (t *Tracer) Count(name string, n int) { t.Start(name).Weigh(n).End() }
