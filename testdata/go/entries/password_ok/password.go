package password

import (
	"errors"
)

type weakness struct{ reason string }

func (w *weakness) Error() string {
	return "weak password: " + w.reason
}

func check(p string, least int) error {
	var w *weakness
	if len(p) < least {
		w = &weakness{"too short"}
	} else if p == "password" {
		w = &weakness{"too common"}
	}
	return w
}

func Advice(p string, least int) string {
	err := check(p, least)

	var w *weakness
	if errors.As(err, &w) && w != nil {
		return err.Error()
	}
	return "fine"
}
