package flat

// Push is append with doubling. The built-in grows large slices by a quarter,
// which copies each element about five times.
func Push[T any](s []T, v T) []T {
	if len(s) == cap(s) {
		s = Reserve(s, 1)
	}
	return append(s, v)
}

// Reserve makes room for n more elements, at least doubling if it must grow.
func Reserve[T any](s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	grown := make([]T, len(s), len(s)+max(n, len(s), 16))
	copy(grown, s)
	return grown
}

// Zeroed returns n zero elements, in the memory of s if they fit.
func Zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, max(n, 2*cap(s)))
	}
	s = s[:n]
	clear(s)
	return s
}
