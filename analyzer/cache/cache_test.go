package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write gives every file the same time, as an archive or cp -p may.
func write(t *testing.T, path, text string) {
	t.Helper()
	at := time.Unix(1e9, 0)
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, []byte(text), 0o666))
	check(t, os.Chtimes(path, at, at))
}

func link(t *testing.T, target, path string) {
	t.Helper()
	_ = os.Remove(path)
	if err := os.Symlink(target, path); err != nil {
		t.Skipf("skipped: %v", err)
	}
}

// A store is the folder of a cache, for tests that work in another.
type store string

func newStore(t *testing.T) store {
	t.Chdir(t.TempDir())
	return store(t.TempDir())
}

func (s store) get() string {
	data, _, _ := Open(string(s), "v1", 1<<20).Get("key")
	return string(data)
}

// put is a run that misses, and in which some things happen.
func (s store) put(inputs []Input, data string, meanwhile ...func()) {
	c := Open(string(s), "v1", 1<<20)
	c.Get("key")
	for _, happen := range meanwhile {
		happen()
	}
	c.Put("key", inputs, []byte(data))
}

func (s store) want(t *testing.T, want, when string) {
	t.Helper()
	if got := s.get(); got != want {
		t.Errorf("%s: got %q, want %q", when, got, want)
	}
}

func TestOnlyContentsAndVersionCount(t *testing.T) {
	s := newStore(t)
	write(t, "a.h", "one")
	s.put(Files("a.h", "absent"), "two\nlines")
	check(t, os.WriteFile("a.h", []byte("one"), 0o666))
	s.want(t, "two\nlines", "with a new time")
	if _, _, ok := Open(string(s), "v2", 1<<20).Get("key"); ok {
		t.Error("another version gets the entry")
	}
	write(t, "a.h", "two")
	s.want(t, "", "after an edit with the old size and time")
	write(t, "a.h", "one")
	write(t, "absent", "")
	s.want(t, "", "with a new file")
}

func TestEarlierVersionsAreKept(t *testing.T) {
	s := newStore(t)
	versions := map[string][]Input{"one": Files("a"), "two": Files("a"), "three": Files("a", "b"), "four": Files("c", "a")}
	for text, inputs := range versions {
		write(t, "a", text)
		s.put(inputs, text)
	}
	for text := range versions {
		write(t, "a", text)
		s.want(t, text, "on going back")
	}
}

func TestChangeDuringTheRunIsNotKept(t *testing.T) {
	move := func(t *testing.T, from, to string) { check(t, os.Rename(from, to)) }
	for name, change := range map[string]func(*testing.T){
		"saved":              func(t *testing.T) { write(t, "top/one/a.h", "two") },
		"saved and put back": func(t *testing.T) { write(t, "top/one/a.h", "two"); write(t, "top/one/a.h", "one") },
		"replaced":           func(t *testing.T) { move(t, "top/two/a.h", "top/one/a.h") },
		"removed":            func(t *testing.T) { check(t, os.Remove("top/one/a.h")) },
		"relinked":           func(t *testing.T) { link(t, "top/two", "in") },
		"relinked and back":  func(t *testing.T) { link(t, "top/two", "in"); link(t, "top/one", "in") },
		"folder swapped":     func(t *testing.T) { move(t, "top/one", "top/old"); move(t, "top/two", "top/one") },
		"folder swapped and added to": func(t *testing.T) {
			move(t, "top/one", "top/old")
			move(t, "top/two", "top/one")
			write(t, "top/one/new", "")
		},
		"folder moved and back": func(t *testing.T) { move(t, "top", "away"); move(t, "away", "top") },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStore(t)
			write(t, "top/one/a.h", "one")
			write(t, "top/two/a.h", "two")
			link(t, "top/one", "in")
			s.put(Files("in/a.h"), "made of who knows what", func() { change(t) })
			s.want(t, "", "afterwards")
		})
	}
}

func TestOtherFilesMayChangeDuringTheRun(t *testing.T) {
	s := newStore(t)
	write(t, "src/a.h", "one")
	s.put(Files("src/a.h"), "data", func() { write(t, "report.txt", ""); write(t, "../log.txt", "") })
	s.want(t, "data", "afterwards")
}

func TestLinks(t *testing.T) {
	s := newStore(t)
	for _, path := range []string{"one/in/x", "one/a.h", "two/in/x", "two/a.h"} {
		write(t, path, path)
	}
	link(t, "one/in", "in")
	link(t, "loop", "loop")
	s.put(Files("in/../a.h", "loop/a.h"), "data")
	s.want(t, "data", "at first")
	link(t, "two/in", "in")
	s.want(t, "", "with another target")
}

func TestLookup(t *testing.T) {
	names := []string{"a.h", "b.h", "sub/c.h", "../up.h", "vector", "unused"}
	for path, counts := range map[string]bool{
		"x/first/a.h": true, "x/first/sub/c.h": true, "x/up.h": true, "later/b.h": true,
		"x/first/c.h": false, "x/first/vector/is a folder": false, "a.h": false,
	} {
		s := newStore(t)
		write(t, "x/first/other.h", "")
		s.put([]Input{{Kind: Lookup, Folders: []string{"x/first", "later"}, Names: names}}, "data")
		if write(t, path, ""); counts != (s.get() == "") {
			t.Errorf("%s: want it to count: %t", path, counts)
		}
	}
}

func TestWhatCannotBeCheckedIsNotKept(t *testing.T) {
	s := newStore(t)
	s.put([]Input{{Kind: Unknown}}, "data")
	s.want(t, "", "with an unknown input")
	c := Open(string(s), "v1", 1<<20)
	c.Put("-DA=\xfe", nil, []byte("data"))
	if _, _, ok := c.Get("-DA=\xff"); ok {
		t.Error("two keys that are not UTF-8 are taken for one")
	}
}

func TestEndlessInputIsNotRead(t *testing.T) {
	s := newStore(t)
	s.put(Files("/dev/zero"), "data")
	s.want(t, "data", "afterwards")
}

func TestConcurrentRunsStayWithinTheLimit(t *testing.T) {
	const limit, size = 50_000, 4_000
	dir := t.TempDir()
	write(t, filepath.Join(dir, "notes.txt"), "")
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			for key := range 40 {
				c, want := Open(dir, "v1", limit), bytes.Repeat([]byte{byte(key)}, size)
				if got, _, ok := c.Get(key); ok && !bytes.Equal(got, want) {
					t.Errorf("entry %d is not whole", key)
				}
				c.Put(key, nil, want)
				_ = c.Close() // another may have dropped what this one was writing
			}
		})
	}
	runs.Wait()
	files, _ := os.ReadDir(dir)
	total := int64(0)
	for _, file := range files {
		info, err := file.Info()
		check(t, err)
		total += info.Size()
	}
	if total < size || total > limit || files[len(files)-1].Name() != "notes.txt" {
		t.Errorf("it is left with %d bytes in %v", total, files)
	}
}
