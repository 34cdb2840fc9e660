package likely

import (
	"net/http"
	"regexp"
)

type Filter struct{ pattern *regexp.Regexp }

func NewFilter(pattern string) *Filter {
	f := &Filter{}
	if pattern != "" {
		f.pattern = regexp.MustCompile(pattern)
	}
	return f
}

func (f *Filter) Admits(name string) bool { return f.pattern == nil || f.pattern.MatchString(name) }

func (f *Filter) Rejects(name string) bool { return f.pattern != nil && !f.pattern.MatchString(name) }

func (f *Filter) AdmitsBoth(first, last string) bool {
	return f.pattern.MatchString(first + last) // warn: null-deref
}

func Accepting(kind string) http.Header {
	var h http.Header
	h.Set("Accept", kind) // want: null-deref
	return h
}
