package runestring

var ops = map[rune]func(){'a': func() {}}

func Do(r rune) {
	if string(r) != "a" {
		return
	}
	ops[r]()
}
