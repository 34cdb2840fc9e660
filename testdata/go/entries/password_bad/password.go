package password

type weakness struct{ reason string }

func (w *weakness) Error() string {
	return "weak password: " + w.reason // want: typed-nil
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
	if err != nil {
		return err.Error()
	}
	return "fine"
}
