// Package quiet has nothing wrong with it.
package quiet

import (
	"encoding/json"
	"iter"

	"flows/quiet/internal/registry"
)

// Crashes on purpose.

func Abort()     { *(*int)(nil) = 0 }
func MustNever() { _ = any(nil).(error) }

// An instance has the branches for the others.

type Index[K comparable] struct {
	identity int
	keys     []K
}

func Identity(n int) *Index[int]         { return &Index[int]{identity: n} }
func Names(keys []string) *Index[string] { return &Index[string]{keys: keys} }

func (x *Index[K]) Key(i int) K {
	if x.identity > 0 {
		return any(i).(K)
	}
	return x.keys[i]
}

func NameAt(x *Index[string], i int) string { return x.Key(i) }

// An instance runs after the package's initialisers too.

var widths = &struct{ tab int }{8}

func Width[T ~string](s T) int { return len(s) + widths.tab }

var _ = Width[string]

// Other packages and other entries may have filled these.

func RunDefault() { registry.Lookup("default")() }

var handlers = map[string]func(){}

func Handle(name string, h func()) { handlers[name] = h }
func Home()                        { handlers["/"]() }

// The kind says which type it is.

type node struct {
	isLeaf bool
	value  any
}

type Tree struct{ nodes []*node }

func (t *Tree) AddLeaf(n int)     { t.nodes = append(t.nodes, &node{true, n}) }
func (t *Tree) AddLabel(s string) { t.nodes = append(t.nodes, &node{false, s}) }

func (t *Tree) Sum() (sum int) {
	for _, n := range t.nodes {
		if n.isLeaf {
			sum += n.value.(int)
		}
	}
	return sum
}

// The map is made before the body of the loop runs.

type Options struct{ set map[string]bool }

func (o *Options) Take(words iter.Seq[string]) {
	if o.set == nil {
		o.set = map[string]bool{}
	}
	for word := range words {
		o.set[word] = true
	}
}

// Decoding goes on through a pointer that the target holds.

type envelope struct{ Data any }

func receive(body []byte, into any) error {
	if len(body) == 0 {
		return json.Unmarshal([]byte("{}"), into)
	}
	return json.Unmarshal(body, &envelope{Data: into})
}

func Limit(body []byte) int {
	var reply *struct{ Limit int }
	if receive(body, &reply) != nil {
		return 0
	}
	return reply.Limit
}

// A nil is only returned for a nil.

type syntaxError struct{ text string }

func (e *syntaxError) Error() string { return e.text }

func annotate(e *syntaxError) *syntaxError {
	if e == nil {
		return nil
	}
	return &syntaxError{"line 1: " + e.text}
}

type Parser struct{ failure *syntaxError }

func (p *Parser) Fail(text string) { p.failure = &syntaxError{text} }

func (p *Parser) err() error {
	if p.failure != nil {
		return annotate(p.failure)
	}
	return nil
}

func (p *Parser) Status() string {
	if err := p.err(); err != nil {
		return err.Error()
	}
	return ""
}
