package cache

import (
	"io/fs"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// changeTime returns when a file or its metadata last changed.
func changeTime(path string, info fs.FileInfo) time.Time {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return time.Now()
	}
	handle, err := windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE|windows.FILE_SHARE_DELETE,
		nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS|windows.FILE_FLAG_OPEN_REPARSE_POINT, 0)
	if err != nil {
		return time.Now()
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	var basic struct { // FILE_BASIC_INFO
		created, accessed, written, changed windows.Filetime
		attributes                          uint64
	}
	if windows.GetFileInformationByHandleEx(handle, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic))) != nil {
		return time.Now()
	}
	if basic.changed == (windows.Filetime{}) { // FAT keeps none
		return info.ModTime()
	}
	return time.Unix(0, basic.changed.Nanoseconds())
}
