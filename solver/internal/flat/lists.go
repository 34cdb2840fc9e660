package flat

// Lists packs one list for each of the owners 0 to n-1 into a single slice.
//
// It is filled in two passes: Reset, Count every item, Allocate, and then Add
// the same items. A list keeps the order in which its items were added.
type Lists[T any] struct {
	// While counting, an owner's count is at index owner+2; while adding, its
	// cursor is at owner+1. That leaves its start at index owner.
	start []int32
	items []T
}

// Reset starts over with n empty lists, reusing the memory.
func (l *Lists[T]) Reset(n int) { l.start = Zeroed(l.start, n+2) }

// Count announces one item of owner.
func (l *Lists[T]) Count(owner int32) { l.start[owner+2]++ }

// Allocate ends the counting.
func (l *Lists[T]) Allocate() {
	total := int32(0)
	for i, count := range l.start {
		total += count
		l.start[i] = total
	}
	l.items = Reserve(l.items[:0], int(total))[:total]
}

// Add appends an item that was announced.
func (l *Lists[T]) Add(owner int32, item T) {
	l.items[l.start[owner+1]] = item
	l.start[owner+1]++
}

// Last returns the item just added to owner's list. It is for use while adding.
func (l *Lists[T]) Last(owner int32) *T { return &l.items[l.start[owner+1]-1] }

// Of returns the list of owner.
func (l *Lists[T]) Of(owner int32) []T { return l.items[l.start[owner]:l.start[owner+1]] }

// Len returns the length of the list of owner.
func (l *Lists[T]) Len(owner int32) int { return int(l.start[owner+1] - l.start[owner]) }

// All returns the items of all lists.
func (l *Lists[T]) All() []T { return l.items }

// Distinct drops the repeats within each list of l. Items must be indexes of
// seen, which is scratch memory that must be zero.
func Distinct(l *Lists[int32], seen []int32) {
	kept, from := int32(0), int32(0)
	for next := int32(1); int(next) < len(l.start); next++ {
		for _, item := range l.items[from:l.start[next]] {
			if seen[item] != next {
				seen[item] = next
				l.items[kept] = item
				kept++
			}
		}
		from, l.start[next] = l.start[next], kept
	}
	l.items = l.items[:kept]
}
