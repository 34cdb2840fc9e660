package ports

import (
	"errors"
	"fmt"
	"strconv"
)

type rangeError struct{ port int }

func (e *rangeError) Error() string { return "port out of range" }

var errBlank = errors.New("blank port")

func parse(s string) (int, error) {
	if s == "" {
		return 0, errBlank
	}
	n, err := strconv.Atoi(s)
	if err != nil || n > 65535 {
		return 0, &rangeError{n}
	}
	return n, nil
}

func Explain(s string) string {
	_, err := parse(s)
	if err == nil || errors.Is(err, errBlank) {
		return ""
	}
	re, _ := err.(*rangeError)
	return fmt.Sprintf("%d is not a port", re.port)
}
