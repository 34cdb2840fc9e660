// Package textfile reads the files that users give pegaa: as they were saved, and within a limit.
package textfile
