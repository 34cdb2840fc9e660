package clang

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"hash"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bits-and-blooms/bitset"
)

// A prefix is a start of a translation unit that can be read by itself, after which the whole source may follow and mean what it did.
// The files that are open at its end, the source among them, have had nothing but directives that can be run again.
type prefix struct {
	lines    []string          // the directives that make it up
	key      [sha256.Size]byte // of all in it that is not standard, as preprocessed and in order
	standard *bitset.BitSet    // the files of the standard libraries that it reads
	size     int               // of its code, in bytes
	hasCode  bool              // some of that is not standard
}

// covers reports whether a unit that starts with p may be compiled after another prefix. Both have the same code and macros of the
// project's, so they differ only in the order of standard headers, and in some that p has besides.
func (p *prefix) covers(other *prefix) bool {
	return p.key == other.key && p.standard.IsSuperSet(other.standard)
}

// A prefixReader goes through what clang writes with -E -dD -dI.
type prefixReader struct {
	prefix
	index   *headerIndex
	command Command
	found   []prefix

	hash      hash.Hash
	open      []openFile
	inSource  bool   // what the command line adds is over
	included  string // as the last #include has named it, with its quotes
	bodies    map[string][]byte
	redefined []redefinition
	isOver    bool
}

// An openFile is one that is being read.
type openFile struct {
	directives
	path       string
	line       int
	step       string // the directive that includes it from a file of ours
	firstStep  int    // where its own are in the prefix
	isStandard bool
	// isBegun says that it has had code, or that its directives would go another way after the rest of the prefix.
	isBegun bool
	frozen  map[string]bool // the macros that it has tested or defined
}

// A redefinition is a macro of the project's, with the standard files that were read before it.
type redefinition struct {
	name  string
	after *bitset.BitSet
}

// prefixesIn returns those of a preprocessed source, the shortest first.
func prefixesIn(text []byte, command Command, index *headerIndex) []prefix {
	r := &prefixReader{index: index, command: command, hash: sha256.New(), bodies: map[string][]byte{}}
	r.standard, r.open = &bitset.BitSet{}, []openFile{{path: command.File, frozen: map[string]bool{}}}
	var ok bool
	r.open[0].directives, ok = index.directivesOf(command.File)
	for line := range bytes.Lines(text) {
		if !ok || r.isOver || r.open[0].isBegun {
			break
		}
		r.read(bytes.TrimSpace(line))
	}
	return r.found
}

func (r *prefixReader) top() *openFile { return &r.open[len(r.open)-1] }

func (r *prefixReader) read(line []byte) {
	file := r.top()
	word, rest, _ := bytes.Cut(line, []byte(" "))
	switch file.line++; string(word) {
	case "":
	case "#":
		r.readMarker(line)
	case "#include", "#include_next", "#import":
		r.included, _, _ = strings.Cut(string(rest), " /* clang")
		file.isBegun = file.isBegun || string(word) != "#include" && !file.isStandard
	case "#define", "#undef":
		r.define(line, rest)
	default:
		if r.size += len(line); !file.isStandard {
			_, _ = fmt.Fprintf(r.hash, "%s\n", line)
			r.hasCode, file.isBegun = true, true
		}
	}
}

var lineMarker = regexp.MustCompile(`^# (\d+) (".*")( [12])?( 3)?( 4)?$`)

func (r *prefixReader) readMarker(line []byte) {
	if r.top().isStandard && bytes.HasSuffix(line, []byte(`" 3`)) { // as most are
		return
	}
	match := lineMarker.FindStringSubmatch(string(line))
	if r.isOver = match == nil; r.isOver {
		return
	}
	path, err := strconv.Unquote(match[2])
	switch r.isOver = err != nil; {
	case match[3] == " 1":
		r.enter(path, match[4] != "")
	case match[3] == " 2" && len(r.open) > 1:
		r.leave()
		r.isOver = r.isOver || r.top().path != path && r.inSource && !strings.HasPrefix(path, "<") // a #line, or a string that looks like a marker
	}
	r.top().line, _ = strconv.Atoi(match[1])
}

