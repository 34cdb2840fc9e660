package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode gives UTF-8 for a text that starts with a byte order mark, and leaves any other as it is.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Read returns the decoded text of a file of at most limit bytes. Its errors start with the path.
func Read(path string, limit int64) (text []byte, err error) {
	file, err := os.Open(path)
	if err == nil {
		text, err = ReadAll(Decode(file), Size(file), limit)
		_ = file.Close() // nothing was written
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Size returns that of a regular file, and 0 for anything else.
func Size(file fs.File) int64 {
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return 0
}

// A TooLargeError holds the limit that a file is over, in bytes.
type TooLargeError int64

func (e TooLargeError) Error() string {
	if e >= 1<<30 {
		return fmt.Sprintf("the file is larger than the limit of %d GiB", int64(e)>>30)
	}
	return fmt.Sprintf("the file is larger than the limit of %d KiB", int64(e)>>10)
}

// ReadAll reads at most limit bytes. If the expected size is over that, it reads nothing; 0 is for unknown.
func ReadAll(r io.Reader, expected, limit int64) ([]byte, error) {
	// Pieces are joined only at the end, so refusing an endless stream takes no more memory than the limit.
	var pieces [][]byte
	for total, size := int64(0), expected+bytes.MinRead; max(total, expected) <= limit; size = min(total, 1<<20) {
		piece := make([]byte, size)
		n, err := fill(r, piece)
		pieces, total = append(pieces, piece[:n]), total+int64(n)
		switch {
		case err == nil || total > limit:
		case !errors.Is(err, io.EOF):
			return nil, err
		case len(pieces) == 1:
			return pieces[0], nil
		default:
			return bytes.Join(pieces, nil), nil
		}
	}
	return nil, TooLargeError(limit)
}

// fill is io.ReadFull, except that the end of r does not look like a truncated archive.
func fill(r io.Reader, buffer []byte) (n int, err error) {
	for more := 0; n < len(buffer) && err == nil; n += more {
		more, err = r.Read(buffer[n:])
	}
	return n, err
}

// LineAt returns the number, from 1, of the line that an offset is in.
func LineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
}
