package shards

import (
	"sync"
)

type sizer interface{ size() int }

type shard struct{ keys []string }

func (s *shard) size() int {
	return len(s.keys)
}

func Sizes(keys []string) []int {
	var table [2]*shard
	for i := range table {
		table[i] = new(shard)
	}
	for _, k := range keys {
		i := len(k) % 2
		if table[i] == nil {
			table[i] = new(shard)
		}
		table[i].keys = append(table[i].keys, k)
	}
	return measure(table[0], table[1])
}

func measure(parts ...sizer) []int {
	out := make([]int, len(parts))
	var wg sync.WaitGroup
	for i, p := range parts {
		if p == nil {
			continue
		}
		wg.Add(1)
		go func() { out[i] = p.size(); wg.Done() }()
	}
	wg.Wait()
	return out
}
