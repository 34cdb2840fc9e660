package clang

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// packMagic starts a lifted unit. Then come the version of pegaa and the size of the text, a line
// break, and the text, compressed.
const packMagic = "\x89pegaa "

var packer = sync.OnceValue(func() *zstd.Encoder {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest)) // the options are valid
	return encoder
})

// Pack returns a text in the form of a lifted unit.
func Pack(version string, text []byte) []byte {
	return packer().EncodeAll(text, fmt.Appendf(nil, "%s%s %d\n", packMagic, version, len(text)))
}

// An Unpacked is the text of a lifted unit.
type Unpacked struct {
	io.ReadCloser
	Size int64
}

// Unpack undoes Pack, for the same version.
func Unpack(version string, packed io.Reader) (*Unpacked, error) {
	r, u := bufio.NewReader(packed), &Unpacked{}
	line, _ := r.ReadSlice('\n')
	var writer string
	if _, err := fmt.Sscanf(strings.TrimPrefix(string(line), packMagic), "%s %d\n", &writer, &u.Size); err != nil || u.Size < 0 {
		return nil, errors.New("this was not written by pegaa, or is damaged")
	} else if writer != version {
		return nil, fmt.Errorf("this was written by pegaa %s, and this is %s; make it again", writer, version)
	}
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1))
	if err == nil {
		u.ReadCloser = decoder.IOReadCloser()
	}
	return u, err
}
