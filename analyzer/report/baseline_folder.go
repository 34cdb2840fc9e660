package report

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/textfile"
)

// maxWitnesses is how many files of a baseline are looked for, to learn where its paths start.
const maxWitnesses = 32

// A start is a folder that the paths of a baseline may start from.
type start struct {
	dir       string
	isGuessed bool // only the end of a source's path speaks for it
	files     int  // of the witnesses, that are there
	lines     int  // and still have their lines
}

// pathsOf returns what turns the paths of a baseline into this run's. SARIF that is the same in every
// checkout cannot say where it was written, so that is the folder in which most of its files are found.
func (c *comparison) pathsOf(b *Baseline) func(string) string {
	here := textfile.RealPath(".")
	from := func(dir, file string) string {
		if relative, err := filepath.Rel(here, filepath.Join(dir, file)); err == nil && !filepath.IsAbs(file) {
			return filepath.ToSlash(relative)
		}
		return file
	}
	witnesses := b.witnesses()
	starts, most := c.starts(here, b.folder, witnesses), 0
	for i, s := range starts {
		for _, a := range witnesses {
			if !c.isGone(from(s.dir, a.written)) {
				starts[i].files++
			}
		}
		if !s.isGuessed {
			most = max(most, starts[i].files)
		}
	}
	starts = slices.DeleteFunc(starts, func(s start) bool { return s.files < most || s.isGuessed && s.files == most })
	for i, s := range starts {
		for _, a := range witnesses {
			if len(starts) > 1 && c.hasLine(from(s.dir, a.written), a) {
				starts[i].lines++
			}
		}
	}
	starts = slices.DeleteFunc(starts, func(s start) bool { return s.isGuessed && s.lines == 0 })
	best := slices.MaxFunc(starts, func(a, b start) int { return cmp.Or(cmp.Compare(a.files, b.files), cmp.Compare(a.lines, b.lines)) })
	return func(file string) string { return from(best.dir, file) }
}

// witnesses returns a result for each of some files from all over a baseline.
func (b *Baseline) witnesses() (some []*accepted) {
	byFile := map[string]*accepted{}
	for _, a := range b.results {
		byFile[a.written] = a
	}
	for files := range slices.Chunk(slices.Sorted(maps.Keys(byFile)), len(byFile)/maxWitnesses+1) {
		some = append(some, byFile[files[0]])
	}
	return some
}

// starts lists the folders to try, the likeliest first: that of the baseline, the working directory and those
// above it, and those from which a witness would be one of the sources.
func (c *comparison) starts(here, folder string, witnesses []*accepted) (starts []start) {
	seen := map[string]bool{}
	add := func(dir string, isGuessed bool) {
		if !seen[dir] {
			seen[dir], starts = true, append(starts, start{dir: dir, isGuessed: isGuessed})
		}
	}
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(here, folder)
	}
	add(textfile.RealPath(folder), false)
	for dir, below := here, ""; dir != below; dir, below = filepath.Dir(dir), dir {
		add(dir, false)
	}
	byName := map[string][]string{}
	for _, file := range slices.Sorted(maps.Keys(c.analysed)) {
		byName[path.Base(file)] = append(byName[path.Base(file)], file)
	}
	for _, a := range witnesses {
		tail, down := a.written, ""
		for strings.HasPrefix(tail, "../") { // which folders it has left is not known, and does not matter
			tail, down = tail[len("../"):], down+"/_"
		}
		for _, file := range byName[path.Base(tail)] {
			if dir, ok := strings.CutSuffix(filepath.Join(here, file), filepath.FromSlash("/"+tail)); ok {
				add(filepath.Clean(dir+down), true)
			}
		}
	}
	return starts
}

// hasLine reports whether a file has a line with the fingerprint of a result.
func (c *comparison) hasLine(file string, a *accepted) bool {
	c.sources.Line(Location{File: file})
	for i := range c.sources[file] {
		if lineHash(a.rule, a.written, c.sources.code(Location{File: file, Line: i + 1})) == a.hash {
			return true
		}
	}
	return false
}
