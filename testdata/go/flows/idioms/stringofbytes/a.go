package stringofbytes

var ops = map[string]func(){"a": func() {}}

func Do(b []byte) {
	if string(b) != "a" {
		return
	}
	ops[string(b)]()
}
