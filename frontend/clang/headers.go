package clang

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/bits-and-blooms/bitset"
)

// cHeaders are those of ISO C, and the common ones of POSIX.
var cHeaders = anyOf(`assert.h ctype.h errno.h fenv.h float.h inttypes.h iso646.h limits.h locale.h math.h setjmp.h signal.h stdalign.h stdarg.h
	stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h time.h uchar.h wchar.h wctype.h
	alloca.h dirent.h dlfcn.h fcntl.h poll.h pthread.h pwd.h sched.h strings.h unistd.h sys/mman.h sys/stat.h sys/time.h sys/types.h sys/wait.h`)

// isStandard reports whether a system header, which was found for a name, may be included before or after any other such.
func isStandard(name, path string) bool {
	return cHeaders.MatchString(name) || !strings.ContainsAny(name, "./") && strings.Contains(filepath.ToSlash(path), "/c++/")
}

// A header is the text of a file, with what has been found in it.
type header struct {
	text       []byte
	directives func() directives
	lines      sync.Map // a word to the lines that have it
}

// A headerIndex reads each header once, for all the sources that include it. It may be used concurrently.
type headerIndex struct {
	headers sync.Map // a path to a func() *header

	mu       sync.Mutex
	standard map[string]uint   // numbers for the files of the standard libraries
	mentions map[string][]uint // those of them that have each word
}

// read returns nil for what is no file that can be read.
func (x *headerIndex) read(path string) *header {
	read, ok := x.headers.Load(path)
	if !ok {
		read, _ = x.headers.LoadOrStore(path, sync.OnceValue(func() *header {
			text, ok := readRegular(path)
			if !ok && path != os.DevNull {
				return nil
			}
			return &header{text: text, directives: sync.OnceValue(func() directives { return readDirectives(text) })}
		}))
	}
	return read.(func() *header)()
}

func (x *headerIndex) directivesOf(path string) (directives, bool) {
	if h := x.read(path); h != nil {
		return h.directives(), true
	}
	return directives{}, false
}

// numberOf takes in a file of a standard library.
func (x *headerIndex) numberOf(path string) (n uint, ok bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if n, ok = x.standard[path]; ok {
		return n, true
	} else if x.standard == nil {
		x.standard, x.mentions = map[string]uint{}, map[string][]uint{}
	}
	h := x.read(path)
	if h == nil {
		return 0, false
	}
	n = uint(len(x.standard))
	x.standard[path] = n
	for word := range bytes.FieldsFuncSeq(h.text, func(r rune) bool { return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if files := x.mentions[string(word)]; len(files) == 0 || files[len(files)-1] != n {
			x.mentions[string(word)] = append(files, n)
		}
	}
	return n, true
}

// isMentioned reports whether one of some standard files has a word.
func (x *headerIndex) isMentioned(word string, files *bitset.BitSet) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	return slices.ContainsFunc(x.mentions[word], files.Test)
}
