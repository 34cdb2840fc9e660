package origins

import "slices"

// push is append with doubling. The built-in grows large slices by a quarter,
// which copies each element about five times.
func push[T any](s []T, v T) []T {
	if len(s) == cap(s) {
		s = reserve(s, 1)
	}
	return append(s, v)
}

// reserve makes room for n more elements, at least doubling if it must grow.
func reserve[T any](s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	return append(make([]T, 0, len(s)+max(n, len(s), 16)), s...)
}

// zeroed returns n zero elements, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, max(n, 2*cap(s)))
	}
	s = s[:n]
	clear(s)
	return s
}

// seek returns the first index from i on whose key is at least key. It gallops,
// so that walking a small set against a large one skips most of the large one.
func seek(keys []uint32, i int, key uint32) int {
	if i >= len(keys) || keys[i] >= key {
		return i
	}
	return gallop(keys, i, key)
}

func gallop(keys []uint32, i int, key uint32) int {
	step := 1
	for i+step < len(keys) && keys[i+step] < key {
		i += step
		step *= 2
	}
	if step == 1 {
		return i + 1
	}
	at, _ := slices.BinarySearch(keys[i+1:min(i+step, len(keys))], key)
	return i + 1 + at
}
