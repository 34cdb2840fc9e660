package quiet

type draft struct{ pages int }

func attempt(step func() error) error { return step() }

// The compiler reads d after the call.
func openDraft() (*draft, error) {
	var d *draft
	return d, attempt(func() error {
		d = &draft{}
		return nil
	})
}

func copyDraftFirst() (*draft, error) {
	var d *draft
	old := d
	return old, attempt(func() error {
		d = &draft{}
		return nil
	})
}

func DraftPages() int {
	d, err := openDraft()
	if err != nil {
		return 0
	}
	return d.pages
}

func OldDraftPages() int {
	d, err := copyDraftFirst()
	if err != nil {
		return 0
	}
	return d.pages // want: null-deref
}
