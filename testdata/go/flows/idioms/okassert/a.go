package okassert

import "log"

type T struct{ n int }

func must(ok bool) {
	if !ok {
		panic("no")
	}
}

func Use(x any) int {
	t, ok := x.(*T)
	if !ok {
		log.Print("bad")
	}
	must(ok)
	return t.n
}
