package loglimit

import (
	"errors"
	"strings"
)

type fieldError struct{ path []string }

func (e fieldError) Error() string { return "unknown field " + strings.Join(e.path, ".") }

var errEmpty = errors.New("empty field")

func validate(field string) error {
	if field == "" {
		return errEmpty
	}
	if strings.Contains(field, ".") {
		return fieldError{strings.Split(field, ".")}
	}
	return nil
}

func Collapse(fields []string) (out []string) {
	var last error
	for _, f := range fields {
		err := validate(f)
		if err == nil {
			continue
		}
		if err != last { // want: uncomparable
			out = append(out, err.Error())
		}
		last = err
	}
	return out
}
