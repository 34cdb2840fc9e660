package main

import (
	"fmt"
	"os"

	"corpus/stack_machine_bad/vm"
)

func main() {
	var m vm.Machine
	m.Push(2)
	m.Push(3)
	m.Add()
	if len(os.Args) > 1 {
		m.Push(5)
		m.Equal()
	}
	m.Push(1)
	m.Add()
	fmt.Println(m.Pop())
}
