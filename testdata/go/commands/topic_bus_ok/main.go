package main

import (
	"fmt"
	"os"

	"corpus/topic_bus_ok/bus"
)

type Signup struct{ User string }

type Refund struct{ Cents int }

func main() {
	b := bus.New()
	bus.On(b, "signup", func(s Signup) { fmt.Println(s.User) })
	bus.On(b, "refund", func(r *Refund) { fmt.Println(r.Cents) })
	b.Emit("signup", Signup{"ada"})
	if len(os.Args) > 1 {
		b.Emit("refund", &Refund{250})
	}
}
