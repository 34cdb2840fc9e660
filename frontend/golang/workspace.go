package golang

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// A workspace is what the go command works with in a folder, which go/packages does not tell.
type workspace struct {
	dir     string
	env     struct{ GOFLAGS, GOENV, GOMOD, GOWORK, GOROOT, GOPATH, GOMODCACHE, GOVERSION string }
	overlay map[string]string // a file to the one that is read in its place
	modules []localModule     // the main ones, and the folders that replace others
	files   []string          // that all this comes from

	// Some modules are missing. If the go command has no complaint, it knows a newer syntax.
	isPartial bool
}

type localModule struct{ path, dir string }

// hasDriver reports whether go/packages asks another build system than the go command.
func hasDriver() bool {
	if driver := os.Getenv("GOPACKAGESDRIVER"); driver != "" {
		return driver != "off"
	}
	_, err := exec.LookPath("gopackagesdriver")
	return err == nil
}

func runGo(ctx context.Context, dir string, args ...string) (stdout []byte, stderr string, err error) {
	var messages bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &messages
	if stdout, err = cmd.Output(); err != nil {
		err = fmt.Errorf("go %s: %s", args[0], cmp.Or(strings.TrimSpace(messages.String()), err.Error()))
	}
	return stdout, messages.String(), err
}

// openWorkspace asks the go command for its settings, since those of `go env -w` count too.
func openWorkspace(ctx context.Context, dir string) (*workspace, error) {
	w := &workspace{dir: dir, overlay: map[string]string{}}
	settings, _, err := runGo(ctx, dir, "env", "-json", "GOFLAGS", "GOENV", "GOMOD", "GOWORK", "GOROOT", "GOPATH", "GOMODCACHE", "GOVERSION")
	if err != nil {
		return nil, err
	} else if err := json.Unmarshal(settings, &w.env); err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	if path := w.fileFlag("overlay"); path != "" {
		if err := w.readOverlay(path); err != nil {
			return nil, err
		}
	}
	switch {
	case w.env.GOWORK != "" && w.env.GOWORK != "off":
		w.isPartial = w.readWork(w.env.GOWORK) != nil
	case w.env.GOMOD != "" && w.env.GOMOD != os.DevNull:
		w.isPartial = w.readModule(filepath.Dir(w.env.GOMOD), cmp.Or(w.fileFlag("modfile"), w.env.GOMOD)) != nil
	}
	return w, nil
}

// flagWord matches a word of GOFLAGS, which quotes may surround but not divide.
var flagWord = regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`)

// fileFlag returns the file that a flag in GOFLAGS names, or "".
func (w *workspace) fileFlag(name string) (path string) {
	for _, word := range flagWord.FindAllStringSubmatch(w.env.GOFLAGS, -1) {
		if value, ok := strings.CutPrefix(strings.TrimLeft(word[1]+word[2]+word[3], "-"), name+"="); ok {
			path = absolute(w.dir, value)
		}
	}
	return path
}

// absolute leaves "" as it is.
func absolute(dir, path string) string {
	if path == "" {
		return ""
	} else if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func (w *workspace) readOverlay(path string) error {
	var overlay struct{ Replace map[string]string }
	text, err := w.read(path)
	if err != nil {
		return err
	} else if err := json.Unmarshal(text, &overlay); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for from, to := range overlay.Replace {
		if to != "" { // the go command lists no file that is deleted
			w.overlay[absolute(w.dir, from)], w.files = absolute(w.dir, to), append(w.files, absolute(w.dir, to))
		}
	}
	return nil
}

func (w *workspace) read(path string) ([]byte, error) {
	w.files = append(w.files, path)
	return os.ReadFile(cmp.Or(w.overlay[path], path))
}

func (w *workspace) readWork(path string) error {
	text, err := w.read(path)
	if err != nil {
		return err
	}
	work, err := modfile.ParseWork(path, text, nil)
	if err != nil {
		return err
	}
	w.files = append(w.files, path+".sum")
	w.addReplacements(filepath.Dir(path), work.Replace)
	for _, use := range work.Use {
		dir := absolute(filepath.Dir(path), use.Path)
		if err := w.readModule(dir, filepath.Join(dir, "go.mod")); err != nil {
			return err
		}
	}
	return nil
}

func (w *workspace) readModule(dir, path string) error {
	text, err := w.read(path)
	if err != nil {
		return err
	}
	module, err := modfile.Parse(path, text, func(_, version string) (string, error) { return version, nil })
	if err != nil {
		return err
	}
	w.files = append(w.files, strings.TrimSuffix(path, ".mod")+".sum")
	w.modules = append(w.modules, localModule{modfile.ModulePath(text), dir})
	w.addReplacements(dir, module.Replace)
	return nil
}

func (w *workspace) addReplacements(dir string, replacements []*modfile.Replace) {
	for _, r := range replacements {
		if r.New.Version == "" {
			w.modules = append(w.modules, localModule{r.Old.Path, absolute(dir, r.New.Path)})
		}
	}
}

// foldersOf returns those that the part of a pattern before its wildcard may name.
func (w *workspace) foldersOf(pattern string) (folders []string) {
	start, _, _ := strings.Cut(pattern, "...")
	if isPath(pattern) {
		return []string{absolute(w.dir, start)}
	}
	for _, m := range w.modules {
		if rest, ok := strings.CutPrefix(start+"/", m.path+"/"); ok {
			folders = append(folders, filepath.Join(m.dir, rest))
		}
	}
	return folders
}

// isPath reports whether a pattern is one of folders, and not of import paths.
func isPath(pattern string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(pattern), "/")
	return filepath.IsAbs(pattern) || slices.Contains([]string{".", ".."}, first)
}
