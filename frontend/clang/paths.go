package clang

import (
	"os"
	"path/filepath"
	"strings"
)

// absolute returns the clean name of the file that path means in dir. It keeps links as the user
// wrote them, unless ".." leaves one: /bin/../include is /usr/include where /bin is a link.
func absolute(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = dir + string(filepath.Separator) + path
	}
	if last := strings.LastIndex(filepath.ToSlash(path), "/../"); last >= 0 {
		head, tail := path[:last+len("/..")], path[last+len("/.."):]
		if !sameFile(head, filepath.Clean(head)) {
			path = followLinks(head) + tail
		}
	}
	return filepath.Clean(path)
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// followLinks leaves a path that leads nowhere as it is, for its user to report.
func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// baseName is filepath.Base for a path of any system.
func baseName(path string) string {
	return path[strings.LastIndexAny(path, `/\`)+1:]
}
