// Package upload_slot_lookup_a receives the files of a multipart upload.
package upload_slot_lookup_a

import (
	"fmt"
	"io"
	"mime/multipart"
)

// Slot describes one file that a form takes.
type Slot struct {
	MaxBytes int64
	Repeats  bool
}

// Form lists the slots by name.
type Form struct{ Slots map[string]*Slot }

// Receive reads all parts of an upload.
func (f *Form) Receive(body io.Reader, boundary string) (map[string][][]byte, error) {
	files := map[string][][]byte{}
	parts := multipart.NewReader(body, boundary)
	for {
		part, err := parts.NextPart()
		if err == io.EOF {
			return files, nil
		}
		if err != nil {
			return nil, err
		}
		name := part.FormName()
		slot := f.Slots[name]
		if !slot.Repeats && len(files[name]) > 0 { // warn: null-deref
			return nil, fmt.Errorf("%q was sent twice", name)
		}
		data, err := io.ReadAll(io.LimitReader(part, slot.MaxBytes))
		if err != nil {
			return nil, err
		}
		files[name] = append(files[name], data)
	}
}

// Room gives the most bytes that the named slots take together.
func (f *Form) Room() (n int64) {
	for name := range f.Slots {
		n += f.Slots[name].MaxBytes
	}
	return n
}
