//go:build unix

package cache

import (
	"io/fs"
	"time"

	"golang.org/x/sys/unix"
)

// changeTime returns when a file or its metadata last changed. Package syscall has another name for that on each system.
func changeTime(path string, _ fs.FileInfo) time.Time {
	var stat unix.Stat_t
	if unix.Lstat(path, &stat) != nil {
		return time.Now()
	}
	return time.Unix(stat.Ctim.Unix())
}
