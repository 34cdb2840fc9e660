// Package theme_root_search_a finds the folder of a site's theme.
package theme_root_search_a

import (
	"io/fs"
	"os"
	"path"
)

// Root walks up from start to the folder that has a theme file. If start is a file, the search begins beside it.
func Root(tree fs.StatFS, start string) (string, error) {
	at := start
	about, err := tree.Stat(at)
	if !os.IsNotExist(err) {
		if !about.IsDir() { // warn: null-deref
			at = path.Dir(at)
		}
	}
	for {
		_, err := tree.Stat(path.Join(at, "theme.json"))
		if err == nil {
			return at, nil
		}
		if !os.IsNotExist(err) || at == "." {
			return "", err
		}
		at = path.Dir(at)
	}
}
