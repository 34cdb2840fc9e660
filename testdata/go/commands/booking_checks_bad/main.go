package main

import (
	"errors"
	"fmt"
	"os"
)

type Problem struct{ Field string }

func (p *Problem) Error() string {
	return "bad " + p.Field // want: typed-nil
}

func positive(name string, n int) *Problem {
	if n <= 0 {
		return &Problem{name}
	}
	return nil
}

func check(nights, guests int) error {
	var errs []error
	for _, p := range []*Problem{positive("nights", nights), positive("guests", guests)} {
		errs = append(errs, p)
	}
	return errors.Join(errs...)
}

func main() {
	if err := check(len(os.Args)-1, 2); err != nil {
		fmt.Println(err.Error())
	}
}
