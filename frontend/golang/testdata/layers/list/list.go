package list

import (
	"container/list"
	"slices"
)

type Of[T comparable] struct {
	items []T
	Queue *list.List
}

func (l *Of[T]) Has(item T) bool { return count(l.Queue) > 0 && slices.Contains(l.items, item) }

func count(l *list.List) int { return l.Len() }
