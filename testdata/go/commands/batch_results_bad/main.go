package main

import (
	"fmt"
	"os"
	"strconv"
)

type JobError struct{ Code int }

func (e *JobError) Error() string {
	return "job failed: " + strconv.Itoa(e.Code) // want: typed-nil
}

func run(id int) *JobError {
	if id > 2 {
		return &JobError{id}
	}
	return nil
}

func main() {
	done := make(chan error, 1)
	go func() { done <- run(len(os.Args)) }()
	if err := <-done; err != nil {
		fmt.Println(err.Error())
		return
	}
	fmt.Println("finished")
}
