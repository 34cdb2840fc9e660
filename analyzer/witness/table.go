package witness

import "slices"

const chunkSize = 16

// A table maps small numbers to pointers. Copies share their chunks until one is written.
type table[T any] []*chunk[T]

type chunk[T any] struct {
	owner int32 // the state that may write it in place
	items [chunkSize]*T
}

func (t table[T]) get(i int32) *T {
	if int(i/chunkSize) >= len(t) || t[i/chunkSize] == nil {
		return nil
	}
	return t[i/chunkSize].items[i%chunkSize]
}

func (t *table[T]) set(s *state, i int32, item *T) {
	if grow := int(i/chunkSize) + 1 - len(*t); grow > 0 {
		*t = slices.Grow(*t, grow)[:len(*t)+grow]
	}
	c := (*t)[i/chunkSize]
	if c == nil || c.owner != s.id {
		fresh := &chunk[T]{owner: s.id}
		if c != nil {
			fresh.items = c.items
		}
		c, (*t)[i/chunkSize] = fresh, fresh
	}
	c.items[i%chunkSize] = item
}

// differences calls visit for each index at which two tables hold different pointers, until it
// returns false. It reports whether it got to the end.
func differences[T any](a, b *table[T], visit func(i int32, x, y *T) bool) bool {
	for c := range max(len(*a), len(*b)) {
		if c < len(*a) && c < len(*b) && (*a)[c] == (*b)[c] {
			continue
		}
		for i := int32(c * chunkSize); i < int32(c+1)*chunkSize; i++ {
			if x, y := a.get(i), b.get(i); x != y && !visit(i, x, y) {
				return false
			}
		}
	}
	return true
}
