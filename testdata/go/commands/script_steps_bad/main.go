package main

import (
	"fmt"
)

type Step struct {
	Name string
	Run  func()
}

func perform(s Step) (err error) {
	defer func() { report(&err) }()
	s.Run() // want: null-deref
	return nil
}

func report(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("%v", r)
	}
	if *err != nil {
		fmt.Println("step failed")
	}
}

func main() {
	for _, s := range []Step{{"build", func() { fmt.Println("built") }}, {Name: "deploy"}} {
		fmt.Println(s.Name, perform(s))
	}
}
