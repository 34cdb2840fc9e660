package trie

type node struct {
	next  map[rune]*node
	words int
}

func build(words []string) *node {
	root := &node{next: map[rune]*node{}}
	for _, w := range words {
		n := root
		for _, r := range w {
			if n.next[r] == nil {
				n.next[r] = &node{next: map[rune]*node{}}
			}
			n = n.next[r]
			n.words++
		}
	}
	return root
}

func HasPrefix(words []string, prefix string) bool {
	n := build(words)
	for _, r := range prefix {
		if n == nil {
			return false
		}
		n = n.next[r]
	}
	return n != nil && n.words > 0
}
