package main

import (
	"bufio"
	"fmt"
	"os"
	"sync"
)

type Frame struct{ data []byte }

var frames = sync.Pool{}

func encode(line string) int {
	f, _ := frames.Get().(*Frame)
	defer frames.Put(f)
	f.data = append(f.data[:0], line...) // want: null-deref-after-cast
	return len(f.data)
}

func main() {
	sc := bufio.NewScanner(os.Stdin)
	for sc.Scan() {
		fmt.Println(encode(sc.Text()))
	}
}
