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

	"github.com/pegaa/pegaa/frontend/textfile"
)

// The lists of inputs that a key remembers are bounded, since a miss tries them all.
const (
	maxLists     = 64
	maxListBytes = 8 << 20
)

// A Cache is one run's view of a folder of entries. A nil Cache keeps nothing. It may be used concurrently.
type Cache struct {
	dir     string
	version string
	limit   int64
	opened  time.Time
	seen    *view // the files as this run first saw them

	mu       sync.Mutex
	hasGrown bool
	err      error // the first failure to write
}

// Open returns the cache in a folder, for one version of pegaa. It will hold at most limit bytes.
// No input may have been read yet.
func Open(dir, version string, limit int64) *Cache {
	c := &Cache{dir: dir, version: version, limit: limit, opened: time.Now()}
	c.seen = &view{since: c.opened, contents: &memo[digest]{}, homes: []string{textfile.RealPath("."), textfile.RealPath(dir)}}
	return c
}

// name returns that of the file with a key's lists of inputs. A key is anything that can be written
// as JSON. It has no name if that would change a string, as it does one that is not UTF-8.
func (c *Cache) name(key any) (string, bool) {
	text, err := json.Marshal([]any{c.version, key})
	if err != nil {
		panic(err)
	}
	return nameOf(text), !bytes.Contains(text, []byte(`\ufffd`))
}

func nameOf(parts ...[]byte) string {
	h := sha256.New()
	for _, part := range parts {
		h.Write(part)
	}
	return hex.EncodeToString(h.Sum(nil)[:20])
}

// Get returns the data that was made for a key from inputs as they are now, and those inputs.
func (c *Cache) Get(key any) (data []byte, inputs []Input, ok bool) {
	if c == nil {
		return nil, nil, false
	}
	name, _ := c.name(key)
	lists := c.lists(name)
	for i, list := range lists {
		if inputs = nil; json.Unmarshal(list, &inputs) != nil {
			continue
		}
		sum, _ := c.seen.sum(inputs)
		if data, ok = c.read(nameOf([]byte(name), list, sum[:])); ok {
			if i > 0 {
				_ = c.putFirst(name, list, lists) // at worst the next run tries the others again
			}
			return data, inputs, true
		}
	}
	// The data will now be made. By then, no file that is saved may get a time from before the run.
	time.Sleep(tick - time.Since(c.opened))
	return nil, nil, false
}

// Put keeps the data that Get has missed, beside what was made of other versions of the inputs. It keeps
// nothing if one of them may have changed since the cache was opened, even if it was changed back.
func (c *Cache) Put(key any, inputs []Input, data []byte) {
	if c == nil {
		return
	}
	name, ok := c.name(key)
	inputs = normalize(inputs)
	// The second view reads the times after the first has read the contents.
	before, _ := c.seen.sum(inputs)
	sum, isSettled := (&view{since: c.opened, contents: c.seen.contents, homes: c.seen.homes}).sum(inputs)
	if !ok || !isSettled || sum != before {
		return
	}
	list, err := json.Marshal(inputs)
	if err == nil {
		err = cmp.Or(c.write(nameOf([]byte(name), list, sum[:]), data), c.putFirst(name, list, c.lists(name)))
	}
	c.noteWrite(err)
}

func (c *Cache) noteWrite(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hasGrown, c.err = true, cmp.Or(c.err, err)
}

// Recall returns the data that has been kept under a key which says all that it is made from.
func (c *Cache) Recall(key any) (data []byte, ok bool) {
	if c == nil {
		return nil, false
	}
	name, _ := c.name(key)
	return c.read(name)
}

// Keep is the counterpart of Recall.
func (c *Cache) Keep(key any, data []byte) {
	if c == nil {
		return
	}
	if name, ok := c.name(key); ok {
		c.noteWrite(c.write(name, data))
	}
}

// lists returns the lists of inputs that a key has had, as JSON, with the latest first.
func (c *Cache) lists(name string) [][]byte {
	if text, ok := c.read(name); ok {
		return bytes.Split(text, []byte("\n"))
	}
	return nil
}

// putFirst writes a key's lists. Of two runs that do so at once, one loses its list, which costs only time.
func (c *Cache) putFirst(name string, first []byte, others [][]byte) error {
	lists, size := [][]byte{first}, len(first)
	for _, list := range others {
		if !bytes.Equal(list, first) && len(lists) < maxLists && size < maxListBytes {
			lists, size = append(lists, list), size+len(list)
		}
	}
	return c.write(name, bytes.Join(lists, []byte("\n")))
}

func (c *Cache) read(name string) (data []byte, ok bool) {
	path := filepath.Join(c.dir, name)
	entry, err := os.ReadFile(path)
	end := len(entry) - crc32.Size
	if err != nil || end <= 0 || crc32.ChecksumIEEE(entry[:end]) != binary.BigEndian.Uint32(entry[end:]) {
		return nil, false
	}
	_ = os.Chtimes(path, c.opened, c.opened) // at worst it is dropped sooner
	return entry[:end], true
}

func (c *Cache) write(name string, data []byte) error {
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(c.dir, name+".*")
	if err != nil {
		return err
	}
	_, err = file.Write(binary.BigEndian.AppendUint32(slices.Clip(data), crc32.ChecksumIEEE(data)))
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), filepath.Join(c.dir, name))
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
