package golang

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Read lists what, beside the Environment, may change the result of a Load. Released modules and
// the standard library never change.
type Read struct {
	Files []string // which need not exist
	Trees []string // of packages, without testdata and what else ./... leaves out
}

var skippedFolder = regexp.MustCompile(`/([._]|(testdata|node_modules)(/|$))`)

func whatIsRead(all []*loaded, dir string) (r Read) {
	for _, p := range all {
		switch m := p.Module; {
		case p.PkgPath == "errors" || p.PkgPath == "runtime":
			r.Files = append(r.Files, filepath.Join(p.Dir, "..", "..", "VERSION"))
		case m != nil && m.Dir != "" && (m.Main || m.Replace != nil && m.Replace.Version == ""):
			r.Trees = append(r.Trees, m.Dir)
		case m == nil && (p.isOwn || !IsStandard(p.PkgPath) && !strings.HasPrefix(p.PkgPath, "vendor/")):
			r.Trees = append(r.Trees, p.Dir)
		}
		if p.isFollowed && skippedFolder.MatchString(p.PkgPath) {
			r.Trees = append(r.Trees, p.Dir)
		}
	}
	for ; ; dir = filepath.Dir(dir) {
		r.Files = append(r.Files, filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.work"), filepath.Join(dir, "vendor", "modules.txt"))
		if dir == filepath.Dir(dir) {
			break
		}
	}
	settings, _ := os.UserConfigDir()
	r.Files = append(r.Files, cmp.Or(os.Getenv("GOENV"), filepath.Join(settings, "go", "env")), os.Getenv("GOWORK"))
	for flag := range strings.FieldsSeq(os.Getenv("GOFLAGS")) { // as -modfile and -overlay name
		if _, file, ok := strings.Cut(flag, "="); ok {
			r.Files = append(r.Files, file)
		}
	}
	slices.Sort(r.Trees)
	r.Trees = slices.Compact(r.Trees)
	return r
}

// Environment returns what decides how the go command behaves, apart from files.
func Environment() []string {
	variables := slices.DeleteFunc(os.Environ(), func(v string) bool {
		return !strings.HasPrefix(v, "GO") && !strings.HasPrefix(v, "CGO_") && !strings.HasPrefix(v, "CC=") || strings.HasPrefix(v, "GOMAXPROCS=")
	})
	slices.Sort(variables)
	path, _ := exec.LookPath("go")
	if info, err := os.Stat(path); err == nil {
		variables = append(variables, fmt.Sprint(path, info.Size(), info.ModTime().UnixNano()))
	}
	return variables
}
