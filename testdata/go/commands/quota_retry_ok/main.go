package main

import (
	"errors"
	"fmt"
	"os"
)

type QuotaError struct{ Wait int }

func (*QuotaError) Error() string { return "quota exceeded" }

func send(n int) error {
	if n > 1 {
		return fmt.Errorf("send: %w", &QuotaError{Wait: n})
	}
	return nil
}

func main() {
	err := send(len(os.Args))
	var probe *QuotaError
	if errors.As(err, &probe) {
		q, _ := errors.Unwrap(err).(*QuotaError)
		fmt.Println("retry in", q.Wait)
		return
	}
	fmt.Println("sent")
}
