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
)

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
	r := bufio.NewReaderSize(file, 1<<16)
	magic, err := r.Peek(len(bitcodeMagic))
	info, statErr := file.Stat()
	if errors.Is(err, io.EOF) {
		err = nil
	}
	if err = errors.Join(err, statErr); err == nil && !slices.Contains([]string{bitcodeMagic, wrapperMagic, packMagic[:4]}, string(magic)) {
		return struct {
			io.Reader
			io.Closer
		}{r, file}, info.Size(), nil
	}
	var data []byte
	if err == nil {
		data, err = io.ReadAll(r)
	}
	if err = errors.Join(err, file.Close()); err == nil && bytes.HasPrefix(data, []byte(packMagic[:4])) {
		text, err := Unpack(version, bytes.NewReader(data))
		if err != nil {
			return nil, 0, describe(path, err)
		}
		return text, text.Size, nil
	} else if err == nil {
		data, err = disassemble(ctx, data)
	}
	if err != nil {
		return nil, 0, describe(path, err)
	}
	return io.NopCloser(bytes.NewReader(data)), int64(len(data)), nil
}

// describe puts the file first, and leaves out the name of the system call.
func describe(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