func (r *prefixReader) enter(path string, isSystem bool) {
	from := r.top()
	file := openFile{path: path, step: "#include " + r.included, firstStep: len(r.lines), frozen: map[string]bool{}}
	file.isStandard = from.isStandard || isSystem && isStandard(strings.Trim(r.included, `<>"`), path)
	r.freezeTests(from)
	ok := true
	switch {
	case strings.HasPrefix(path, "<"): // what the command line defines
	case file.isStandard:
		var n uint
		if n, ok = r.index.numberOf(r.command.locate(path)); !r.standard.Test(n) {
			r.standard = r.standard.Clone().Set(n)
		}
		ok = ok && isSystem // or else the project has its own in the place of one
	default:
		if file.directives, ok = r.index.directivesOf(r.command.locate(path)); !isSystem && filepath.IsAbs(path) {
			file.step = `#include "` + path + `"` // it may have been found beside the file that includes it
		}
	}
	r.open, r.isOver = append(r.open, file), r.isOver || !ok
}

// freezeTests notes the macros that the conditions of a file have depended on so far.
func (r *prefixReader) freezeTests(file *openFile) {
	var freeze func(name string)
	freeze = func(name string) {
		if !file.frozen[name] {
			file.frozen[name], file.isBegun = true, file.isBegun || bytes.Contains(r.bodies[name], []byte("##"))
			for _, other := range identifiers(string(r.bodies[name])) {
				freeze(other)
			}
		}
	}
	for ; len(file.tests) > 0 && file.tests[0].line <= file.line && !file.isBegun && r.inSource; file.tests = file.tests[1:] {
		freeze(file.tests[0].name)
	}
}

func (r *prefixReader) leave() {
	file := *r.top()
	if r.open = r.open[:len(r.open)-1]; r.top().isStandard {
		return
	}
	if !file.isStandard && !strings.HasPrefix(file.path, "<") {
		_, _ = fmt.Fprintf(r.hash, "%q\n", file.path)
		r.top().isBegun = r.top().isBegun || !file.isSealed && r.inSource
	}
	if r.inSource {
		r.lines = append(r.lines[:file.firstStep:file.firstStep], file.step)
	}
	if r.inSource = r.inSource || len(r.open) == 1; r.inSource {
		r.addPrefix()
	}
}

func (r *prefixReader) define(line, rest []byte) {
	end := len(rest) - len(bytes.TrimLeftFunc(rest, func(c rune) bool { return c != ' ' && c != '(' }))
	name, file := string(rest[:end]), r.top()
	if r.bodies[name] = rest[end:]; name == file.guard || strings.HasPrefix(file.path, "<") {
		return
	}
	for i := range r.open {
		r.open[i].isBegun = r.open[i].isBegun || r.open[i].frozen[name] || r.open[i].guard == name
	}
	if file.isStandard {
		return
	}
	_, _ = fmt.Fprintf(r.hash, "%s\n", line)
	r.redefined, file.frozen[name] = append(r.redefined, redefinition{name, r.standard}), true
	if r.inSource {
		r.lines = append(r.lines, string(line))
	}
	r.isOver = r.isOver || name == "NDEBUG" // <cassert> heeds it anew each time
}

// addPrefix takes all that has been read for one, if it is.
func (r *prefixReader) addPrefix() {
	if r.isOver || slices.ContainsFunc(r.open, func(f openFile) bool { return f.isBegun || r.index.isMentioned(f.guard, r.standard) }) {
		return
	}
	// The order of the standard headers is free only as long as no macro between them can change what they mean.
	key := sha256.New()
	key.Write(r.hash.Sum(nil))
	for _, macro := range r.redefined {
		if r.index.isMentioned(macro.name, r.standard) {
			_, _ = fmt.Fprintln(key, macro.name, macro.after)
		}
	}
	p := r.prefix
	p.lines = slices.Clone(p.lines)
	key.Sum(p.key[:0])
	r.found = append(r.found, p)
}
