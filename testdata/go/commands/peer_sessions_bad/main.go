package main

import (
	"fmt"
	"os"
	"sync"
)

type Peer interface{ Addr() string }

type client struct {
	addr string
	meta map[string]string
}

func (c client) Addr() string { return c.addr }

var online sync.Map

func join(p Peer, wg *sync.WaitGroup) {
	defer wg.Done()
	online.Store(p, p.Addr()) // want: uncomparable
}

func main() {
	var wg sync.WaitGroup
	for _, a := range os.Args[1:] {
		wg.Add(1)
		go join(client{addr: a}, &wg)
	}
	wg.Wait()
	fmt.Println("joined")
}
