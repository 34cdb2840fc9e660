package symex

const fanout = 16

// A table maps small numbers to pointers. Copies share pages and chunks until one is written.
type table[T any] []*page[T]

// A node has its children, and the state that may change them in place.
type node[T any] struct {
	owner int32
	items [fanout]*T
}

type (
	chunk[T any] = node[T]
	page[T any]  = node[chunk[T]]
)

func (n *node[T]) get(i int32) *T {
	if n == nil {
		return nil
	}
	return n.items[i%fanout]
}

// owned returns the node in a slot, copied first unless s may change it.
func owned[T any](slot **node[T], s *State) *node[T] {
	if old := *slot; old == nil {
		*slot = &node[T]{owner: s.id}
	} else if old.owner != s.id {
		*slot = &node[T]{s.id, old.items}
	}
	return *slot
}

func (t table[T]) page(i int32) *page[T] {
	if at := int(i / fanout / fanout); at < len(t) {
		return t[at]
	}
	return nil
}

func (t table[T]) get(i int32) *T { return t.page(i).get(i / fanout).get(i) }

func (t *table[T]) set(s *State, i int32, item *T) {
	for int(i/fanout/fanout) >= len(*t) {
		*t = append(*t, nil)
	}
	p := owned(&(*t)[i/fanout/fanout], s)
	owned(&p.items[i/fanout%fanout], s).items[i%fanout] = item
}

// differences calls visit for each index at which two tables hold different pointers, until it
// returns false. It reports whether it got to the end.
func differences[T any](a, b *table[T], visit func(i int32, x, y *T) bool) bool {
	for i, end := int32(0), int32(max(len(*a), len(*b))*fanout*fanout); i < end; {
		p, q := a.page(i), b.page(i)
		if p == q {
			i = (i/fanout/fanout + 1) * fanout * fanout
			continue
		}
		c, d := p.get(i/fanout), q.get(i/fanout)
		for next := i + fanout; i < next; i++ {
			if c == d {
				i = next
				break
			}
			if x, y := c.get(i), d.get(i); x != y && !visit(i, x, y) {
				return false
			}
		}
	}
	return true
}
