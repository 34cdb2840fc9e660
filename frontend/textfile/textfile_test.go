package textfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

func TestEncodings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txt")
	for saved, want := range map[string]string{
		"é\r\n": "é\r\n", "\ufeffé": "é", "\xff\xfe\xe9\x00": "é", "\xfe\xff\x00\xe9": "é", "\xe9": "\xe9", "": "",
	} {
		if err := os.WriteFile(path, []byte(saved), 0o666); err != nil {
			t.Fatal(err)
		}
		if got, err := Read(path, 10); err != nil || string(got) != want {
			t.Errorf("%q gives %q, %v", saved, got, err)
		}
	}
}

func TestLimit(t *testing.T) {
	text := strings.Repeat("abc", 1000)
	limit := int64(len(text))
	for _, expected := range []int64{0, 7, limit} {
		if got, err := ReadAll(iotest.HalfReader(strings.NewReader(text)), expected, limit); err != nil || string(got) != text {
			t.Errorf("expecting %d: got %d bytes, %v", expected, len(got), err)
		}
		if _, err := ReadAll(strings.NewReader(text+"d"), expected, limit); !errors.Is(err, TooLargeError(limit)) {
			t.Errorf("expecting %d: one byte more gives %v", expected, err)
		}
	}
	broken := iotest.ErrReader(io.ErrUnexpectedEOF)
	if _, err := ReadAll(broken, limit+1, limit); !errors.Is(err, TooLargeError(limit)) {
		t.Errorf("what is known to be too large is read: %v", err)
	}
	if _, err := ReadAll(io.MultiReader(strings.NewReader("a"), broken), 0, limit); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a truncated stream gives %v", err)
	}
}
