package origins_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/pegaa/pegaa/solver/origins"
)

func Example() {
	e := origins.New(nil)
	p, q, r := e.NewNode(), e.NewNode(), e.NewNode()
	object, null := e.NewOrigin(), e.NewInertOrigin()
	e.Hold(p, object) // p = new T
	e.Hold(q, null)   // q = nullptr
	e.Store(q, p)     // *p = q
	e.Load(p, r)      // r = *p
	if err := e.Solve(context.Background()); err != nil {
		log.Fatal(err)
	}
	fmt.Println("r may be null:", e.Has(e.SetOf(r), null))
	fmt.Println("r may equal p:", e.Meets(e.SetOf(r), e.SetOf(p)))
	// Output:
	// r may be null: true
	// r may equal p: false
}

func ExampleEngine_Gains() {
	e := origins.New(nil)
	n := e.NewNode()
	e.Track(n, 7)
	for count := range 3 {
		for range count {
			e.Hold(n, e.NewOrigin())
		}
		if err := e.Solve(context.Background()); err != nil {
			log.Fatal(err)
		}
		for _, gain := range e.Gains(nil) {
			fmt.Println(gain.Tag, "gained", slices.Collect(e.Origins(gain.Added)))
		}
	}
	// Output:
	// 7 gained [0]
	// 7 gained [1 2]
}
