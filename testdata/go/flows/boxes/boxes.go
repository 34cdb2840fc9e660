// Package boxes has interfaces that hold what their users do not expect.
package boxes

import "strings"

type fieldError struct{ field string }

func (e *fieldError) Error() string { return "missing " + e.field } // warn: typed-nil

type Form struct{ required, given []string }

func (f *Form) missing() *fieldError {
	if len(f.given) < len(f.required) {
		return &fieldError{f.required[len(f.given)]}
	}
	return nil
}

func (f *Form) check() error { return f.missing() }

func (f *Form) Status() string {
	if err := f.check(); err != nil {
		return err.Error()
	}
	return "ok"
}

type problems []string

func (p problems) Error() string { return strings.Join(p, ", ") }

type Log struct{ last error }

func (l *Log) Fail(reasons []string) { l.last = problems(reasons) }

func (l *Log) Count(seen map[error]int) { seen[l.last]++ } // warn: uncomparable
