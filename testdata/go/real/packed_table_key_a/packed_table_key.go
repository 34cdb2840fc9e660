// Package packed_table_key_a decodes a small self-describing binary format.
package packed_table_key_a

import (
	"bufio"
	"fmt"
	"io"
)

// Stream decodes values one after another.
type Stream struct{ in *bufio.Reader }

// NewStream reads from r.
func NewStream(r io.Reader) *Stream { return &Stream{bufio.NewReader(r)} }

// Next decodes one value.
func (s *Stream) Next() (any, error) {
	var head [2]byte
	if _, err := io.ReadFull(s.in, head[:]); err != nil {
		return nil, err
	}
	switch head[0] {
	case 'n':
		return int(head[1]), nil
	case 'l':
		return s.list(int(head[1]))
	case 't':
		return s.table(int(head[1]))
	}
	return nil, fmt.Errorf("unknown tag %q", head[0])
}

func (s *Stream) list(n int) ([]any, error) {
	out := make([]any, n)
	for i := range out {
		var err error
		if out[i], err = s.Next(); err != nil {
			return nil, err
		}
	}
	return out, nil
}

func (s *Stream) table(n int) (map[any]any, error) {
	out := map[any]any{}
	for ; n > 0; n-- {
		key, err := s.Next()
		if err != nil {
			return nil, err
		}
		val, err := s.Next()
		if err != nil {
			return nil, err
		}
		out[key] = val // warn: uncomparable
	}
	return out, nil
}
