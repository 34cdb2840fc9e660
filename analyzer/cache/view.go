package cache

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// A view looks at each file and folder once. It may be used concurrently.
type view struct {
	since time.Time // what may have changed after this is unsettled
	homes []string  // the working folder and the cache's

	nodes    sync.Map // a path to its node
	contents *memo[digest]
	listings memo[listing]
}

type digest [sha256.Size]byte

type listing struct {
	entries []fs.DirEntry
	err     error
}

// A memo works out the value for each path once.
type memo[V any] struct{ values sync.Map }

func (m *memo[V]) get(path string, compute func() V) V {
	once, ok := m.values.Load(path)
	if !ok {
		once, _ = m.values.LoadOrStore(path, sync.OnceValue(compute))
	}
	return once.(func() V)()
}

func (v *view) list(folder node) listing {
	return v.listings.get(folder.path, func() (l listing) {
		l.entries, l.err = os.ReadDir(folder.path)
		return l
	})
}

var buffers = sync.Pool{New: func() any { return new([1 << 16]byte) }}

func hashFile(path string) (sum digest) {
	h, buffer := sha256.New(), buffers.Get().(*[1 << 16]byte)
	defer buffers.Put(buffer)
	file, err := os.Open(path)
	if err == nil {
		_, err = io.CopyBuffer(h, struct{ io.Reader }{file}, buffer[:])
		_ = file.Close() // nothing was written
	}
	_, _ = fmt.Fprintln(h, err)
	return digest(h.Sum(nil))
}

// A summer adds up the state of some inputs.
type summer struct {
	*view
	hash        hash.Hash
	isUnsettled bool
}

// sum returns a digest of some inputs, and whether they have been as they are since the view's time.
func (v *view) sum(inputs []Input) (sum digest, isSettled bool) {
	s := summer{view: v, hash: sha256.New()}
	for _, in := range inputs {
		s.write(string(rune(in.Kind)), in.Path)
		switch in.Kind {
		case File:
			s.addFile(in.Path)
		case Listing:
			for _, entry := range s.addFolder(in.Path) {
				s.write(entry.Name())
			}
		case Package:
			s.addPackage(in.Path, s.addFolder(in.Path), false)
		case Tree:
			s.addTree(in.Path)
		case Lookup:
			names := newTrie(in.Names)
			for _, folder := range in.Folders {
				s.addFound(folder, names)
			}
		default:
			s.isUnsettled = true
		}
	}
	return digest(s.hash.Sum(nil)), !s.isUnsettled
}

func (s *summer) write(words ...string) {
	_, _ = io.WriteString(s.hash, strings.Join(words, "\x00")+"\x00\n")
}

func (s *summer) addFile(path string) {
	file := s.resolve(path)
	switch {
	case file.info == nil:
		s.write(path, "is missing")
	case !file.info.Mode().IsRegular(): // debug information may name /dev/stdin
		s.write(path, "is no file")
		return
	default:
		sum := s.contents.get(file.path, func() digest { return hashFile(file.path) })
		s.write(path, file.path, string(sum[:]))
	}
	s.isUnsettled = s.isUnsettled || file.isMoved || file.isWritten
}

// addFolder returns the entries of a folder in which none may have come or gone.
func (s *summer) addFolder(path string) []fs.DirEntry {
	folder := s.resolve(path)
	s.isUnsettled = s.isUnsettled || folder.isMoved || folder.isWritten
	if !folder.isFolder() {
		return nil
	}
	l := s.list(folder)
	s.write(folder.path, fmt.Sprint(l.err))
	return l.entries
}

// goExtensions are those of the files that the go command looks for in a package.
var goExtensions = strings.Fields(".go .mod .c .cc .cpp .cxx .m .h .hh .hpp .hxx .f .F .for .f90 .s .S .sx .swig .swigcxx .syso")

func (s *summer) addPackage(path string, entries []fs.DirEntry, isTree bool) {
	for _, entry := range entries {
		name := entry.Name()
		switch extension := filepath.Ext(name); {
		case name[0] == '.' || name[0] == '_':
		case entry.IsDir():
			if isTree && name != "testdata" {
				s.addTree(join(path, name))
			}
		// Other files make no package, and one that is used is an input of its own.
		case extension == ".go" || extension == ".mod" || !isTree && slices.Contains(goExtensions, extension):
			s.addFile(join(path, name))
		}
	}
}

func (s *summer) addTree(path string) {
	if folder := s.resolve(path); folder.isFolder() {
		l := s.list(folder)
		if l.err != nil {
			s.write(l.err.Error())
		}
		s.addPackage(path, l.entries, true)
	}
}

// A trie holds names by their parts.
type trie struct {
	isName   bool
	children map[string]*trie
	byLower  map[string][]string // the children, for a file system that ignores case
}

func newTrie(names []string) *trie {
	root := &trie{}
	for _, name := range names {
		t := root
		for part := range strings.SplitSeq(name, "/") {
			if t.children == nil {
				t.children, t.byLower = map[string]*trie{}, map[string][]string{}
			}
			if lower := strings.ToLower(part); t.children[part] == nil {
				t.children[part], t.byLower[lower] = &trie{}, append(t.byLower[lower], part)
			}
			t = t.children[part]
		}
		t.isName = true
	}
	return root
}

// addFound adds the names that are files at or below a path. One that is not there is settled
// whatever has happened: had it been found, it would be an input itself.
func (s *summer) addFound(path string, names *trie) {
	at := s.resolve(path)
	if at.isFolder() {
		for _, part := range s.candidates(at, names) {
			s.addFound(join(path, part), names.children[part])
		}
	} else if at.info != nil && names.isName {
		s.write(path)
		s.isUnsettled = s.isUnsettled || at.isMoved || at.isWritten
	}
}

// fewNames are asked for one by one, which is quicker than to list a folder.
const fewNames = 4

// candidates returns the first parts of some names, without most of those that a folder lacks.
func (s *summer) candidates(folder node, names *trie) (parts []string) {
	if len(names.children) <= fewNames || s.list(folder).err != nil {
		return slices.Sorted(maps.Keys(names.children))
	}
	parts = slices.Concat(names.byLower[""], names.byLower["."], names.byLower[".."])
	for _, entry := range s.list(folder).entries {
		parts = append(parts, names.byLower[strings.ToLower(entry.Name())]...)
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}
