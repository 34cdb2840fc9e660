package standin

type plainError struct{ text string }

func (e *plainError) Error() string { return e.text }

type wrapError struct{ err error }

func (*wrapError) Error() string   { return reads[string]() }
func (e *wrapError) Unwrap() error { return e.err }

func Errors_New(text string) error { return &plainError{text} }

// Sentinel is the value of a variable that errors.New has made, given its address.
func Sentinel(e *plainError) error { return e }

// Wrap is fmt.Errorf with one %w.
func Wrap(err error) error { return &wrapError{err} }

// Formatted is fmt.Errorf without one.
func Formatted() error { return &plainError{reads[string]()} }

// SomeError returns an error of which only that much is known.
func SomeError() error {
	err := reads[error]()
	assume(err != nil)
	return err
}

type joinError struct{ errs []error }

func (e *joinError) Unwrap() []error { return e.errs }

func (e *joinError) Error() string {
	for _, err := range e.errs {
		_ = err.Error()
	}
	return reads[string]()
}

func Errors_Join(errs []error) error {
	var all []error
	for _, err := range errs {
		if err != nil {
			all = append(all, err)
		}
	}
	if all == nil {
		return nil
	}
	return &joinError{all}
}

func Errors_Unwrap(err error) error {
	if !isFollowed(err) {
		return reads[error]()
	}
	if wrapper, ok := err.(interface{ Unwrap() error }); ok {
		return wrapper.Unwrap()
	}
	if _, ok := err.(interface{ Unwrap() []error }); ok {
		return reads[error]()
	}
	return nil
}

// NextError returns the error that errors.As goes on to. Past a method that may match, it is not known.
func NextError(err error) error {
	if _, ok := err.(interface{ As(any) bool }); ok {
		return reads[error]()
	}
	return Errors_Unwrap(err)
}

func Errors_Is(err, target error) bool {
	for {
		matches := same(err, target, false)
		switch {
		case !isFollowed(matches) || !matches && !isFollowed(err):
			return reads[bool]()
		case matches || err == nil:
			return matches
		}
		if _, ok := err.(interface{ Is(error) bool }); ok {
			return reads[bool]()
		}
		if err = Errors_Unwrap(err); isFollowed(err) && err == nil {
			return false
		}
	}
}
