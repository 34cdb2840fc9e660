package clang

import (
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readText reads a file that may start with a byte order mark, and then may be UTF-16, as tools on
// Windows write it. Its errors start with the path.
func readText(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return nil, describe(path, err)
	}
	return data, nil
}
