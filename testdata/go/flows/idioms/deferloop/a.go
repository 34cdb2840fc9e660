package main

type T struct{ n int }

func f() (r [2]*T) {
	for i := range 2 {
		defer func() { r[i] = &T{} }()
	}
	return
}

func main() { println(f()[0].n) }
