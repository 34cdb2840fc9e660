package main

import (
	"fmt"
	"os"
	"strconv"
)

type Clock interface {
	Now() int
	Zone() string
}

type utc struct{}

func (utc) Now() int { return 1700 }

func (utc) Zone() string { return "UTC" }

type frozen struct {
	Clock
	at int
}

func (f frozen) Now() int { return f.at }

func stamp(f frozen, long bool) string {
	s := strconv.Itoa(f.Now())
	if long {
		s += f.Zone() // want: null-deref
	}
	return s
}

func main() {
	fmt.Println(stamp(frozen{at: 5}, len(os.Args) > 2))
	fmt.Println(stamp(frozen{utc{}, 9}, len(os.Args) > 1))
}
