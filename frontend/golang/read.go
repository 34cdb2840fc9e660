package golang

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Read lists what, beside the Environment, may change the result of a Load. None of it need exist.
// Released modules and the standard library never change.
type Read struct {
	IsUnknown bool // the lists are not whole, as when another build system has found the packages

	Files    []string
	Packages []string // folders, by the files in them that the go command reads
	Trees    []string // of packages, without testdata and what else ./... leaves out
	Listings []string // folders, by the names in them
	// It matters which of the Names are files in which of the Folders.
	Folders, Names []string
}

func (w *workspace) whatIsRead(all []*loaded, patterns []string) Read {
	r := Read{IsUnknown: w.isPartial, Files: slices.Concat(w.files, []string{filepath.Join(w.env.GOROOT, "VERSION"), filepath.Join(w.env.GOROOT, "go.env")})}
	if w.env.GOENV != "" {
		r.Files = append(r.Files, w.env.GOENV)
	}
	// A tree leaves out links and hidden folders, which may still be imported or named.
	for _, p := range all {
		if p.release == "" && p.Dir != "" {
			r.Packages = append(r.Packages, p.Dir)
		}
	}
	for _, pattern := range patterns {
		if folders := w.foldersOf(pattern); hasWildcard(pattern) {
			r.Packages = append(r.Packages, folders...)
			if start, _, _ := strings.Cut(pattern, "..."); isPath(pattern) {
				r.Trees = append(r.Trees, absolute(w.dir, filepath.Dir(start+"x")))
			}
		}
	}
	for _, m := range w.modules {
		r.Trees = append(r.Trees, m.dir)
	}
	if w.env.GOMOD == "" { // GOPATH mode
		for _, root := range filepath.SplitList(w.env.GOPATH) {
			r.Trees = append(r.Trees, filepath.Join(root, "src"))
		}
	}
	for _, path := range []string{w.env.GOMOD, w.env.GOWORK} {
		if vendor := filepath.Join(filepath.Dir(path), "vendor"); filepath.IsAbs(path) && path != os.DevNull {
			r.Files, r.Listings = append(r.Files, filepath.Join(vendor, "modules.txt")), append(r.Listings, vendor)
		}
	}
	// One of these takes the folders below it into another module or workspace.
	r.Names = []string{"go.mod", "go.work"}
	seen := map[string]bool{}
	for _, dir := range append([]string{w.dir}, r.Packages...) {
		for ; !seen[dir]; dir = filepath.Dir(dir) {
			seen[dir], r.Folders = true, append(r.Folders, dir)
		}
	}
	return r
}

// releaseOf returns what a package is a part of, if its files are taken not to change.
func (w *workspace) releaseOf(p *loaded) string {
	if isIn(w.env.GOMODCACHE, p.Dir) {
		return p.Dir // which has the module's version in it
	} else if isIn(filepath.Join(w.env.GOROOT, "src"), p.Dir) && !p.isOwn {
		return w.env.GOVERSION
	}
	return ""
}

func isIn(folder, path string) bool {
	return folder != "" && strings.HasPrefix(path, filepath.Clean(folder)+string(filepath.Separator))
}

// Environment returns what decides how the go command behaves, apart from files.
func Environment() []string {
	variables := slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GOMAXPROCS=") ||
			!slices.ContainsFunc([]string{"GO", "CGO_", "CC=", "CXX=", "PKG_CONFIG"}, func(start string) bool { return strings.HasPrefix(v, start) })
	})
	slices.Sort(variables)
	settings, _ := os.UserConfigDir() // where `go env -w` writes
	variables = append(variables, settings, fmt.Sprint(hasDriver()))
	for _, tool := range []string{"go", "gcc", "clang"} { // without a C compiler, cgo is off
		path, _ := exec.LookPath(tool)
		if info, err := os.Stat(path); err == nil {
			variables = append(variables, fmt.Sprint(path, info.Size(), info.ModTime().UnixNano()))
		}
	}
	return variables
}
