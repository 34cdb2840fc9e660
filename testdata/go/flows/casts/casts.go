// Package casts has results of assertions that are used after they have failed.
package casts

import (
	"io"
	"log"
)

type flusher interface{ Flush() }

type Stream struct{ flusher flusher }

func NewStream(w io.Writer) *Stream {
	f, ok := w.(flusher)
	if !ok {
		log.Print("the writer cannot flush")
	}
	return &Stream{f}
}

func (s *Stream) End() { s.flusher.Flush() } // warn: null-deref-after-cast

type Guarded struct{ flusher flusher }

func NewGuarded(w io.Writer) *Guarded {
	f, ok := w.(flusher)
	if !ok {
		log.Print("the writer cannot flush")
	}
	return &Guarded{f}
}

func (g *Guarded) End() {
	if g.flusher != nil {
		g.flusher.Flush()
	}
}
