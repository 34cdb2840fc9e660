package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

func write(t *testing.T, path, text string, age time.Duration) {
	t.Helper()
	at := time.Now().Add(-age)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	} else if err := os.Chtimes(path, at, at); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyContentsAndVersionCount(t *testing.T) {
	dir, input := t.TempDir(), filepath.Join(t.TempDir(), "a.h")
	has := func(version string) bool {
		data, _, ok := Open(dir, version, 1<<20).Get("key")
		return ok && string(data) == "two\nlines"
	}
	write(t, input, "one", time.Hour)
	Open(dir, "v1", 1<<20).Put("key", Files(input, input+".absent"), []byte("two\nlines"))
	if write(t, input, "one", time.Minute); !has("v1") || has("v2") {
		t.Error("a new time or a new version is taken wrongly")
	}
	if write(t, input, "two", time.Hour); has("v1") {
		t.Error("an edit with the old size and time is missed")
	}
	write(t, input, "one", time.Hour)
	if write(t, input+".absent", "", time.Hour); has("v1") {
		t.Error("a new file is missed")
	}
}

func TestInputEditedDuringTheRunIsNotKept(t *testing.T) {
	dir, input := t.TempDir(), filepath.Join(t.TempDir(), "a.h")
	c := Open(dir, "v1", 1<<20)
	write(t, input, "new", 0)
	c.Put("key", Files(input), []byte("made of the old"))
	if _, _, ok := Open(dir, "v1", 1<<20).Get("key"); ok {
		t.Error("it is kept")
	}
}

func TestEndlessInputIsNotRead(t *testing.T) {
	dir := t.TempDir()
	Open(dir, "v1", 1<<20).Put("key", Files("/dev/zero"), []byte("data"))
	if _, _, ok := Open(dir, "v1", 1<<20).Get("key"); !ok {
		t.Error("it is not kept")
	}
}

func TestConcurrentRunsStayWithinTheLimit(t *testing.T) {
	const limit, size = 50_000, 4_000
	dir := t.TempDir()
	write(t, filepath.Join(dir, "notes.txt"), "", time.Hour)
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
	if files, _ := os.ReadDir(dir); len(files) < 2 || len(files) > 1+limit/size || files[len(files)-1].Name() != "notes.txt" {
		t.Errorf("it is left with %v", files)
	}
}
