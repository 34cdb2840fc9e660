package clang

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/pegaa/pegaa/frontend/textfile"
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

var errDamaged = errors.New("this was not written by pegaa, or is damaged; make it again")

// An Unpacked is the text of a lifted unit.
type Unpacked struct {
	Size int64

	decoder *zstd.Decoder
	done    int64
}

// maxWindow is well above what Pack uses, and keeps a damaged header from asking for all memory.
const maxWindow = 64 << 20

// Unpack undoes Pack, for the same version.
func Unpack(version string, packed []byte) (u *Unpacked, err error) {
	const maxHeader = 200
	header, body, _ := bytes.Cut(packed, []byte("\n"))
	header, hasMagic := bytes.CutPrefix(header, []byte(packMagic))
	writer, size, _ := strings.Cut(string(header[:min(len(header), maxHeader)]), " ")
	u = &Unpacked{}
	switch u.Size, err = strconv.ParseInt(size, 10, 64); {
	case !hasMagic || err != nil || u.Size < 0:
		return nil, errDamaged
	case writer != version:
		return nil, fmt.Errorf("this was written by pegaa %s, and this is %s; make it again", writer, version)
	case u.Size > MaxModule:
		return nil, fmt.Errorf("unpacked, %w", textfile.TooLargeError(MaxModule))
	}
	u.decoder, err = zstd.NewReader(bytes.NewReader(body), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	return u, err
}

// Read fails unless the text has just the size that the header gives.
func (u *Unpacked) Read(p []byte) (int, error) {
	n, err := u.decoder.Read(p)
	if u.done += int64(n); u.done > u.Size || err != nil && (u.done < u.Size || !errors.Is(err, io.EOF)) {
		return 0, errDamaged
	}
	return n, err
}

// Close frees the decoder.
func (u *Unpacked) Close() error {
	u.decoder.Close()
	return nil
}
