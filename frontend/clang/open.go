package clang

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/pegaa/pegaa/frontend/textfile"
)

// MaxModule is how many bytes a module may have, in any of its forms.
const MaxModule = 2 << 30

// The first bytes of bitcode, bare and in the wrapper that Apple's targets use.
const (
	bitcodeMagic = "BC\xc0\xde"
	wrapperMagic = "\xde\xc0\x17\x0b"
)

// An Opener returns the text of a module, and its size if that is known. It may be called again.
type Opener func() (io.ReadCloser, int64, error)

// Open returns the IR in a file. "-" is standard input. A lifted unit must be of the given version.
// A file of text stays where it is; anything else is read now, and held.
func Open(ctx context.Context, path, version string) (Opener, error) {
	if slices.Contains([]string{".h", ".hh", ".hpp", ".hxx"}, filepath.Ext(path)) {
		return nil, fmt.Errorf("%s: this is a header; name a source file that includes it", path)
	}
	file, err := os.Stdin, error(nil)
	if path != "-" {
		file, err = os.Open(path)
	}
	if err != nil {
		return nil, describe(path, err)
	}
	defer func() { _ = file.Close() }() // nothing was written
	r, size := bufio.NewReader(file), textfile.Size(file)
	if magic, _ := r.Peek(len(bitcodeMagic)); size > 0 && path != "-" && !isBitcode(magic) && !isPacked(magic) { // an error comes again
		return func() (io.ReadCloser, int64, error) {
			file, err := os.Open(path)
			if err != nil {
				return nil, 0, describe(path, err)
			}
			return file, textfile.Size(file), nil
		}, nil
	}
	data, err := textfile.ReadAll(r, size, MaxModule)
	if err != nil {
		return nil, describe(path, err)
	}
	return OpenData(ctx, path, data, version)
}

// OpenData is Open for the contents of a file.
func OpenData(ctx context.Context, path string, data []byte, version string) (Opener, error) {
	if isBitcode(data) {
		text, err := disassemble(ctx, data)
		if err != nil {
			return nil, describe(path, err)
		}
		data = Pack(version, text)
	}
	return func() (io.ReadCloser, int64, error) {
		if !isPacked(data) {
			return io.NopCloser(bytes.NewReader(data)), int64(len(data)), nil
		}
		text, err := Unpack(version, data)
		if err != nil {
			return nil, 0, describe(path, err)
		}
		return text, text.Size, nil
	}, nil
}

func isBitcode(data []byte) bool {
	return bytes.HasPrefix(data, []byte(bitcodeMagic)) || bytes.HasPrefix(data, []byte(wrapperMagic))
}

func isPacked(data []byte) bool { return bytes.HasPrefix(data, []byte(packMagic[:len(bitcodeMagic)])) }

// describe puts the file first, and leaves out the name of the system call.
func describe(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
