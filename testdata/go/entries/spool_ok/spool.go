package spool

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
)

type Options struct{ Buffer int }

type Spool struct {
	out      io.Writer
	store    *bytes.Buffer
	buffered bool
}

func New(o Options) *Spool {
	s := &Spool{store: new(bytes.Buffer), buffered: o.Buffer >= 16}
	s.out = s.store
	if o.Buffer >= 16 {
		s.out = bufio.NewWriterSize(s.store, min(o.Buffer, 4096))
	}
	return s
}

func (s *Spool) Line(text string) { fmt.Fprintln(s.out, text) }

func (s *Spool) Close() error {
	f, _ := s.out.(interface{ Flush() error })
	if !s.buffered {
		return nil
	}
	return f.Flush()
}
