package main

import (
	"fmt"
	"os"
)

type Op interface{ Apply(int) int }

type Undoer interface{ Undo(int) int }

type deposit int

func (d deposit) Apply(b int) int { return b + int(d) }

func (d deposit) Undo(b int) int { return b - int(d) }

type audited struct{ Op }

func (a audited) Apply(b int) int { fmt.Println("audit", b); return a.Op.Apply(b) }

func main() {
	var op Op = deposit(5)
	if os.Getenv("AUDIT") != "" {
		op = audited{deposit(5)}
	}
	balance := op.Apply(10)
	u, _ := op.(Undoer)
	fmt.Println(u.Undo(balance)) // want: null-deref-after-cast
}
