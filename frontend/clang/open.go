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

// Open returns the IR in a file as text, and its size if that is known. "-" is standard input. A
// lifted unit must be of the given version.
func Open(ctx context.Context, path, version string) (io.ReadCloser, int64, error) {
	if slices.Contains([]string{".h", ".hh", ".hpp", ".hxx"}, filepath.Ext(path)) {
		return nil, 0, fmt.Errorf("%s: this is a header; name a source file that includes it", path)
	}
	file, err := os.Stdin, error(nil)
	if path != "-" {
		file, err = os.Open(path)
	}
	if err != nil {
		return nil, 0, describe(path, err)
	}
	r, size := bufio.NewReaderSize(file, 1<<16), textfile.Size(file)
	if magic, _ := r.Peek(len(bitcodeMagic)); size > 0 && !isBitcode(magic) && !isPacked(magic) { // an error comes again
		return struct {
			io.Reader
			io.Closer
		}{r, file}, size, nil
	}
	data, err := textfile.ReadAll(r, size, MaxModule)
	switch err = errors.Join(err, file.Close()); {
	case err != nil:
	case isBitcode(data):
		data, err = disassemble(ctx, data)
	case isPacked(data):
		text, err := Unpack(version, data)
		if err != nil {
			return nil, 0, describe(path, err)
		}
		return text, text.Size, nil
	}
	if err != nil {
		return nil, 0, describe(path, err)
	}
	return io.NopCloser(bytes.NewReader(data)), int64(len(data)), nil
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
