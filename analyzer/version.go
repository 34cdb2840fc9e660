package analyzer

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

// Version returns that of pegaa's module, as the go command has recorded it.
var Version = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
})

// Build returns something that changes whenever pegaa's code may have.
func Build() string {
	version := Version()
	if version != "(devel)" && !strings.HasSuffix(version, "+dirty") {
		return version
	}
	path, _ := os.Executable()
	if info, err := os.Stat(path); err == nil {
		return fmt.Sprint(version, info.Size(), info.ModTime().UnixNano())
	}
	return fmt.Sprint(version, os.Getpid())
}
