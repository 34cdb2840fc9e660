// Package assertions has values that are stored by one entry and asserted by another.
package assertions

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"sync"
)

type session struct{ user string }

type Store struct{ byID map[string]any }

func NewStore() *Store { return &Store{byID: map[string]any{}} }

func (s *Store) Open(id, user string) { s.byID[id] = session{user} }

func (s *Store) User(id string) string {
	if v, ok := s.byID[id]; ok {
		return v.(*session).user // want: failed-assertion
	}
	return ""
}

type sessionKey struct{}

func WithUser(ctx context.Context, user string) context.Context {
	return context.WithValue(ctx, sessionKey{}, session{user})
}

func UserOf(ctx context.Context) string {
	s, _ := ctx.Value(sessionKey{}).(*session)
	return s.user // want: null-deref-after-cast
}

type Printer struct{ out io.Writer }

func (p *Printer) ToTerminal() { p.out = os.Stdout }
func (p *Printer) ToMemory()   { p.out = new(bytes.Buffer) }

func (p *Printer) Sync() error {
	return p.out.(interface{ Sync() error }).Sync() // warn: failed-assertion
}

var rows = sync.Pool{New: func() any { return new([]int) }}

func Borrow() *[]int    { return rows.Get().(*[]int) } // warn: failed-assertion
func Return(row *[]int) { rows.Put(*row) }

type Settings struct{ values map[string]any }

func (s *Settings) Reset() {
	s.values = map[string]any{"ratio": 1, "name": "", "scale": 1.5, "on": true}
}

func setting[T any](s *Settings, name string) T { return s.values[name].(T) } // warn: failed-assertion

func (s *Settings) Ratio() float64 { return setting[float64](s, "ratio") }

func decode(data []byte, into any) error { return json.Unmarshal(data, into) }

func Retries(data []byte) int {
	var v any
	if decode(data, &v) != nil || v == nil {
		return 0
	}
	if _, ok := v.(string); ok {
		return 1
	}
	return v.(int) // want: failed-assertion
}
