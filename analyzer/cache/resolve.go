package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// tick is more than the time by which the clock that stamps files lags behind.
	tick = 20 * time.Millisecond
	// coarseTick is the longest step of a file system that keeps no fractions of seconds.
	coarseTick = 2 * time.Second
	maxLinks   = 40
	separator  = string(filepath.Separator)
)

// A node is what a path leads to.
type node struct {
	path string      // without links
	info fs.FileInfo // nil if there is nothing

	// Since the view's time:
	isMoved   bool // the path may have led elsewhere
	isWritten bool // the file has changed, or the entries of the folder
}

func (n node) isFolder() bool { return n.info != nil && n.info.IsDir() }

// join is filepath.Join, except that it keeps "..", which may leave a link.
func join(folder, name string) string {
	return strings.TrimSuffix(folder, separator) + separator + name
}

func (v *view) resolve(path string) node {
	if !filepath.IsAbs(path) {
		path = join(v.homes[0], path)
	}
	return v.follow(path, 0)
}

// follow resolves an absolute path, part by part, to which some links have led.
func (v *view) follow(path string, links int) node {
	if known, ok := v.nodes.Load(path); ok {
		return known.(node)
	}
	var n node
	if folder, name := filepath.Split(path); len(path) <= len(filepath.VolumeName(path))+1 {
		n = v.look(filepath.VolumeName(path) + separator)
	} else {
		n = v.step(v.follow(folder[:max(len(folder)-1, len(filepath.VolumeName(path))+1)], links), name, links)
	}
	known, _ := v.nodes.LoadOrStore(path, n)
	return known.(node)
}

// step goes from a folder to a name in it.
func (v *view) step(folder node, name string, links int) (n node) {
	if !folder.isFolder() {
		return node{isMoved: folder.isMoved || folder.isWritten}
	}
	switch name {
	case "", ".":
		return folder
	case "..":
		n = v.follow(filepath.Dir(folder.path), links)
	default:
		n = v.enter(folder, name, links)
	}
	n.isMoved = n.isMoved || folder.isMoved
	return n
}

func (v *view) enter(folder node, name string, links int) node {
	n := v.look(join(folder.path, name))
	switch {
	case n.info == nil:
		n.isMoved = folder.isWritten
	case n.info.IsDir():
		// A move stamps a folder and its parent, and so do new entries in both. The run's own output
		// and cache make those, but they leave a folder's two times alike, which a move does not.
		n.isMoved = n.isWritten && folder.isWritten && (!v.isHome(n.path) || !changeTime(n.path, n.info).Equal(n.info.ModTime()))
	case n.info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0: // the second is a junction on Windows
		target, err := os.Readlink(n.path)
		if err != nil || links == maxLinks {
			return n
		}
		if !filepath.IsAbs(target) {
			target = join(folder.path, target)
		}
		end := v.follow(target, links+1)
		end.isMoved = end.isMoved || n.isWritten
		return end
	}
	return n
}

// look does not follow a link. It goes by the time of the last change to the inode, which no program
// can set back, as cp -p and tar do with that of the contents.
func (v *view) look(path string) node {
	info, err := os.Lstat(path)
	if err != nil {
		return node{}
	}
	changed := changeTime(path, info)
	if changed.Nanosecond() == 0 {
		changed = changed.Add(coarseTick)
	}
	return node{path: path, info: info, isWritten: !changed.Before(v.since)}
}

func (v *view) isHome(folder string) bool {
	return slices.ContainsFunc(v.homes, func(home string) bool { return strings.HasPrefix(join(home, ""), join(folder, "")) })
}
