package flat

// Push is append with the growth of Reserve.
func Push[T any](s []T, v T) []T {
	if len(s) == cap(s) {
		s = Reserve(s, 1)
	}
	return append(s, v)
}

// Reserve makes room for n more elements. It grows slices fourfold, and huge ones
// twofold: spare capacity costs nothing until it is written, whereas append's
// steps of a quarter touch fresh memory for each element about five times.
func Reserve[T any](s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	return grow(s, n)
}

func grow[T any](s []T, n int) []T {
	const huge = 1 << 20
	grown := make([]T, len(s), len(s)+max(n, len(s), 3*min(len(s), huge), 16))
	copy(grown, s)
	return grown
}

// Zeroed returns n zero elements, in the memory of s if they fit.
func Zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		s = make([]T, 0, max(n, 2*cap(s)))
	}
	// Clear even fresh memory: a page that is read before it is written faults
	// twice, and the second fault interrupts every other core.
	s = s[:n]
	clear(s)
	return s
}
