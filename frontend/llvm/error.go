package llvm

import (
	"fmt"
	"strings"
)

// Limits on input. Each is far above what compilers produce.
const (
	MaxFileSize = 2<<30 - 1 // bytes of text in one module
	maxNesting  = 1000      // of types and constants
	maxTypeSize = 1 << 48   // bytes
)

// An Error says where and why a module could not be read.
type Error struct {
	Path      string
	Line, Col int
	Cause     string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d:%d: %s", e.Path, e.Line, e.Col, e.Cause) }

// failAt abandons the module. The panic never leaves the package: catch turns it into an error.
func (c *cursor) failAt(at int, format string, args ...any) {
	before := c.text[:min(at, len(c.text))]
	panic(&Error{
		Path:  c.path,
		Line:  strings.Count(before, "\n") + 1,
		Col:   len(before) - strings.LastIndexByte(before, '\n'),
		Cause: fmt.Sprintf(format, args...),
	})
}

// expected fails with what should have been at the cursor, and what is there instead.
func (c *cursor) expected(what string) {
	c.space()
	if c.at >= len(c.text) {
		c.failAt(c.at, "the file ends where %s should be; it may be truncated", what)
	}
	c.failAt(c.at, "expected %s, found %s", what, excerpt(c.text[c.at:]))
}

// excerpt quotes the first word of text.
func excerpt(text string) string {
	text = text[:min(len(text), 32)]
	if i := strings.IndexAny(text, " \t\r\n"); i > 0 {
		text = text[:i]
	}
	return fmt.Sprintf("%q", text)
}

// catch runs parse and returns the Error that it failed with, if any.
func catch(parse func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			err = r
		default:
			panic(r)
		}
	}()
	parse()
	return nil
}
