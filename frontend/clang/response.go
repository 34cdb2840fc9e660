package clang

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/textfile"
)

// Bounds for one command, which also end a response file that names itself.
const (
	maxResponseFiles = 100
	maxResponseBytes = 8 << 20
)

// notResponseFiles are Apple's names for places of libraries, and CMake's maps of C++ modules, which
// only a build writes and which hold no flag that is kept.
var notResponseFiles = anyOf(`@rpath* @loader_path* @executable_path* @*.modmap`)

// expandResponseFiles replaces each @file by the words in it. Nested names start in dir too.
func expandResponseFiles(words []string, dir string, q quoting) (expanded []string, err error) {
	files, size := 0, int64(0)
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		name, ok := strings.CutPrefix(word, "@")
		if !ok || notResponseFiles.MatchString(word) {
			expanded = append(expanded, word)
			continue
		}
		path := absolute(dir, name)
		info, err := os.Stat(path)
		if err != nil {
			return nil, describe(path, err)
		}
		if !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s: a response file must be a regular file", path)
		}
		if files, size = files+1, size+info.Size(); files > maxResponseFiles || size > maxResponseBytes {
			return nil, fmt.Errorf("%s: the response files are too many or too large, or name each other", path)
		}
		text, err := textfile.Read(path, 2*maxResponseBytes) // UTF-16 may grow as UTF-8
		if err != nil {
			return nil, err
		}
		inner, err := q.split(string(text))
		if err != nil {
			return nil, describe(path, err)
		}
		words = slices.Concat(inner, words)
	}
	return expanded, nil
}

// responseText writes words as clang reads them with --rsp-quoting=posix.
func responseText(words []string) (text []byte) {
	escaper := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	for _, word := range words {
		text = fmt.Appendf(text, "\"%s\"\n", escaper.Replace(word))
	}
	return text
}
