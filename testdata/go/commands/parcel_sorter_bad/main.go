package main

import (
	"fmt"
	"sync"
)

type Parcel struct{ Grams int }

type Letter struct{ To string }

func main() {
	belt := make(chan any, 4)
	belt <- &Parcel{900}
	belt <- &Letter{"Ada"}
	close(belt)

	var wg sync.WaitGroup
	total := 0
	wg.Add(1)
	go func() {
		defer wg.Done()
		for item := range belt {
			p, ok := item.(*Parcel)
			if !ok {
				fmt.Println("by hand:", item)
			}
			total += p.Grams // want: null-deref-after-cast
		}
	}()
	wg.Wait()
	fmt.Println(total)
}
