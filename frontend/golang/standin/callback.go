package standin

type writer interface{ Write([]byte) (int, error) }

// Print is what fmt's functions do with a writer.
func Print(w writer) (int, error) { return w.Write(reads[[]byte]()) }

func Io_WriteString(w writer, s string) (int, error) {
	if direct, ok := w.(interface{ WriteString(string) (int, error) }); ok {
		return direct.WriteString(s)
	}
	return Print(w)
}

// CompareFirst is how sort.Slice starts on a few elements.
func CompareFirst(n int, less func(i, j int) bool) {
	if isFollowed(n) && n > 1 {
		less(1, 0)
	}
}
