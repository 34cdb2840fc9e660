package cache

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"
)

// A Cache is one run's view of a folder of entries. A nil Cache keeps nothing. It may be used concurrently.
type Cache struct {
	dir     string
	version string
	limit   int64
	opened  time.Time
	sums    sync.Map // Input to func() sum

	mu       sync.Mutex
	hasGrown bool
	err      error // the first failure to write
}

// Open returns the cache in a folder, for one version of pegaa. It will hold at most limit bytes.
func Open(dir, version string, limit int64) *Cache {
	return &Cache{dir: dir, version: version, limit: limit, opened: time.Now()}
}

type header struct {
	Inputs []Input
	Sum    []byte // of them all
}

// path returns the file for a key, which is anything that can be written as JSON.
func (c *Cache) path(key any) string {
	h := sha256.New()
	if err := json.NewEncoder(h).Encode([]any{c.version, key}); err != nil {
		panic(err)
	}
	return filepath.Join(c.dir, hex.EncodeToString(h.Sum(nil)[:20]))
}

// Get returns the data for a key and what it was made from, if none of that has changed.
func (c *Cache) Get(key any) (data []byte, inputs []Input, ok bool) {
	if c == nil {
		return nil, nil, false
	}
	path := c.path(key)
	entry, err := os.ReadFile(path)
	end := len(entry) - crc32.Size
	if err != nil || end < 0 || crc32.ChecksumIEEE(entry[:end]) != binary.BigEndian.Uint32(entry[end:]) {
		return nil, nil, false
	}
	var h header
	line, data, _ := bytes.Cut(entry[:end], []byte("\n"))
	if json.Unmarshal(line, &h) != nil {
		return nil, nil, false
	}
	if sum, _ := c.sumAll(h.Inputs); !bytes.Equal(sum, h.Sum) {
		return nil, nil, false
	}
	_ = os.Chtimes(path, c.opened, c.opened) // at worst it is dropped sooner
	return data, h.Inputs, true
}

// Put keeps the data for a key, unless one of its inputs may have changed while it was being made.
func (c *Cache) Put(key any, inputs []Input, data []byte) {
	if c == nil {
		return
	}
	sum, isSettled := c.sumAll(inputs)
	if !isSettled {
		return
	}
	entry, err := json.Marshal(header{inputs, sum})
	if err == nil {
		entry = append(append(entry, '\n'), data...)
		err = c.write(c.path(key), binary.BigEndian.AppendUint32(entry, crc32.ChecksumIEEE(entry)))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hasGrown, c.err = true, cmp.Or(c.err, err)
}

func (c *Cache) write(path string, entry []byte) error {
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(c.dir, filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	_, err = file.Write(entry)
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

// entryName matches the files of a cache, and those that a killed run has left. No other is ever removed.
var entryName = regexp.MustCompile(`^[0-9a-f]{40}(\.\d+)?$`)

// Close drops the entries that were used longest ago, until the rest fit. It returns the first
// failure to write one.
func (c *Cache) Close() error {
	if c == nil || !c.hasGrown {
		return nil
	}
	files, _ := os.ReadDir(c.dir)
	var entries []fs.FileInfo
	for _, file := range files {
		if info, err := file.Info(); err == nil && entryName.MatchString(file.Name()) {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	room := c.limit
	for _, entry := range entries {
		if room -= entry.Size(); room < 0 {
			_ = os.Remove(filepath.Join(c.dir, entry.Name())) // another run may have done so
		}
	}
	return c.err
}
