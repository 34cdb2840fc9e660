package cache

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"
)

// An Input is a file that may or may not exist, or a tree of Go packages.
type Input struct {
	Path   string `json:"p"`
	IsTree bool   `json:"t,omitempty"`
}

// Files returns some paths as inputs.
func Files(paths ...string) (inputs []Input) {
	for _, path := range paths {
		inputs = append(inputs, Input{Path: path})
	}
	return inputs
}

type sum struct {
	hash      [sha256.Size]byte
	isSettled bool // nothing in it has been written since the cache was opened
}

func (c *Cache) sumAll(inputs []Input) (hash []byte, isSettled bool) {
	h, isSettled := sha256.New(), true
	for _, in := range inputs {
		once, ok := c.sums.Load(in)
		if !ok {
			once, _ = c.sums.LoadOrStore(in, sync.OnceValue(func() sum { return c.sum(in) }))
		}
		s := once.(func() sum)()
		h.Write(s.hash[:])
		isSettled = isSettled && s.isSettled
	}
	return h.Sum(nil), isSettled
}

// buildFile matches the names of the files that the go command reads.
var buildFile = regexp.MustCompile(`\.(go|c|cc|cpp|h|s|mod|sum|work)$|^modules\.txt$`)

func (c *Cache) sum(in Input) (s sum) {
	h, buffer := sha256.New(), make([]byte, 1<<15)
	s.isSettled = true
	add := func(path string) {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // debug information may name /dev/stdin
			_, _ = fmt.Fprintln(h, path, "is no file")
			return
		}
		file, err := os.Open(path)
		var size int64
		if err == nil {
			size, err = io.CopyBuffer(h, struct{ io.Reader }{file}, buffer)
			info, statErr := file.Stat()
			// A time in the future comes from another clock, not from a write just now.
			s.isSettled = s.isSettled && statErr == nil && (info.ModTime().Before(c.opened) || info.ModTime().After(time.Now()))
			_ = file.Close()
		}
		_, _ = fmt.Fprintln(h, path, size, err)
	}
	if !in.IsTree {
		add(in.Path)
	} else {
		_ = filepath.WalkDir(in.Path+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				_, _ = fmt.Fprintln(h, err)
			case entry.IsDir() && len(path) > len(in.Path)+1 && (strings.IndexAny(entry.Name(), "._") == 0 || entry.Name() == "node_modules" || entry.Name() == "testdata"):
				return fs.SkipDir
			case !entry.IsDir() && buildFile.MatchString(entry.Name()):
				add(path)
			}
			return nil
		})
	}
	h.Sum(s.hash[:0])
	return s
}
