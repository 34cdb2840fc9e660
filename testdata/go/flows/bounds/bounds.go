// Package bounds has indexes that may be out of range, and others that only look so.
package bounds

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

var version = regexp.MustCompile(`v(\d+)`)

func Third(frame []byte) byte {
	if len(frame) < 2 {
		return 0
	}
	return frame[2] // want: index-out-of-range
}

func Host(address string) string {
	return address[:strings.Index(address, ":")] // want: index-out-of-range
}

func Value(line string) string {
	return strings.Split(line, "=")[1] // want: index-out-of-range
}

func Major(tag string) string {
	return version.FindStringSubmatch(tag)[1] // warn: index-out-of-range
}

func Fixed(n int) int {
	all := []int{1, 2}
	if n > 0 {
		all = all[:1]
	}
	return all[1] // want: index-out-of-range
}

type Reader struct {
	line  []byte
	words []string
}

func (r *Reader) Key() []byte {
	return r.line[:bytes.IndexByte(r.line, '=')] // warn: index-out-of-range
}

func (r *Reader) Named(name string) string {
	return r.words[slices.Index(r.words, name)] // warn: index-out-of-range
}

func (r *Reader) Command() string {
	return strings.Fields(r.words[0])[0] // warn: index-out-of-range
}

func (r *Reader) At(i int) string {
	if i < 0 || i > len(r.words) {
		return ""
	}
	return r.words[i] // warn: index-out-of-range
}

func (r *Reader) Last() string {
	return r.words[len(r.words)-1] // known miss: index-out-of-range
}

// The rest is correct.

func First(line string) string { return strings.Split(line, ",")[0] }

func Suffix(name string) string { return name[strings.LastIndex(name, ".")+1:] }

func Tested(line string) string {
	if !strings.Contains(line, "=") {
		return ""
	}
	return strings.SplitN(line, "=", 2)[1]
}

func Matched(tag string) string {
	if m := version.FindStringSubmatch(tag); len(m) > 0 {
		return m[1]
	}
	return ""
}

func (r *Reader) Rest() []byte {
	if i := bytes.IndexByte(r.line, '='); i >= 0 {
		return r.line[i:]
	}
	return nil
}

func Recovered(line string) (value string) {
	defer func() { _ = recover() }()
	return strings.Split(line, "=")[1]
}

func Either(b []byte) byte {
	text := ""
	if len(b) > 0 && b == nil {
		return text[len(b)-1]
	}
	return 0
}

const (
	ten     = "0123456789"
	hundred = ten + ten + ten + ten + ten + ten + ten + ten + ten + ten
	long    = hundred + hundred + hundred + hundred + hundred + hundred + hundred + hundred + hundred + hundred
)

func OfLongText() string {
	text := long + long + long + long + long
	return text[len(text)-8:]
}
