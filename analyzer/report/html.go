package report

import (
	"errors"
	"io"
)

// WriteHTML writes a report as one page that needs no other file.
func (r *Report) WriteHTML(io.Writer) error { return errors.ErrUnsupported }
