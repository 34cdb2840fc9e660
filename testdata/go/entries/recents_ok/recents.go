package recents

import (
	"container/list"
	"maps"
	"slices"
)

type item struct {
	name string
	hits int
}

func Keep(names []string, limit int) []string {
	order := list.New()
	index := map[string]*list.Element{}
	for _, n := range names {
		if e, ok := index[n]; ok {
			hits := e.Value.(*item).hits + 1
			order.Remove(e)
			index[n] = order.PushFront(&item{n, hits})
			continue
		}
		index[n] = order.PushFront(&item{name: n})
		if order.Len() > limit {
			old := order.Remove(order.Back())
			delete(index, old.(*item).name)
		}
	}
	return slices.Sorted(maps.Keys(index))
}

func Latest(names []string) []string { return Keep(names, 10) }
